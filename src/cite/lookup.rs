//! Finds the file that a document's path means among today's files. It never leaves the root or the document's folder.

use std::path::{Path, PathBuf};

use super::forms;
use crate::tree::{Tree, paths};

pub(crate) struct Lookup<'a> {
    tree: &'a Tree,
    folder: &'a Path,
    root: &'a Path,
}

impl<'a> Lookup<'a> {
    pub fn new(tree: &'a Tree, document: &'a Path, root: &'a Path) -> Self {
        Self { tree, folder: document.parent().unwrap_or(root), root }
    }

    /// The places where a path may be: beside the document, or from the root.
    pub fn candidates(&self, path: &str) -> impl Iterator<Item = PathBuf> {
        // A path may start with the repository's own name.
        let above = self.root.parent().filter(|_| path.split('/').next() == Some(&paths::name(self.root)));
        let whole = [self.folder, self.root].into_iter().chain(above).map(move |base| paths::tidy(&base.join(path)));
        whole.filter(|path| path.starts_with(self.root) || path.starts_with(self.folder))
    }

    /// The first of the candidates that exists.
    pub fn exact(&self, path: &str) -> Option<PathBuf> {
        let existing = |path: &str| self.candidates(path).find(|path| self.tree.exists(path));
        existing(&forms::as_stored(path, |start| existing(start).is_some()))
    }

    /// A file or folder whose path ends with `path`. What git ignores, such as a build's copy, does not count.
    pub fn by_tail(&self, path: &str) -> Option<PathBuf> {
        let index = self.tree.index(self.root);
        forms::all(path.trim_end_matches('/'))
            .iter()
            .find_map(|tail| index.ending_with(tail).next().map(|found| self.root.join(found)))
    }

    /// Whether `by_tail` has seen all of the root.
    pub fn is_complete(&self) -> bool {
        self.tree.index(self.root).is_complete
    }

    /// The path from the root of the only file that has the same name.
    pub fn namesake(&self, path: &str) -> Option<String> {
        match self.tree.index(self.root).named(paths::split(path.trim_end_matches('/')).1) {
            [only] => Some(only.clone()),
            _ => None,
        }
    }

    /// Whether `path` means `file`, which may have been deleted.
    pub fn means(&self, path: &str, file: &Path) -> bool {
        match self.candidates(path).find(|candidate| candidate == file || self.tree.exists(candidate)) {
            Some(exact) => exact == file,
            None => file.starts_with(self.root) && file.ends_with(path),
        }
    }
}
