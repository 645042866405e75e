//! Keeps each checkout's history, so that audits and repeated runs share one pass over it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use jiff::civil::Date;

use super::History;
use super::past::COSMETIC_COMMITS;
use crate::git::{Git, GitError};
use crate::memo::Memo;
use crate::tree::Tree;
use crate::tree::checkout::{self, Stamp};

pub(crate) type LoadedHistory = Result<Arc<History>, GitError>;

/// Clones share their contents.
#[derive(Debug, Default, Clone)]
pub(crate) struct Histories {
    /// By folder and revision.
    histories: Memo<(PathBuf, String), Slot>,
    origin_names: Memo<PathBuf, Option<String>>,
}

/// A history is loaded under its slot's lock, so that audits which run at once wait for one pass.
type Slot = Arc<Mutex<Option<Kept>>>;

#[derive(Debug)]
struct Kept {
    stamp: Stamp,
    /// `None`, which sorts before every day, means that it has every change.
    opening: Option<Date>,
    history: LoadedHistory,
}

impl Histories {
    /// The history of a folder, up to the tree's revision.
    pub fn of(&self, folder: &Path, tree: &Tree) -> LoadedHistory {
        self.load(folder, tree, None)
    }

    /// The same, but it may lack the changes that were made before `opening`.
    pub fn since(&self, folder: &Path, tree: &Tree, opening: Date) -> LoadedHistory {
        self.load(folder, tree, Some(opening))
    }

    /// The whole history, or the reason why there is none, if an earlier call has found that out.
    pub fn already_known(&self, folder: &Path, tree: &Tree) -> Option<LoadedHistory> {
        let slot = self.slot(folder, tree);
        let slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = slot.as_ref().filter(|kept| kept.opening.is_none() || kept.history.is_err())?;
        (kept.stamp == checkout::stamp(folder)).then(|| kept.history.clone())
    }

    fn slot(&self, folder: &Path, tree: &Tree) -> Slot {
        self.histories.get_or_compute(&(folder.to_owned(), tree.head(folder).to_owned()), Slot::default)
    }

    fn load(&self, folder: &Path, tree: &Tree, opening: Option<Date>) -> LoadedHistory {
        let slot = self.slot(folder, tree);
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        // Editors do not watch `.git`, so the stamp is what tells of a new commit.
        let stamp = checkout::stamp(folder);
        if let Some(kept) = slot.as_ref().filter(|kept| kept.stamp == stamp && kept.opening <= opening) {
            return kept.history.clone();
        }
        let history = History::load(folder, tree, opening).map(Arc::new);
        *slot = Some(Kept { stamp, opening, history: history.clone() });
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
