//! Finds the notes that list some source files, without auditing the vault.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::files::{Files, TopLevel};
use super::note::{Note, file_list};
use super::read::Repos;
use crate::Error;
use crate::audit::{Citing, Context, Found};
use crate::cite::tracked::{self, Pattern, Tracked};
use crate::cite::{ListedFile, forms};
use crate::finding::Location;
use crate::history::LoadedHistory;
use crate::tree::{Source, Tree, paths};

/// The notes that cite `files`, which are absolute and may have been deleted: one entry for each note and file.
pub(super) fn citing(found: &Found, files: &[PathBuf], context: &Context<'_>) -> Result<Vec<Citing>, Error> {
    let (root, tree) = (&found.path, context.tree);
    let top = TopLevel::read(context.tree, root)?;
    let mut citations = Vec::new();
    for (repo, checkout) in &Repos::find(&top, context).checkouts {
        let own = files.iter().filter(|file| file.starts_with(checkout));
        let asked: BTreeMap<_, _> = own.map(|file| (paths::relative(file, checkout), file)).collect();
        if asked.is_empty() {
            continue;
        }
        let vault = Files::open(root, found.origin, context)?;
        let search =
            Search { tree, checkout, asked, history: LazyCell::new(|| context.cache.histories.of(checkout, tree)) };
        for (id, source, skimmed) in skim(&vault, repo, context) {
            let is_ours = |entry: &&ListedFile| vault.file(id).repo_of(entry, &top) == Some(repo);
            if skimmed.iter().filter(is_ours).any(|entry| !search.matches(entry, None).is_empty()) {
                let note = Note::parse(&source);
                citations.extend(search.citations(&source, &note, note.listed.iter().filter(is_ours)));
            }
        }
    }
    Ok(citations)
}

/// The notes that may list a file of the repo. Few do, so the Markdown is not parsed yet.
fn skim(vault: &Files<'_>, repo: &str, context: &Context<'_>) -> Vec<(usize, Arc<Source>, Vec<ListedFile>)> {
    let prefixes: Vec<_> = vault.listing().top.names_for(repo).map(|name| format!("{name}:")).collect();
    let skim = |id| {
        let file = vault.file(id);
        let source = context.tree.read(&file.path).ok()?;
        let is_near = file.top_folder() == Some(repo) || prefixes.iter().any(|it| source.text().contains(it));
        let entries =
            if is_near && !(context.excludes)(&file.path) { file_list::skim(source.text()) } else { Vec::new() };
        (!entries.is_empty()).then_some((id, source, entries))
    };
    vault.own_notes().collect::<Vec<_>>().into_par_iter().filter_map(skim).collect()
}

struct Search<'a, Load> {
    tree: &'a Tree,
    checkout: &'a Path,
    /// By their paths from the checkout's root.
    asked: BTreeMap<String, &'a PathBuf>,
    history: LazyCell<LoadedHistory, Load>,
}

impl<Load: FnOnce() -> LoadedHistory> Search<'_, Load> {
    fn citations<'e>(
        &self,
        source: &Arc<Source>,
        note: &Note,
        entries: impl Iterator<Item = &'e ListedFile>,
    ) -> Vec<Citing> {
        let day = note.dating.day();
        let behind = |path: &str| {
            let (day, history) = (day?, self.history.as_ref().ok()?);
            Some(history.files.get(path, Some(day)).map_or(0, |file| file.commits_after(day)))
        };
        let mut seen = BTreeSet::new();
        let matches = entries.flat_map(|entry| self.matches(entry, day).into_iter().map(move |path| (entry, path)));
        let citation = |(entry, path): (&ListedFile, &str)| Citing {
            file: self.asked[path].clone(),
            location: Location::new(source, entry.span.clone()),
            commits_behind: behind(path),
        };
        matches.filter(|(_, path)| seen.insert(*path)).map(citation).collect()
    }

    /// History is loaded only for a path that is not there, which may be a bare name or an old one.
    fn matches(&self, entry: &ListedFile, day: Option<jiff::civil::Date>) -> Vec<&str> {
        let is_asked =
            |start: &str| self.asked.range(start.to_owned()..).next().is_some_and(|(file, _)| file.starts_with(start));
        let path = &*forms::as_stored(entry.path_in(self.checkout), is_asked);
        let pattern = Pattern::new(path);
        let start = pattern.fixed_start();
        let near = self.asked.range(start.to_owned()..).map(|(file, _)| &**file).take_while(|it| it.starts_with(start));
        let mut matches: Vec<_> = near.filter(|file| pattern.covers(file)).collect();
        if start == path
            && !self.tree.exists(&self.checkout.join(path))
            && let Ok(history) = &*self.history
            && let Tracked::File(_, file) = tracked::find_one(path, history, day)
        {
            matches.extend(self.asked.get_key_value(file.path).map(|(file, _)| &**file));
        }
        matches
    }
}
