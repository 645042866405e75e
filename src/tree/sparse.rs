//! What a repository has and this checkout leaves out: files outside a sparse checkout, and submodules.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::checkout;
use crate::git::Git;

const SUBMODULE_MODE: &str = "160000";

/// Git is asked once, and only when there is a question.
pub(crate) struct LeftOut(LazyCell<BTreeSet<PathBuf>, Box<dyn FnOnce() -> BTreeSet<PathBuf>>>);

impl LeftOut {
    pub fn new(folder: &Path) -> Self {
        let root = checkout::repository(folder).map(Path::to_owned);
        Self(LazyCell::new(Box::new(move || root.as_deref().map(list).unwrap_or_default())))
    }

    /// Whether a path that is not on disk may still be in the repository.
    pub fn holds(&self, path: &Path) -> bool {
        let has_file_within = self.0.range(path.to_owned()..).next().is_some_and(|file| file.starts_with(path));
        has_file_within || path.ancestors().any(|folder| self.0.contains(folder))
    }
}

fn list(root: &Path) -> BTreeSet<PathBuf> {
    // If git cannot say, anything may have been left out.
    let Ok(listing) = Git::output(&mut Git::new(root).command(&["ls-files", "-z", "-t", "--stage"])) else {
        return BTreeSet::from([root.to_owned()]);
    };
    let mut left_out = BTreeSet::new();
    for (about, path) in listing.split('\0').filter_map(|entry| entry.split_once('\t')) {
        let path = root.join(path);
        let is_submodule = about.split(' ').nth(1) == Some(SUBMODULE_MODE);
        if about.starts_with('S') || is_submodule && !path.join(".git").exists() {
            left_out.insert(path);
        }
    }
    left_out
}
