//! Spelling and comparing paths.

use std::borrow::Cow;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

/// The path with symbolic links followed as far as it exists.
pub(crate) fn real(path: &Path) -> PathBuf {
    let existing =
        path.ancestors().find_map(|start| Some(dunce::canonicalize(start).ok()?.join(path.strip_prefix(start).ok()?)));
    tidy(existing.as_deref().unwrap_or(path))
}

/// The path without `.` and `..`, by its spelling alone.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if tidied.file_name().is_some() => _ = tidied.pop(),
            _ => tidied.push(component),
        }
    }
    tidied
}

/// The path with `/` between its names: from `base` when it is under it, else whole.
pub(crate) fn relative(path: &Path, base: &Path) -> String {
    let shown = path.strip_prefix(base).unwrap_or(path).to_string_lossy();
    if shown.is_empty() { ".".into() } else { shown.replace(MAIN_SEPARATOR, "/") }
}

pub(crate) fn name(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

pub(crate) fn is_markdown(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("md") || ending.eq_ignore_ascii_case("markdown"))
}

/// The root of the git checkout that holds `path`.
pub(crate) fn repository(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

/// `path` and the folders above it, up to the root of its checkout.
pub(crate) fn upward_in_repository(path: &Path) -> impl Iterator<Item = &Path> {
    let root = repository(path);
    path.ancestors().take_while(move |folder| root.is_none_or(|root| folder.starts_with(root)))
}
