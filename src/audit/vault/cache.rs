//! The listings and parsed notes that are kept from one audit to the next.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files::{StoredVault, WalkOptions};
use super::note::Note;
use crate::memo::Memo;
use crate::tree::{ReadError, Source};

#[derive(Debug, Default)]
pub(crate) struct Cache {
    pub(super) vaults: Memo<WalkOptions, Arc<StoredVault>>,
    /// The last parse of each unsaved buffer. A run of fixes lays hundreds over the vault, and audits after each.
    buffers: Memo<PathBuf, Arc<Result<Note, ReadError>>>,
}

impl Cache {
    pub fn forget(&self, path: &Path) {
        for stored in self.vaults.lock().values_mut() {
            StoredVault::forget(stored, path);
        }
    }

    pub(super) fn buffer(&self, source: &Source) -> Arc<Result<Note, ReadError>> {
        if let Some(kept) = self.buffers.get(source.path())
            && (*kept).as_ref().is_ok_and(|note| note.was_parsed_from(source))
        {
            return kept;
        }
        let note = Arc::new(Ok(Note::parse(source)));
        self.buffers.insert(source.path().to_owned(), Arc::clone(&note));
        note
    }
}

impl Drop for Cache {
    /// Freeing thousands of notes takes long enough that the caller should not wait for it.
    fn drop(&mut self) {
        let vaults = std::mem::take(&mut *self.vaults.lock());
        if !vaults.is_empty() {
            rayon::spawn(move || drop(vaults));
        }
    }
}
