//! Sorts a vault's notes into repo folders, features, hubs and docs.

use std::collections::{BTreeMap, BTreeSet};

use super::Repos;
use crate::audit::Context;
use crate::audit::vault::files::{File, FileId, Files, Treatment};
use crate::audit::vault::fold;
use crate::audit::vault::kind::{Kind, ROOT_NOTE};
use crate::audit::vault::model::{AuditedNote, Feature, Role};
use crate::tree::paths;

#[derive(Default)]
pub(super) struct Layout {
    pub repos: BTreeSet<String>,
    pub features: Vec<Feature>,
    pub notes: Vec<AuditedNote>,
    pub canvases: Vec<FileId>,
    /// Notes outside the repo folders.
    pub strays: Vec<FileId>,
    /// How many notes the config excludes.
    pub excluded: usize,
}

pub(super) fn is_spine(files: &Files<'_>) -> bool {
    let is_sign =
        |id| has_prefix(files, id) && files.file(id).address.matches('/').count() == 2 || has_hub_tag(files, id);
    files.listing().top.has_spine_state || files.listing().find(ROOT_NOTE).is_some() || files.own_notes().any(is_sign)
}

impl Layout {
    pub fn plain(files: &Files<'_>, context: &Context<'_>) -> Self {
        let (excluded, notes): (Vec<_>, Vec<_>) =
            files.own_notes().partition(|id| (context.excludes)(&files.file(*id).path));
        let notes = notes.into_iter().map(|id| AuditedNote { id, role: Role::Loose }).collect();
        let is_canvas = |file: &File| file.address.ends_with(".canvas") && file.treatment == Treatment::Audited;
        let all = files.listing().files.iter().enumerate();
        let canvases = all.filter(|(_, file)| is_canvas(file) && !(context.excludes)(&file.path)).map(|(id, _)| id);
        Self { notes, canvases: canvases.collect(), excluded: excluded.len(), ..Self::default() }
    }

    pub fn spine(files: &Files<'_>, known: &Repos, context: &Context<'_>) -> Self {
        let Self { notes: all, canvases, excluded, .. } = Self::plain(files, context);
        let mut layout = Self { canvases, excluded, ..Self::default() };
        let top = |audited: &AuditedNote| files.file(audited.id).top_folder();
        let is_spines = |audited: &AuditedNote| {
            has_prefix(files, audited.id) || files.note(audited.id).is_some_and(|note| note.tags.has_one_of_spines())
        };
        layout.repos.extend(known.checkouts.keys().cloned());
        for pages in all.chunk_by(|a, b| top(a) == top(b)) {
            match top(&pages[0]) {
                None => layout.notes.extend(pages),
                Some(repo) if layout.repos.contains(repo) || pages.iter().any(is_spines) => {
                    layout.repos.insert(repo.into());
                    layout.add_repo(files, repo, pages);
                }
                Some(_) => layout.strays.extend(pages.iter().map(|audited| audited.id)),
            }
        }
        layout.canvases.retain(|id| files.file(*id).top_folder().is_none_or(|top| layout.repos.contains(top)));
        layout.features.sort_by(|a, b| a.address.cmp(&b.address));
        layout
    }

    fn add_repo(&mut self, files: &Files<'_>, repo: &str, pages: &[AuditedNote]) {
        let hubs = hubs_by_folder(files, repo);
        let mut docs = BTreeMap::<&str, Vec<FileId>>::new();
        for &AuditedNote { id, .. } in pages {
            let is_home = |folder: &&str| hubs.contains_key(folder) || paths::split(folder).0 == repo;
            let role = match paths::folders(&files.file(id).address).find(is_home) {
                None => Role::Loose,
                Some(folder) => {
                    let is_hub = hubs.get(folder).is_some_and(|hubs| hubs.contains(&id));
                    docs.entry(folder).or_default().extend((!is_hub).then_some(id));
                    if is_hub { Role::Hub } else { Role::Doc }
                }
            };
            self.notes.push(AuditedNote { id, role });
        }
        self.features.extend(docs.into_iter().map(|(folder, docs)| Feature {
            address: folder.into(),
            hubs: hubs.get(folder).cloned().unwrap_or_default(),
            docs,
            is_in_scope: true,
            is_in_view: true,
        }));
    }
}

/// A hub that is excluded or linked in from outside is a hub all the same.
fn hubs_by_folder<'a>(files: &'a Files<'_>, repo: &str) -> BTreeMap<&'a str, Vec<FileId>> {
    let mut folders = BTreeMap::<&str, Vec<FileId>>::new();
    for id in files.listing().within(repo).filter(|id| files.file(*id).is_note()) {
        folders.entry(files.file(id).folder()).or_default().push(id);
    }
    folders.remove(repo);
    let hubs = folders.into_iter().map(|(folder, notes)| (folder, hubs_among(files, paths::split(folder).1, notes)));
    hubs.filter(|(_, hubs)| !hubs.is_empty()).collect()
}

fn hubs_among(files: &Files<'_>, name: &str, notes: Vec<FileId>) -> Vec<FileId> {
    let letters = fold::letters(name);
    let (mut hubs, others): (Vec<_>, Vec<_>) =
        notes.into_iter().partition(|id| fold::has_letters(files.file(*id).title(), &letters));
    hubs.sort_by_key(|id| files.file(*id).title() != name);
    let tagged =
        others.into_iter().filter(|id| files.file(*id).treatment == Treatment::Audited && has_hub_tag(files, *id));
    // Beside a hub, a tagged note whose name gives it another type has the wrong tag.
    let (prefixed, plain): (Vec<_>, Vec<_>) = tagged.partition(|id| has_prefix(files, *id));
    hubs.extend(plain);
    if hubs.is_empty() && prefixed.len() == 1 { prefixed } else { hubs }
}

fn has_prefix(files: &Files<'_>, id: FileId) -> bool {
    Kind::of_name(files.file(id).title()).is_some()
}

fn has_hub_tag(files: &Files<'_>, id: FileId) -> bool {
    files.note(id).is_some_and(|note| note.tags.hub_tag().is_some())
}
