//! Takes entries along when git shows that their file or folder was moved.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::entry::{BaselineEntry, on_disk};
use super::{Baseline, OUTSIDE_VAULT};
use crate::audit::Audit;
use crate::history::Moves;
use crate::policy::root_of;
use crate::tree::paths;

/// Where an entry says that its finding is.
pub(super) struct Place {
    audit: Audit,
    pub target: PathBuf,
    pub file: PathBuf,
}

impl Baseline {
    /// The place of each entry, where that can be told. `outside_vault` is what `(vault)` stands for, if it is known.
    pub(super) fn places<'a>(&'a self, outside_vault: Option<&Path>) -> Vec<(&'a BaselineEntry, Option<Place>)> {
        let tree = &self.tree;
        let mut roots = BTreeMap::new();
        let mut place_of = |entry: &'a BaselineEntry| {
            let audit = entry.known_audit()?;
            let target = match entry.target.as_str() {
                OUTSIDE_VAULT => outside_vault?.to_owned(),
                key => on_disk(self.folder(), key, tree),
            };
            let root = roots.entry((audit, &entry.target)).or_insert_with(|| root_of(audit, &target).to_owned());
            Some(Place { audit, file: on_disk(root, &entry.path, tree), target })
        };
        self.entries().map(|entry| (entry, place_of(entry))).collect()
    }

    /// The baseline as it would be had it been recorded after the moves.
    pub(super) fn after_moves(&self, outside_vault: Option<&Path>) -> Self {
        let places = self.places(outside_vault);
        let files: BTreeSet<_> = places.iter().filter_map(|(_, place)| Some(&*place.as_ref()?.file)).collect();
        let moves = Moves::of(files, &self.tree);
        let entries = places.iter().map(|(entry, place)| {
            let moved = place.as_ref().and_then(|place| self.moved_entry(entry, place, &moves));
            moved.unwrap_or_else(|| BaselineEntry::clone(entry))
        });
        Self::of(&self.path, &self.tree, entries)
    }

    fn moved_entry(&self, entry: &BaselineEntry, old: &Place, moves: &Moves<'_>) -> Option<BaselineEntry> {
        let file = moves.follow(&old.file)?;
        let target = moves.follow(&old.target).unwrap_or_else(|| old.target.clone());
        if !file.starts_with(&target) {
            return None;
        }
        let path = paths::relative(&file, root_of(old.audit, &target));
        let subject = renamed_subject(&entry.subject, &entry.path, &path).to_owned();
        Some(BaselineEntry { target: self.key(&target), path, subject, ..entry.clone() }.composed())
    }
}

/// Some rules take their subject from the file: its path, its name, or its name without the ending.
fn renamed_subject<'a>(subject: &'a str, old_path: &'a str, new_path: &'a str) -> &'a str {
    let spellings = |path: &'a str| {
        let name = paths::split(path).1;
        [path, name, name.rsplit_once('.').map_or(name, |(stem, _)| stem)]
    };
    let mut pairs = spellings(old_path).into_iter().zip(spellings(new_path));
    pairs.find(|(old, _)| *old == subject).map_or(subject, |(_, new)| new)
}
