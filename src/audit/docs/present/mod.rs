//! The repository as it is today. It never asks git.

mod code;
mod listing;

use std::path::Path;
use std::sync::OnceLock;

use listing::Listing;
pub(super) use listing::PathsByName;
use rustc_hash::FxHashSet;

use super::kind;
use super::manifest::Runner;
use crate::tree::{Tree, paths};

/// All paths given to it start at the root, and have `/` between their names.
pub(super) struct Present<'a> {
    pub root: &'a Path,
    pub tree: &'a Tree,
    listing: Listing,
    by_name: OnceLock<PathsByName>,
}

/// What one family of tools can run today.
pub(super) struct Commands {
    runner: Runner,
    names: FxHashSet<String>,
    /// The starts and ends of make's patterns, such as `test-%`.
    patterns: Vec<(String, String)>,
    /// The manifests that could not be read or parsed.
    pub unread: Vec<String>,
}

impl<'a> Present<'a> {
    pub fn new(root: &'a Path, tree: &'a Tree) -> Self {
        Self { root, tree, listing: Listing::of(root, tree), by_name: OnceLock::new() }
    }

    pub fn listing(&self) -> &Listing {
        &self.listing
    }

    pub fn exists(&self, path: &str) -> bool {
        self.tree.exists(&self.root.join(path))
    }

    /// The files and folders whose paths end with `tail`.
    pub fn ending_with(&self, tail: &str) -> impl Iterator<Item = &str> {
        let files = self.listing.files.iter().map(String::as_str);
        self.by_name.get_or_init(|| PathsByName::new(files)).ending_with(tail)
    }

    /// Whether a path may be absent from a sound checkout: git ignores it, so a build or the user makes it, or it
    /// lies in a submodule.
    pub fn may_be_absent(&self, path: &str) -> bool {
        self.listing.submodules.iter().any(|submodule| paths::is_within(path, submodule))
            || self.tree.is_ignored(&self.root.join(path))
    }

    /// The bytes of a file, or of its unsaved buffer.
    pub fn bytes(&self, path: &str) -> Option<Vec<u8>> {
        let file = self.root.join(path);
        match self.tree.buffers().find(|buffer| buffer.path() == file) {
            Some(buffer) => Some(buffer.text().into()),
            None => self.tree.read_bytes(&file).ok(),
        }
    }

    pub fn commands(&self, runner: Runner) -> Commands {
        let mut commands = Commands { runner, names: FxHashSet::default(), patterns: Vec::new(), unread: Vec::new() };
        for path in &self.listing.files {
            commands.names.extend(runner.named_by_file(path));
            if !runner.reads(path) {
                continue;
            }
            match self.bytes(path).and_then(|bytes| runner.read(&bytes)) {
                Some(manifest) => commands.names.extend(manifest.defined.into_iter().chain(manifest.possible)),
                // Fixtures are often broken on purpose.
                None if kind::is_foreign(path) => {}
                None => commands.unread.push(path.clone()),
            }
        }
        let patterns = commands.names.iter().filter_map(|name| name.split_once('%'));
        let patterns = patterns.filter(|(start, end)| start.len() + end.len() > 0);
        commands.patterns = patterns.map(|(start, end)| (start.to_owned(), end.to_owned())).collect();
        commands
    }
}

impl Commands {
    pub fn has(&self, name: &str) -> bool {
        // An included Taskfile gives its tasks a prefix.
        let without_prefix = name.split_once(':').filter(|_| self.runner == Runner::Task);
        self.names.contains(name)
            || without_prefix.is_some_and(|(_, rest)| self.has(rest))
            || self.patterns.iter().any(|(start, end)| name.starts_with(start) && name.ends_with(end))
    }
}
