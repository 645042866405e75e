//! Corrects the renames that git reports between files of equal content.
//!
//! Git pairs any two such files, so a deleted `__init__.py` seems to become an unrelated `.gitkeep`. Where the content
//! cannot tell which file went where, only the paths can. Files that they do not pair are deleted and added.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::log::{Blob, Change, Size, Status};
use crate::tree::paths;

/// The empty file's hash under SHA-1 and under SHA-256.
const EMPTY: [Blob; 2] = [0xe69d_e29b_b2d1_d643, 0x473a_0f4c_3be8_a936];

/// The paths with one content that a commit took away and brought in.
#[derive(Default)]
struct Twins {
    old: Vec<String>,
    new: Vec<String>,
}

pub(super) fn correct(changes: &mut Vec<Change>) {
    let doubtful = doubtful_contents(changes);
    if doubtful.is_empty() {
        return;
    }
    let size = if changes.iter().any(|change| change.size == Size::Unknown) { Size::Unknown } else { Size::Lines(0) };
    let mut groups = BTreeMap::<Blob, Twins>::new();
    for change in std::mem::take(changes) {
        let Some(content) = whole_content(&change).filter(|content| doubtful.contains(content)) else {
            changes.push(change);
            continue;
        };
        let twins = groups.entry(content).or_default();
        match change.status {
            Status::Deleted => twins.old.push(change.path),
            Status::Renamed { from } => {
                twins.old.push(from);
                twins.new.push(change.path);
            }
            _ => twins.new.push(change.path),
        }
    }
    let moved_folders = moved_folders(changes);
    for (content, twins) in groups {
        let mut origins = twins.origins(&moved_folders, EMPTY.contains(&content));
        let moved: FxHashSet<&String> = origins.values().collect();
        let change = |path, status, before, after| Change {
            path,
            status,
            size,
            is_submodule: false,
            before,
            after,
            similarity: 100,
        };
        for path in twins.old.into_iter().filter(|path| !moved.contains(path)) {
            changes.push(change(path, Status::Deleted, content, 0));
        }
        for path in twins.new {
            changes.push(match origins.remove(&path) {
                Some(from) => change(path, Status::Renamed { from }, content, content),
                None => change(path, Status::Added, 0, content),
            });
        }
    }
}

/// The contents of those unedited renames that are empty, or that could have been paired in another way.
fn doubtful_contents(changes: &[Change]) -> FxHashSet<Blob> {
    let renames = changes.iter().filter(|change| change.is_pure_rename());
    let mut counts: FxHashMap<Blob, usize> = renames.map(|change| (change.before, 0)).collect();
    for content in changes.iter().filter_map(whole_content) {
        counts.entry(content).and_modify(|count| *count += 1);
    }
    let doubtful = counts.into_iter().filter(|(content, count)| *count > 1 || EMPTY.contains(content));
    doubtful.map(|(content, _)| content).collect()
}

/// The content that a change adds, deletes or moves without editing it.
fn whole_content(change: &Change) -> Option<Blob> {
    match change.status {
        _ if change.is_submodule => None,
        Status::Added => Some(change.after),
        Status::Deleted => Some(change.before),
        _ => change.is_pure_rename().then_some(change.before),
    }
}

/// Where the renames took each folder's files, if they all went to the same place and kept their names.
fn moved_folders(changes: &[Change]) -> FxHashMap<String, Option<String>> {
    let mut moved = FxHashMap::<String, Option<String>>::default();
    for change in changes {
        let Status::Renamed { from } = &change.status else { continue };
        let (mut old, mut new) = (paths::split(from), paths::split(&change.path));
        while old.1 == new.1 && !old.0.is_empty() {
            let destination = moved.entry(old.0.to_owned()).or_insert_with(|| Some(new.0.to_owned()));
            destination.take_if(|destination| destination != new.0);
            (old, new) = (paths::split(old.0), paths::split(new.0));
        }
    }
    moved
}

impl Twins {
    /// For each new path that surely continues an old one, that old path.
    fn origins(&self, moved_folders: &FxHashMap<String, Option<String>>, is_empty: bool) -> FxHashMap<String, String> {
        let (old_by_tail, new_by_tail) = (by_tail(&self.old), by_tail(&self.new));
        let new_paths: FxHashSet<&str> = self.new.iter().map(String::as_str).collect();
        let mut origins = FxHashMap::default();
        for old in &self.old {
            let with_its_folder = paths::folders(old).find_map(|folder| {
                let new = format!("{}{}", moved_folders.get(folder)?.as_ref()?, &old[folder.len()..]);
                new_paths.get(new.trim_start_matches('/')).copied()
            });
            // An empty file's name alone says nothing: every package has its `__init__.py`.
            let mut tails = paths::tails(old).filter(|tail| !is_empty || tail.contains('/'));
            let by_name = || tails.find_map(|tail| old_by_tail[tail].and(*new_by_tail.get(tail)?));
            if let Some(new) = with_its_folder.or_else(by_name) {
                origins.entry(new.to_owned()).or_insert_with(|| old.clone());
            }
        }
        origins
    }
}

/// Each ending of the paths, with the path that has it, or `None` if several do.
fn by_tail(files: &[String]) -> FxHashMap<&str, Option<&str>> {
    let mut index = FxHashMap::default();
    for path in files {
        for tail in paths::tails(path) {
            index.entry(tail).and_modify(|only| *only = None).or_insert(Some(path.as_str()));
        }
    }
    index
}
