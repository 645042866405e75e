//! A vault as it is on disk, in the form that can be kept from one audit to the next.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::names::Names;
use super::spellings::Spellings;
use super::{FileId, Listing, Treatment, WalkOptions, walk};
use crate::Error;
use crate::audit::Context;
use crate::audit::vault::note::Note;
use crate::tree::disk;
use crate::tree::paths;
use crate::tree::{ReadError, Tree};

#[derive(Debug, Clone)]
pub(crate) struct StoredVault {
    index: Arc<Index>,
    /// A file may have come or gone since the listing was made.
    is_outdated: bool,
    /// Never filled from an unsaved buffer.
    notes: Vec<OnceLock<Arc<Result<Note, ReadError>>>>,
}

/// What follows from the files' names alone.
#[derive(Debug)]
struct Index {
    listing: Listing,
    unsaved: Vec<String>,
    names: OnceLock<Names>,
    spellings: OnceLock<Spellings>,
}

impl StoredVault {
    /// Reuses as much of an earlier stored as is still true.
    pub fn open(
        walk_options: &WalkOptions,
        context: &Context<'_>,
        kept: Option<Arc<Self>>,
    ) -> Result<Arc<Self>, Error> {
        let listing = match kept.as_ref().filter(|kept| !kept.is_outdated) {
            Some(kept) if kept.index.unsaved == kept.listing().unsaved(context.tree) => return Ok(kept.clone()),
            Some(kept) => kept.listing().clone(),
            None => walk::walk(walk_options, context)?,
        };
        let unsaved = listing.unsaved(context.tree);
        let listing = listing.with_unsaved(&unsaved);
        let earlier = |address| kept.as_ref().and_then(|kept| Some(kept.notes[kept.listing().find(address)?].clone()));
        let notes = listing.files.iter().map(|file| earlier(&file.address).unwrap_or_default()).collect();
        let index = Arc::new(Index { listing, unsaved, names: OnceLock::new(), spellings: OnceLock::new() });
        Ok(Arc::new(Self { index, is_outdated: false, notes }))
    }

    /// Drops what it knows of a file or folder that has changed on disk.
    pub fn forget(stored: &mut Arc<Self>, path: &Path) {
        let index = Arc::clone(&stored.index);
        let listing = &index.listing;
        let Some(address) = listing.address_of(path).or_else(|| listing.root.starts_with(path).then(String::new))
        else {
            return;
        };
        let is_setting = address == ".spine" || address.starts_with(".obsidian") && !address.contains("workspace");
        if address.starts_with('.') && !is_setting {
            return;
        }
        let stored = Arc::make_mut(stored);
        let is_only_edited =
            listing.find(&address).is_some_and(|id| !listing.files[id].is_unsaved) && disk::is_file(path);
        stored.is_outdated |= !is_only_edited;
        for (file, note) in listing.files.iter().zip(&mut stored.notes) {
            if file.treatment == Treatment::Twin || paths::is_within(&file.address, &address) {
                note.take();
            }
        }
    }

    pub fn listing(&self) -> &Listing {
        &self.index.listing
    }

    pub(super) fn names(&self) -> &Names {
        self.index.names.get_or_init(|| Names::new(&self.listing().files))
    }

    pub(super) fn spellings(&self) -> &Spellings {
        self.index.spellings.get_or_init(|| Spellings::new(&self.listing().files))
    }

    /// The walk has already dealt with symbolic links, so no path is resolved again.
    pub(super) fn note(&self, id: FileId, tree: &Tree) -> &Result<Note, ReadError> {
        self.notes[id].get_or_init(|| Arc::new(tree.read(&self.listing().files[id].path).map(|it| Note::parse(&it))))
    }
}
