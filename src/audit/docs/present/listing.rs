//! The files of a repository, from one walk.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::audit::markers;
use crate::tree::{Step, Tree, paths};

#[derive(Default)]
pub(in crate::audit::docs) struct Listing {
    /// In byte order, without what git ignores.
    pub files: Vec<String>,
    pub symlinks: FxHashSet<String>,
    /// Submodules, whether or not they are checked out, and other checkouts within this one.
    pub submodules: Vec<String>,
    pub unlisted: Vec<PathBuf>,
    vaults: Vec<String>,
    /// The folders that hold a `SKILL.md`.
    skills: FxHashSet<String>,
}

/// Some files and the folders that hold them, for finding those that a shortened path may mean.
pub(in crate::audit::docs) struct PathsByName(FxHashMap<String, Vec<String>>);

impl Listing {
    pub fn of(root: &Path, tree: &Tree) -> Self {
        let mut listing = Self { submodules: tree.submodules(root), ..Self::default() };
        let unlisted = tree.walk(root, |entry| {
            let path = paths::relative(&entry.path, root);
            let folder = paths::split(&path).0;
            if [".obsidian", ".spine", markers::SPINE_NOTE].contains(&entry.name.as_str())
                && markers::is_vault(&root.join(folder), tree)
            {
                listing.vaults.push(folder.to_owned());
            }
            if entry.is_dir && !entry.is_symlink {
                if listing.submodules.contains(&path) || tree.exists(&entry.path.join(".git")) {
                    listing.submodules.push(path);
                    return Step::Skip;
                }
                return Step::Continue;
            }
            if entry.name == "SKILL.md" && !folder.is_empty() {
                listing.skills.insert(folder.to_owned());
            }
            if entry.is_symlink {
                listing.symlinks.insert(path.clone());
            }
            listing.files.push(path);
            Step::Continue
        });
        listing.unlisted = unlisted.into_iter().map(|(folder, _)| folder).collect();
        listing.files.sort_unstable();
        listing
    }

    pub fn has(&self, file: &str) -> bool {
        self.files.binary_search_by(|listed| listed.as_str().cmp(file)).is_ok()
    }

    pub fn is_in_vault(&self, path: &str) -> bool {
        self.vaults.iter().any(|vault| paths::is_within(path, vault))
    }

    pub fn is_in_skill(&self, path: &str) -> bool {
        paths::folders(path).any(|folder| self.skills.contains(folder))
    }
}

impl PathsByName {
    pub fn new<'p>(files: impl Iterator<Item = &'p str>) -> Self {
        let mut seen = FxHashSet::default();
        let mut by_name = FxHashMap::<String, Vec<String>>::default();
        for file in files {
            for path in std::iter::once(file).chain(paths::folders(file)) {
                if path.is_empty() || !seen.insert(path) {
                    break;
                }
                by_name.entry(paths::split(path).1.to_owned()).or_default().push(path.to_owned());
            }
        }
        Self(by_name)
    }

    pub fn ending_with(&self, tail: &str) -> impl Iterator<Item = &str> {
        let namesakes = self.0.get(paths::split(tail).1).into_iter().flatten().map(String::as_str);
        namesakes
            .filter(move |path| path.strip_suffix(tail).is_some_and(|start| start.is_empty() || start.ends_with('/')))
    }
}
