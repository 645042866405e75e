//! What is kept from one audit to the next.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::files::{Reach, Shelf};
use super::note::Note;
use crate::Error;
use crate::history::checkout::{self, Stamp};
use crate::history::{GitError, History};
use crate::workspace::{ReadError, Source};

/// What a long-lived caller keeps between audits: listings, parsed notes, history. Unsaved buffers always win over it.
#[derive(Debug, Default)]
pub(crate) struct Cache {
    shelves: Mutex<BTreeMap<Reach, Arc<Shelf>>>,
    /// The last parse of each unsaved buffer. A run of fixes lays hundreds over the vault, and audits after each.
    buffers: Mutex<BTreeMap<PathBuf, Arc<Result<Note, ReadError>>>>,
    histories: Mutex<BTreeMap<PathBuf, (Stamp, LoadedHistory)>>,
    origins: Mutex<BTreeMap<PathBuf, Option<String>>>,
}

pub(super) type LoadedHistory = Result<Arc<History>, GitError>;

impl Cache {
    /// The file or folder was changed, created or deleted on disk.
    pub fn forget(&self, path: &Path) {
        lock(&self.shelves).values_mut().for_each(|shelf| Shelf::forget(shelf, path));
        if path.iter().any(|name| name == ".git") {
            lock(&self.histories).clear();
            lock(&self.origins).clear();
        }
    }

    pub(super) fn shelf(
        &self,
        reach: &Reach,
        open: impl FnOnce(Option<Arc<Shelf>>) -> Result<Arc<Shelf>, Error>,
    ) -> Result<Arc<Shelf>, Error> {
        // No lock is held while opening, because a thread that waits for parallel work may take up another audit.
        let kept = lock(&self.shelves).get(reach).cloned();
        let shelf = open(kept)?;
        lock(&self.shelves).insert(reach.clone(), Arc::clone(&shelf));
        Ok(shelf)
    }

    pub(super) fn buffer(&self, source: &Source) -> Arc<Result<Note, ReadError>> {
        let mut buffers = lock(&self.buffers);
        let kept = buffers.get(source.path()).filter(|kept| matches!(&***kept, Ok(it) if it.was_parsed_from(source)));
        let note = kept.cloned().unwrap_or_else(|| Arc::new(Ok(Note::parse(source))));
        buffers.insert(source.path().to_owned(), Arc::clone(&note));
        note
    }

    /// Editors do not watch `.git`, so a new commit is noticed here.
    pub(super) fn history(&self, folder: &Path) -> LoadedHistory {
        let stamp = checkout::stamp(folder);
        if let Some((_, history)) = lock(&self.histories).get(folder).filter(|(kept, _)| *kept == stamp) {
            return history.clone();
        }
        let history = History::load(folder).map(Arc::new);
        lock(&self.histories).insert(folder.to_owned(), (stamp, history.clone()));
        history
    }

    pub(super) fn origin_name(&self, root: &Path) -> Option<String> {
        lock(&self.origins).entry(root.to_owned()).or_insert_with(|| checkout::origin_name(root)).clone()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
