//! The list of a vault's files, and whether each is audited or only a link's target.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::exclusions::Exclusions;
use crate::Error;
use crate::ErrorKind;
use crate::audit::vault::fold;
use crate::cite::ListedFile;
use crate::tree::{DirEntry, ReadError, Tree, paths};

/// An index into [`Listing::files`].
pub(crate) type FileId = usize;

#[derive(Debug, Clone)]
pub(crate) struct Listing {
    pub root: PathBuf,
    pub top: TopLevel,
    /// In the byte order of their addresses. Hidden files are left out.
    pub files: Vec<File>,
    /// The addresses of the folders that could not be listed.
    pub unlisted: Vec<(String, ReadError)>,
    pub notices: Vec<String>,
    /// Outside folders that symbolic links bring in, each with its address.
    pub(super) mounts: Vec<(PathBuf, String)>,
    /// Folders whose files are link targets only.
    pub(super) enclaves: Vec<(String, Treatment)>,
    pub(super) exclusions: Exclusions,
}

#[derive(Debug, Clone)]
pub(crate) struct File {
    pub path: PathBuf,
    /// The path from the vault's root, with `/`.
    pub address: String,
    pub treatment: Treatment,
    pub(super) is_unsaved: bool,
}

/// All but `Audited` are link targets only. Where two apply, the later one wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Treatment {
    Audited,
    /// A symbolic link to a file that is audited under its own name.
    Twin,
    Excluded,
    Template,
    /// In a vault within this one.
    Nested,
    /// Behind a symbolic link that leaves the target, so never read or quoted.
    Outside,
}

/// The folders at a vault's root.
#[derive(Debug, Clone, Default)]
pub(crate) struct TopLevel {
    pub root: PathBuf,
    pub has_spine_state: bool,
    /// Each name with the folder that it stands for, which differs for a symbolic link to a neighbour.
    folders: Vec<(String, String)>,
}

impl Listing {
    pub fn find(&self, address: &str) -> Option<FileId> {
        self.files.binary_search_by(|file| file.address.as_str().cmp(address)).ok()
    }

    /// The files in a folder, at any depth.
    pub fn within(&self, folder: &str) -> Range<FileId> {
        let start = format!("{folder}/");
        let first = self.files.partition_point(|file| file.address < start);
        first..first + self.files[first..].partition_point(|file| file.address.starts_with(&start))
    }

    /// The file at an absolute path.
    pub fn at(&self, path: &Path) -> Option<FileId> {
        self.find(&self.address_of(path)?)
    }

    /// The address that an absolute path has in this vault, whether or not anything is there.
    pub fn address_of(&self, path: &Path) -> Option<String> {
        let mounts = self.mounts.iter().map(|(folder, address)| (folder, address.as_str()));
        let (rest, address) = std::iter::once((&self.root, ""))
            .chain(mounts)
            .find_map(|(folder, address)| Some((path.strip_prefix(folder).ok()?, address)))?;
        let names = rest.iter().map(|name| name.to_string_lossy());
        Some(names.fold(address.to_owned(), |folder, name| join(&folder, &name)))
    }

    /// The addresses of the unsaved buffers that have no file yet, in order.
    pub(super) fn unsaved(&self, tree: &Tree) -> Vec<String> {
        let addresses = tree.buffers().filter_map(|buffer| self.address_of(buffer.path()));
        let is_new = |address: &String| self.find(address).is_none_or(|id| self.files[id].is_unsaved);
        let is_visible = |address: &String| address.split('/').all(|name| !name.is_empty() && !name.starts_with('.'));
        let mut addresses: Vec<_> = addresses.filter(is_new).filter(is_visible).collect();
        addresses.sort_unstable();
        addresses.dedup();
        addresses
    }

