//! The folders that other tools own, known by their names. Several audits need to tell where these start and end.

use std::path::Path;

use crate::tree::{Tree, checkout};

pub(crate) const PLANNING: &str = ".planning";
/// The note at the root of a Spine vault.
pub(crate) const SPINE_NOTE: &str = "Spine Architecture.md";
/// Folders of a tool's own state. A walk does not enter them; an audit that reads one finds it by name.
pub(crate) const STATE_FOLDERS: [&str; 4] = [PLANNING, ".obsidian", ".spine", ".trash"];

pub(crate) fn is_vault(folder: &Path, tree: &Tree) -> bool {
    // The `.spine/` in the home directory is Spine's config.
    (tree.is_dir(&folder.join(".obsidian")) || is_spine(folder, tree)) && tree.home.as_deref() != Some(folder)
}

pub(crate) fn is_spine(vault: &Path, tree: &Tree) -> bool {
    tree.is_dir(&vault.join(".spine")) || tree.is_file(&vault.join(SPINE_NOTE))
}

pub(crate) fn enclosing_vault<'a>(path: &'a Path, tree: &Tree) -> Option<&'a Path> {
    checkout::upward(path).find(|folder| is_vault(folder, tree))
}

pub(crate) fn enclosing_planning(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.ends_with(PLANNING))
}

/// The folder that holds a path or, if the path is in a `.planning/`, the folder that holds that.
pub(crate) fn folder_around(path: &Path) -> &Path {
    enclosing_planning(path).unwrap_or(path).parent().unwrap_or(path)
}
