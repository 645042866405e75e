//! Resolves a link's path to a file, as Obsidian does.

use rustc_hash::FxHashMap;

use super::{File, FileId};
use crate::audit::vault::fold;
use crate::tree::paths;

#[derive(Debug)]
pub(super) struct Names {
    /// Each file's address, as links are compared with it.
    keys: Vec<String>,
    /// For every run of names that ends an address: the best file with that ending, and how many have it.
    endings: FxHashMap<Box<str>, (FileId, usize)>,
    /// For an ending that several files have: the best of them under each folder.
    nearest: FxHashMap<Box<str>, FxHashMap<Box<str>, FileId>>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Target {
    pub file: FileId,
    /// How many files the link could mean.
    pub candidates: usize,
}

impl Names {
    pub fn new(files: &[File]) -> Self {
        let keys: Vec<String> = files.iter().map(|file| fold::key(&file.address)).collect();
        let mut best_first: Vec<FileId> = (0..files.len()).collect();
        best_first.sort_by_cached_key(|id| keys[*id].chars().count());
        let all_endings = || best_first.iter().flat_map(|id| paths::tails(&keys[*id]).map(|ending| (*id, ending)));
        let mut endings = FxHashMap::<Box<str>, _>::with_capacity_and_hasher(files.len() * 3, Default::default());
        for (id, ending) in all_endings() {
            endings.entry(ending.into()).or_insert((id, 0)).1 += 1;
        }
        let mut nearest = FxHashMap::<Box<str>, FxHashMap<Box<str>, FileId>>::default();
        for (id, ending) in all_endings().filter(|(_, ending)| endings[*ending].1 > 1) {
            let by_folder = nearest.entry(ending.into()).or_default();
            paths::folders(&keys[id]).for_each(|folder| _ = by_folder.entry(folder.into()).or_insert(id));
        }
        Self { keys, endings, nearest }
    }

    /// An empty path is the linking note itself.
    pub fn resolve(&self, path: &str, from: FileId) -> Option<Target> {
        if path.is_empty() {
            return Some(Target { file: from, candidates: 1 });
        }
        let mut wanted = fold::key(path);
        let name = paths::split(&wanted).1;
        let is_path = name.len() < wanted.len();
        if !(name.contains('.') && self.endings.contains_key(name)) {
            wanted.push_str(".md");
        }
        let folder = || paths::split(&self.keys[from]).0;
        if is_path {
            let is_relative = wanted.starts_with("./") || wanted.starts_with("../");
            wanted = follow(if is_relative { folder() } else { "" }, &wanted);
        }
        let (best, candidates) = *self.endings.get(wanted.as_str())?;
        if candidates == 1 && !is_path {
            return Some(Target { file: best, candidates });
        }
        if self.keys[best] == wanted {
            return Some(Target { file: best, candidates: if is_path { 1 } else { candidates } });
        }
        if path.starts_with('/') {
            return None;
        }
        let near = self.nearest.get(wanted.as_str()).and_then(|by_folder| by_folder.get(folder()));
        Some(Target { file: near.copied().unwrap_or(best), candidates })
    }
}

/// `..` stops at the vault's root.
pub(super) fn follow(folder: &str, path: &str) -> String {
    let mut names = Vec::new();
    for name in folder.split('/').chain(path.split('/')) {
        match name {
            "" | "." => {}
            ".." => _ = names.pop(),
            _ => names.push(name),
        }
    }
    names.join("/")
}
