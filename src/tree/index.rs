//! The files and folders under a root, by name. It finds a path that a document gives in a shortened form.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Step, Tree, paths};

#[derive(Debug)]
pub(crate) struct FileIndex {
    /// Paths from the root, with `/`. The shallowest come first.
    by_name: FxHashMap<String, Vec<String>>,
    /// False if the root holds more than [`FileIndex::MOST_ENTRIES`].
    pub is_complete: bool,
}

impl Tree {
    /// The index of what a walk of `root` meets. It is built once, and shared by all audits of the run.
    pub fn index(&self, root: &Path) -> Arc<FileIndex> {
        let slot = self.indexes.get_or_compute(root, Arc::default);
        Arc::clone(slot.get_or_init(|| Arc::new(FileIndex::build(self, root))))
    }
}

impl FileIndex {
    pub const MOST_ENTRIES: usize = 500_000;

    fn build(tree: &Tree, root: &Path) -> Self {
        let mut by_name = FxHashMap::<String, Vec<String>>::default();
        let mut entries = 0;
        tree.walk(root, |entry| {
            entries += 1;
            by_name.entry(entry.name.clone()).or_default().push(paths::relative(&entry.path, root));
            if entries > Self::MOST_ENTRIES { Step::Stop } else { Step::Continue }
        });
        for namesakes in by_name.values_mut() {
            namesakes.sort_by_cached_key(|path| (path.matches('/').count(), path.clone()));
        }
        log::debug!("indexed {entries} files and folders under {}", tree.display(root));
        Self { by_name, is_complete: entries <= Self::MOST_ENTRIES }
    }

    /// The paths whose last name is `name`.
    pub fn named(&self, name: &str) -> &[String] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// The paths that end with the names in `tail`.
    pub fn ending_with<'a>(&'a self, tail: &str) -> impl Iterator<Item = &'a str> {
        let namesakes = self.named(paths::split(tail).1).iter().map(String::as_str);
        namesakes.filter(move |path| paths::tails(path).any(|own| own == tail))
    }
}
