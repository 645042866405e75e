//! A linter for `.planning/` directories, plan documents and Obsidian vaults.

mod judge;
