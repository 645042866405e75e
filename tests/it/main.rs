//! Tests that go from files and arguments to the program's output. One binary keeps linking cheap.

mod affected;
mod baseline;
mod check;
mod ci_formats;
mod config;
mod fixing;
mod fixtures;
mod manual;
mod robustness;
mod suppression;
mod explanations;
mod hook;
mod html;
mod lsp;
mod mcp;
mod plan;
mod roadmap;
mod second_opinion;
mod support;
mod vault;
