//! Maps a changed path to the features that it belongs to.

use std::borrow::Cow;

use jiff::civil::Date;
use rustc_hash::FxHashMap;

use crate::audit::vault::fold;
use crate::audit::vault::model::{Checkout, Feature, Vault};
use crate::cite::tracked::{self, Pattern, Tracked};
use crate::history::History;
use crate::tree::paths;

/// Folders that hold every area's code, and so say nothing about which one a file is in.
const CONTAINERS: [&str; 9] = ["src", "lib", "app", "apps", "packages", "crates", "internal", "pkg", "tests"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Area<'a> {
    /// An index into the vault's features.
    Feature(usize),
    /// A folder of the checkout; the root is "".
    Unmapped(&'a str),
}

/// What tied a path to its area, the surest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Clue {
    Listed,
    Name,
    Neighbour,
    None,
}

/// Each list of features is in order and holds none twice.
pub(super) struct Areas<'a> {
    features: &'a [Feature],
    history: &'a History,
    files: FxHashMap<&'a str, Vec<usize>>,
    folders: FxHashMap<Cow<'a, str>, Vec<usize>>,
    /// By the folder that they start in, and then by their text.
    globs: FxHashMap<&'a str, FxHashMap<&'a str, (Pattern<'a>, Vec<usize>)>>,
    names: FxHashMap<String, Vec<usize>>,
    /// The features that list a file in each folder.
    neighbours: FxHashMap<&'a str, Vec<usize>>,
}

impl<'a> Areas<'a> {
    pub fn new(vault: &'a Vault<'_>, repo: &str, checkout: &Checkout, history: &'a History) -> Self {
        let (files, folders, globs, names, neighbours) = Default::default();
        let mut areas = Self { features: &vault.features, history, files, folders, globs, names, neighbours };
        for (index, feature) in vault.features.iter().enumerate() {
            if feature.repo() == repo {
                add(areas.names.entry(fold::letters(feature.name())).or_default(), index);
            }
            for (file, note) in feature.notes().filter_map(|id| Some((vault.files.file(id), vault.files.note(id)?))) {
                let own = note.listed.iter().filter(|it| file.repo_of(it, &vault.files.listing().top) == Some(repo));
                own.for_each(|entry| areas.list(entry.path_in(&checkout.folder), note.dating.day(), index));
            }
        }
        areas
    }

    pub fn feature(&self, area: Area<'_>) -> Option<&'a Feature> {
        if let Area::Feature(index) = area { Some(&self.features[index]) } else { None }
    }

    /// Never empty.
    pub fn of<'p>(&self, path: &'p str, day: Date) -> (Vec<Area<'p>>, Clue) {
        let present = self.history.files.get(path, Some(day)).map_or(path, |file| file.path);
        let listed = self.files.get(path).or(self.files.get(present)).cloned().or_else(|| self.by_group(path));
        let found = listed.map(|features| (features, Clue::Listed));
        let found = found.or_else(|| Some((self.by_name(path)?.clone(), Clue::Name)));
        match found.or_else(|| Some((self.by_neighbour(path)?.clone(), Clue::Neighbour))) {
            Some((features, clue)) => (features.into_iter().map(Area::Feature).collect(), clue),
            None => {
                let folder = paths::split(path).0;
                (
                    vec![Area::Unmapped(folder.split('/').find(|it| !CONTAINERS.contains(it)).unwrap_or(folder))],
                    Clue::None,
                )
            }
        }
    }

    fn list(&mut self, path: &'a str, day: Option<Date>, feature: usize) {
        let stored = tracked::as_stored(path, self.history);
        let paths = match tracked::find_one(path, self.history, day) {
            Tracked::File(listed, file) => vec![listed, file.path],
            _ if path.contains('*') => {
                let pattern = Pattern::new(path);
                let near = self.globs.entry(paths::split(pattern.fixed_start()).0).or_default();
                return add(&mut near.entry(path).or_insert((pattern, Vec::new())).1, feature);
            }
            _ if self.history.files.starting_with(&format!("{stored}/")).next().is_some() => {
                return add(self.folders.entry(stored).or_default(), feature);
            }
            _ => vec![path],
        };
        for path in paths {
            add(self.files.entry(path).or_default(), feature);
            add(self.neighbours.entry(paths::split(path).0).or_default(), feature);
        }
    }

    fn by_group(&self, path: &str) -> Option<Vec<usize>> {
        let globs = paths::folders(path).filter_map(|folder| self.globs.get(folder)).flat_map(|near| near.values());
        let globs = globs.filter(|(glob, _)| glob.covers(path)).map(|(glob, features)| (glob.path.len(), features));
        let folders = paths::folders(path).filter_map(|folder| Some((folder.len(), self.folders.get(folder)?)));
        let covering: Vec<_> = globs.chain(folders).collect();
        let longest = covering.iter().map(|(length, _)| *length).max()?;
        let closest = covering.into_iter().filter(|(length, _)| *length == longest);
        let mut features: Vec<_> = closest.flat_map(|(_, features)| features).copied().collect();
        features.sort_unstable();
        features.dedup();
        Some(features)
    }

    fn by_name(&self, path: &str) -> Option<&Vec<usize>> {
        let (folder, name) = paths::split(path);
        let stems = [name.rsplit_once('.'), name.split_once('.')].map(|it| it.map_or(name, |(stem, _)| stem));
        stems.into_iter().chain(folder.rsplit('/')).find_map(|name| self.names.get(&fold::letters(name)))
    }

    fn by_neighbour(&self, path: &str) -> Option<&Vec<usize>> {
        let folder = paths::split(path).0;
        let is_shared = folder.is_empty() || CONTAINERS.contains(&paths::split(folder).1);
        self.neighbours.get(folder).filter(|features| features.len() == 1 && !is_shared)
    }
}

impl Area<'_> {
    pub fn folder_name(&self) -> &str {
        match self {
            Self::Unmapped(folder) if !folder.is_empty() => folder,
            _ => "(root)",
        }
    }
}

impl Clue {
    /// Worded to follow "matched".
    pub fn words(self) -> Option<&'static str> {
        match self {
            Self::Listed => Some("by a note's file list"),
            Self::Name => Some("by name"),
            Self::Neighbour => Some("by listed files in the same folder"),
            Self::None => None,
        }
    }
}

/// Features come in order, so a repeat is the last one.
fn add(features: &mut Vec<usize>, feature: usize) {
    if features.last() != Some(&feature) {
        features.push(feature);
    }
}
