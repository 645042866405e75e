//! The `.gitignore` patterns in force in a folder.
//!
//! The user's global ignore file is left out, so that every machine sees the same files.

use std::path::Path;
use std::rc::Rc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::{Tree, checkout};

/// Outside a repository nothing is ignored.
#[derive(Clone, Default)]
pub(super) struct Ignores {
    is_in_repository: bool,
    /// The outermost come first.
    layers: Vec<Rc<Gitignore>>,
}

impl Tree {
    /// Whether git would ignore a file or folder at this path, which need not exist.
    pub fn is_ignored(&self, path: &Path) -> bool {
        let Some(folder) = path.parent() else { return false };
        let ignores = Ignores::of(self, folder);
        let mut folders = checkout::upward(folder).filter(|above| Some(*above) != checkout::repository(folder));
        ignores.ignores(path, false) || ignores.ignores(path, true) || folders.any(|above| ignores.ignores(above, true))
    }
}

impl Ignores {
    /// The patterns for the entries of a folder, including those from the folders above it.
    pub fn of(tree: &Tree, folder: &Path) -> Self {
        let Some(root) = checkout::repository(folder) else { return Self::default() };
        let folders: Vec<_> = checkout::upward(folder).collect();
        let mut ignores = Self::of_repository(root);
        for folder in folders.into_iter().rev() {
            ignores.add_file(tree, folder);
        }
        ignores
    }

    /// The patterns at the root of a checkout, before its `.gitignore`. Those of an outer checkout do not reach in.
    pub fn of_repository(root: &Path) -> Self {
        let mut ignores = Self { is_in_repository: true, layers: Vec::new() };
        if let Some(patterns) = checkout::local_excludes(root) {
            ignores.add(root, &patterns);
        }
        ignores
    }

    /// Adds the folder's own `.gitignore`, if it has one.
    pub fn add_file(&mut self, tree: &Tree, folder: &Path) {
        if self.is_in_repository
            && let Ok(bytes) = tree.read_bytes(&folder.join(".gitignore"))
        {
            self.add(folder, &String::from_utf8_lossy(&bytes));
        }
    }

    pub fn ignores(&self, path: &Path, is_dir: bool) -> bool {
        let mut matches = self.layers.iter().rev().map(|layer| layer.matched(path, is_dir));
        matches.find(|found| !found.is_none()).is_some_and(|found| found.is_ignore())
    }

    fn add(&mut self, folder: &Path, patterns: &str) {
        let mut builder = GitignoreBuilder::new(folder);
        for pattern in patterns.trim_start_matches('\u{feff}').lines() {
            // Git passes over a pattern that it cannot parse, too.
            _ = builder.add_line(None, pattern);
        }
        self.layers.extend(builder.build().ok().filter(|layer| !layer.is_empty()).map(Rc::new));
    }
}

impl Tree {
    /// Whether git's ignore rules cover a file or a folder above it. The file need not exist.
    pub fn is_ignored_by_git(&self, file: &Path) -> bool {
        let Some((root, folder)) = super::checkout::repository(file).zip(file.parent()) else { return false };
        let ignores = Ignores::of(self, folder);
        file.ancestors().take_while(|path| *path != root).any(|path| ignores.ignores(path, path != file))
    }
}