    /// Replaces the unsaved files that it lists.
    pub(super) fn with_unsaved(mut self, addresses: &[String]) -> Self {
        self.files.retain(|file| !file.is_unsaved);
        for address in addresses {
            let around = self.enclaves.iter().filter(|(folder, _)| paths::is_within(address, folder));
            let treatment = around.fold(self.exclusions.treatment(address), |worst, (_, it)| worst.max(*it));
            self.files.push(File {
                path: self.root.join(address),
                address: address.clone(),
                treatment,
                is_unsaved: true,
            });
        }
        self.files.sort_by(|a, b| a.address.cmp(&b.address));
        self
    }
}

impl File {
    pub fn is_note(&self) -> bool {
        self.address.as_bytes().last_chunk::<3>().is_some_and(|ending| ending.eq_ignore_ascii_case(b".md"))
    }

    pub fn is_readable_note(&self) -> bool {
        self.is_note() && self.treatment != Treatment::Outside
    }

    /// The address as a link spells it: a note has no `.md`.
    pub fn link_path(&self) -> &str {
        if self.is_note() { &self.address[..self.address.len() - 3] } else { &self.address }
    }

    /// The last name of the link path.
    pub fn title(&self) -> &str {
        paths::split(self.link_path()).1
    }

    pub fn folder(&self) -> &str {
        paths::split(&self.address).0
    }

    /// The vault's folder for the repo that one of this note's listed files is in.
    pub fn repo_of<'a>(&'a self, listed: &'a ListedFile, top: &'a TopLevel) -> Option<&'a str> {
        listed.repo.as_deref().map(|name| top.folder(name).unwrap_or(name)).or(self.top_folder())
    }

    /// The folder at the vault's root that holds it.
    pub fn top_folder(&self) -> Option<&str> {
        self.address.split_once('/').map(|(top, _)| top)
    }
}

impl TopLevel {
    pub fn read(tree: &Tree, root: &Path) -> Result<Self, Error> {
        Ok(Self::of(root, &list_root(tree, root)?, tree))
    }

    pub(super) fn of(root: &Path, entries: &[DirEntry], tree: &Tree) -> Self {
        let stands_for = |entry: &DirEntry| {
            let target = entry.is_symlink.then(|| tree.real(&entry.path)).filter(|it| it.parent() == Some(root));
            (entry.name.clone(), target.map_or_else(|| entry.name.clone(), |it| paths::name(&it).into_owned()))
        };
        Self {
            root: root.to_owned(),
            has_spine_state: entries.iter().any(|entry| entry.is_dir && entry.name == ".spine"),
            folders: entries.iter().filter(|it| it.is_dir && !it.name.starts_with('.')).map(stands_for).collect(),
        }
    }

    /// A folder's own name and those of its aliases.
    pub fn names_for(&self, folder: &str) -> impl Iterator<Item = &str> {
        self.folders.iter().filter(move |(_, it)| it == folder).map(|(name, _)| name.as_str())
    }

    /// The folder that a repository's name leads to, in that letter case or else in any.
    pub fn folder(&self, name: &str) -> Option<&str> {
        let exact = self.folders.iter().find(|(folder, _)| folder == name);
        let any_case = || self.folders.iter().find(|(folder, _)| fold::key(folder) == fold::key(name));
        exact.or_else(any_case).map(|(_, folder)| folder.as_str())
    }
}

pub(super) fn list_root(tree: &Tree, root: &Path) -> Result<Vec<DirEntry>, Error> {
    tree.list(root).map_err(|cause| match cause {
        ReadError::Missing => Error::new(
            ErrorKind::Target,
            format!("there is no vault at {}", root.display()),
            "Run /spine-init first to create one, or name yours with --vault DIR or SPINE_VAULT_PATH.",
        ),
        ReadError::Unreadable(cause) => Error::new(
            ErrorKind::Target,
            format!("the vault at {} cannot be read: {cause}", root.display()),
            "Give your user permission to read that folder, or name another with --vault DIR.",
        ),
    })
}

pub(super) fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { [folder, "/", name].concat() }
}
