//! How much of the disk a session watches. It never walks a tree that would keep the user waiting.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use ignore::{DirEntry, WalkBuilder};

const ENTRIES_AT_MOST: usize = 50_000;
const TIME_TO_LIST: Duration = Duration::from_millis(500);
const NEVER_ENTERED: [&str; 3] = [".git", ".venv", "node_modules"];

pub struct Listing {
    pub entries: Vec<DirEntry>,
    pub is_whole: bool,
}

/// The checkout that holds `cwd`, else `cwd` itself, if either is small enough to search at every stop.
pub fn searchable(cwd: &Path) -> Option<PathBuf> {
    let checkout = checkout(cwd).filter(|checkout| *checkout != cwd);
    let mut folders = checkout.into_iter().chain([cwd]);
    folders.find(|folder| !holds_home(folder) && list(folder).is_whole).map(Path::to_owned)
}

/// The root of the git checkout that holds `path`. A home directory kept in git is no project.
pub fn checkout(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists()).filter(|folder| !holds_home(folder))
}

/// What git would not ignore under a folder, up to the limits.
pub fn list(folder: &Path) -> Listing {
    list_at_most(folder, ENTRIES_AT_MOST)
}

fn list_at_most(folder: &Path, limit: usize) -> Listing {
    let started = Instant::now();
    let enters = |entry: &DirEntry| !NEVER_ENTERED.iter().any(|name| entry.file_name() == *name);
    let walk = WalkBuilder::new(folder).hidden(false).ignore(false).git_global(false).filter_entry(enters).build();
    let mut entries = Vec::new();
    for entry in walk.flatten() {
        if entries.len() == limit || started.elapsed() > TIME_TO_LIST {
            return Listing { entries, is_whole: false };
        }
        entries.push(entry);
    }
    Listing { entries, is_whole: true }
}

pub fn is_markdown(file: &Path) -> bool {
    file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("md") || ending.eq_ignore_ascii_case("markdown"))
}

fn holds_home(folder: &Path) -> bool {
    std::env::home_dir().is_some_and(|home| super::real(&home).starts_with(folder))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_listing_stops_at_its_limit_and_says_so() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["a", "b", "c", "node_modules/d"] {
            std::fs::create_dir_all(folder.path().join(name)).unwrap();
        }
        let cut = super::list_at_most(folder.path(), 3);
        assert_eq!((cut.entries.len(), cut.is_whole), (3, false));
        assert!(super::list_at_most(folder.path(), 4).is_whole);
    }
}
