//! Keeps each checkout's history, so that audits and repeated runs share one pass over it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::History;
use super::past::COSMETIC_COMMITS;
use crate::git::{Git, GitError};
use crate::memo::Memo;
use crate::tree::Tree;
use crate::tree::checkout::{self, Stamp};

pub(crate) type LoadedHistory = Result<Arc<History>, GitError>;

#[derive(Debug, Default)]
pub(crate) struct Histories {
    /// By folder and revision.
    histories: Memo<(PathBuf, String), (Stamp, LoadedHistory)>,
    origin_names: Memo<PathBuf, Option<String>>,
}

impl Histories {
    /// The history of a folder, up to the tree's revision.
    pub fn of(&self, folder: &Path, tree: &Tree) -> LoadedHistory {
        let key = (folder.to_owned(), tree.head(folder).to_owned());
        // Editors do not watch `.git`, so the stamp is what tells of a new commit.
        let stamp = checkout::stamp(folder);
        if let Some((_, history)) = self.histories.get(&key).filter(|(kept, _)| *kept == stamp) {
            return history;
        }
        let history = History::load(folder, tree).map(Arc::new);
        self.histories.insert(key, (stamp, history.clone()));
        history
    }

    pub fn origin_name(&self, root: &Path) -> Option<String> {
        self.origin_names.get_or_compute(root, || Git::new(root).origin_name())
    }

    /// Takes note that a file or folder has changed on disk.
    pub fn forget(&self, path: &Path) {
        if path.iter().any(|name| name == ".git" || name == COSMETIC_COMMITS) {
            self.histories.lock().clear();
            self.origin_names.lock().clear();
        }
    }
}
