//! How much of the disk a session watches. It never walks a tree that would keep the user waiting.

use std::path::{Path, PathBuf};

use docvitals::files::{self, Listing};

const MOST_ENTRIES: usize = 50_000;
/// Listing a tree may take one part in this many of the time to audit it.
const LISTING_SHARE: u32 = 8;

/// The checkout that holds `cwd`, or else `cwd` itself, if either is small enough to search at every stop.
pub fn searchable(cwd: &Path) -> Option<PathBuf> {
    let checkout = checkout(cwd).filter(|checkout| *checkout != cwd);
    let mut folders = checkout.into_iter().chain([cwd]);
    folders.find(|folder| !holds_home(folder) && list(folder).is_complete).map(Path::to_owned)
}

/// The root of the git checkout that holds `path`. A home directory that is kept in git is not a project.
pub fn checkout(path: &Path) -> Option<&Path> {
    files::repository(path).filter(|folder| !holds_home(folder))
}

pub fn list(folder: &Path) -> Listing {
    files::list(folder, MOST_ENTRIES, super::time_to_audit() / LISTING_SHARE)
}

fn holds_home(folder: &Path) -> bool {
    std::env::home_dir().is_some_and(|home| files::real(&home).starts_with(folder))
}
