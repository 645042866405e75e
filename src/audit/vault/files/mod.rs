//! A vault's files: which there are, how they are named in links, and each note parsed once.

mod certainty;
mod exclusions;
mod listing;
mod names;
mod spellings;
mod stored;
mod walk;

use std::path::Path;
use std::sync::{Arc, OnceLock};

pub(super) use listing::{File, FileId, Listing, TopLevel, Treatment};
pub(super) use names::Target;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
pub(super) use spellings::{Guess, Likeness};
pub(super) use stored::StoredVault;
pub(super) use walk::WalkOptions;

use super::note::{Note, NoteLink};
use crate::Error;
use crate::audit::vault::fold;
use crate::audit::{Context, Origin};
use crate::finding::Location;
use crate::history::Histories;
use crate::text::Span;
use crate::tree::paths;
use crate::tree::{ReadError, Source, Tree};

/// The files as one audit sees them: those on disk, with unsaved buffers laid over.
pub(super) struct Files<'a> {
    pub tree: &'a Tree,
    histories: &'a Histories,
    stored: Arc<StoredVault>,
    unsaved: FxHashMap<FileId, Arc<Result<Note, ReadError>>>,
    /// The texts that findings quote, read a second time.
    sources: Vec<OnceLock<Option<Arc<Source>>>>,
    aliases: OnceLock<FxHashMap<String, Vec<FileId>>>,
}

impl<'a> Files<'a> {
    pub fn open(root: &Path, origin: Origin, context: &Context<'a>) -> Result<Self, Error> {
        let tree = context.tree;
        let boundary = context.boundary.map(Path::to_owned);
        // Obsidian shows the notes of a vault within a vault, but a search audits that one by itself.
        let options = WalkOptions { root: root.to_owned(), boundary, takes_inner_vaults: origin == Origin::Command };
        let cache = &context.cache.vaults;
        let stored = StoredVault::open(&options, context, cache.vaults.get(&options))?;
        cache.vaults.insert(options, Arc::clone(&stored));
        let listing = stored.listing();
        let mut sources = vec![OnceLock::new(); listing.files.len()];
        let mut unsaved = FxHashMap::default();
        for buffer in tree.buffers() {
            let Some(id) = listing.at(buffer.path()).filter(|id| listing.files[*id].is_readable_note()) else {
                continue;
            };
            // Through a symbolic link, a buffer has another path than its note.
            let path = &listing.files[id].path;
            let source = if buffer.path() == path {
                Arc::clone(buffer)
            } else {
                Arc::new(Source::new(path.clone(), buffer.text().into()))
            };
            let within_limit = tree.read(buffer.path());
            unsaved.insert(id, within_limit.map_or_else(|cause| Arc::new(Err(cause)), |_| cache.buffer(&source)));
            sources[id] = Some(source).into();
        }
        Ok(Self { tree, histories: &context.cache.histories, stored, unsaved, sources, aliases: OnceLock::new() })
    }

    pub fn listing(&self) -> &Listing {
        self.stored.listing()
    }

    pub fn file(&self, id: FileId) -> &File {
        &self.listing().files[id]
    }

    /// The notes that are the vault's own to audit.
    pub fn own_notes(&self) -> impl Iterator<Item = FileId> {
        let files = self.listing().files.iter().enumerate();
        files.filter(|(_, file)| file.is_note() && file.treatment == Treatment::Audited).map(|(id, _)| id)
    }

    /// `None` for an attachment, and for a note that may not or cannot be read.
    pub fn note(&self, id: FileId) -> Option<&Note> {
        self.file(id).is_readable_note().then(|| self.read(id).as_ref().ok())?
    }

    /// Each index of names is one thread's work, so it is built while the others parse.
    pub fn read_all(&self) {
        let notes: Vec<_> = self.own_notes().collect();
        rayon::join(
            || (self.stored.names(), self.stored.spellings()),
            || notes.par_iter().for_each(|id| _ = self.read(*id)),
        );
    }

    /// Reads and parses a note the first time that it is asked for.
    pub fn read(&self, id: FileId) -> &Result<Note, ReadError> {
        self.unsaved.get(&id).map(Arc::as_ref).unwrap_or_else(|| self.stored.note(id, self.tree))
    }

    /// A note's text, unless it has changed since it was parsed.
    pub fn source(&self, id: FileId) -> Option<&Arc<Source>> {
        let read = || {
            let note = self.note(id)?;
            self.tree.read(&self.file(id).path).ok().filter(|source| note.was_parsed_from(source))
        };
        self.sources[id].get_or_init(read).as_ref()
    }

    pub fn at(&self, id: FileId, span: &Span) -> Location {
        self.source(id).map_or_else(|| Location::whole(&self.file(id).path), |it| Location::new(it, span.clone()))
    }

    /// Where a finding about a note as a whole is shown.
    pub fn head(&self, id: FileId) -> Location {
        self.note(id).map_or_else(|| Location::whole(&self.file(id).path), |note| self.at(id, &note.head))
    }

    /// A note's links, each with its target unless it is dead.
    pub fn links(&self, id: FileId) -> impl Iterator<Item = (&NoteLink, Option<Target>)> {
        let links = self.note(id).into_iter().flat_map(|note| &note.links);
        links.map(move |link| (link, self.resolve(&link.destination().path, id)))
    }

    /// Where a link to `path` leads when `from` holds it.
    pub fn resolve(&self, path: &str, from: FileId) -> Option<Target> {
        self.stored.names().resolve(path, from)
    }

    /// Whether a Markdown link leads to a folder, or to something outside the vault, such as the code around it.
    /// Obsidian follows neither, but the readers of a vault that is published or kept in a repository do.
    pub fn works_outside_obsidian(&self, path: &str, from: FileId) -> bool {
        // On Windows a backslash would start a path of its own, such as one to another host.
        let (root, path) = (&self.listing().root, path.replace('\\', "/"));
        let folder = if path.starts_with('/') { "" } else { self.file(from).folder() };
        let target = paths::tidy(&root.join(folder).join(path.trim_start_matches('/')));
        if target.starts_with(root) { self.tree.is_dir(&target) } else { self.tree.exists(&target) }
    }

    /// The file's name if that fits no other file, and else its path.
    pub fn shortest_link(&self, id: FileId) -> &str {
        let file = self.file(id);
        let is_unique = self.resolve(file.title(), id).is_some_and(|it| it.file == id && it.candidates == 1);
        if is_unique { file.title() } else { file.link_path() }
    }

    /// The files that a dead link most likely meant.
    pub fn guess(&self, path: &str) -> Option<Guess> {
        let owners = self.aliases.get_or_init(|| self.index_aliases()).get(&fold::key(path));
        let owners = owners.map(|files| Guess::new(Likeness::Alias, files.iter().copied()));
        owners.or_else(|| self.stored.spellings().guess(path))
    }

    fn index_aliases(&self) -> FxHashMap<String, Vec<FileId>> {
        let mut owners = FxHashMap::<_, Vec<_>>::default();
        for id in self.own_notes() {
            for alias in self.note(id).into_iter().flat_map(|note| &note.aliases) {
                owners.entry(fold::key(alias.trim())).or_default().push(id);
            }
        }
        owners
    }
}
