//! The names that mark a folder as a target.

use std::path::{Path, PathBuf};

use crate::workspace::{Workspace, paths};

pub(super) const PLANNING: &str = ".planning";

pub(super) fn is_vault(folder: &Path, workspace: &Workspace) -> bool {
    // The `.spine/` in the home directory is Spine's config.
    (folder.join(".obsidian").is_dir() || is_spine(folder)) && workspace.home.as_deref() != Some(folder)
}

pub(super) fn is_spine(vault: &Path) -> bool {
    vault.join(".spine").is_dir() || vault.join("Spine Architecture.md").is_file()
}

pub(super) fn enclosing_vault<'a>(path: &'a Path, workspace: &Workspace) -> Option<&'a Path> {
    paths::upward_in_repository(path).find(|folder| is_vault(folder, workspace))
}

pub(super) fn enclosing_planning(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.ends_with(PLANNING))
}

/// Outside a repository there is no telling where the project ends, so only `folder` itself is tried.
pub(super) fn nearest_planning(folder: &Path) -> Option<PathBuf> {
    let above = paths::repository(folder).into_iter().flat_map(|_| paths::upward_in_repository(folder));
    let beside = || above.map(|folder| folder.join(PLANNING)).find(|planning| planning.is_dir());
    enclosing_planning(folder).map(Path::to_owned).or_else(beside)
}
