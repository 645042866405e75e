//! A repository's files as they were at one commit, read from git's objects. The work tree and index are not touched.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use super::{DirEntry, FileKind, MAX_FILE_BYTES, ReadError, paths, read};
use crate::git::{Blob, BlobReader, Git, GitError};

/// A path that leads through more symbolic links than this is taken to be a loop.
const MOST_LINKS: usize = 40;

#[derive(Debug)]
pub(crate) struct Revision {
    root: PathBuf,
    commit: String,
    /// The entries of each folder, by name.
    folders: BTreeMap<PathBuf, BTreeMap<String, Object>>,
    blobs: Mutex<BlobReader>,
    lacks_contents: AtomicBool,
}

#[derive(Debug)]
enum Object {
    /// A submodule is a folder with nothing in it.
    Folder,
    File {
        hash: String,
    },
    Symlink {
        hash: String,
    },
}

impl Revision {
    /// `name` is anything that git takes for a commit, such as `main` or `HEAD~2`.
    pub fn open(root: &Path, name: &str) -> Result<Self, GitError> {
        let git = Git::new(root);
        let commit = git.resolve(name)?;
        let listing = Git::output(&mut git.command(&["ls-tree", "-r", "-t", "-z", &commit]))?;
        let mut folders = BTreeMap::from([(root.to_owned(), BTreeMap::new())]);
        for (about, path) in listing.split('\0').filter_map(|entry| entry.split_once('\t')) {
            let mut fields = about.split(' ');
            let (Some(mode), Some(hash)) = (fields.next(), fields.next_back()) else { continue };
            let object = match mode {
                "040000" | "160000" => Object::Folder,
                "120000" => Object::Symlink { hash: hash.into() },
                _ => Object::File { hash: hash.into() },
            };
            if matches!(object, Object::Folder) {
                folders.entry(root.join(path)).or_default();
            }
            let (folder, name) = paths::split(path);
            folders.entry(root.join(folder)).or_default().insert(name.to_owned(), object);
        }
        Ok(Self {
            root: root.to_owned(),
            commit,
            folders,
            blobs: Mutex::new(git.blob_reader()?),
            lacks_contents: AtomicBool::new(false),
        })
    }

    pub fn commit(&self) -> &str {
        &self.commit
    }

    pub(super) fn lacks_contents(&self) -> bool {
        self.lacks_contents.load(Ordering::Relaxed)
    }

    pub(super) fn holds(&self, path: &Path) -> bool {
        path.starts_with(&self.root) && paths::tidy(path).starts_with(&self.root)
    }

    pub(super) fn kind(&self, path: &Path) -> Option<FileKind> {
        let real = self.real(path);
        if self.folders.contains_key(&real) {
            return Some(FileKind::Folder);
        }
        matches!(self.object(&real)?, Object::File { .. }).then_some(FileKind::File)
    }

    pub(super) fn list(&self, folder: &Path) -> Result<Vec<DirEntry>, ReadError> {
        let objects = self.folders.get(&self.real(folder)).ok_or(ReadError::Missing)?;
        let entry = |(name, object): (&String, &Object)| {
            let path = folder.join(name);
            let is_symlink = matches!(object, Object::Symlink { .. });
            let is_dir = matches!(object, Object::Folder) || is_symlink && self.kind(&path) == Some(FileKind::Folder);
            DirEntry::new(path, is_dir, is_symlink)
        };
        Ok(objects.iter().map(entry).collect())
    }

    pub(super) fn read_bytes(&self, path: &Path) -> Result<Vec<u8>, ReadError> {
        match self.object(&self.real(path)) {
            Some(Object::File { hash }) => self.blob(hash),
            Some(Object::Folder) => Err(ReadError::Unreadable("it is a directory".into())),
            Some(Object::Symlink { .. }) | None => Err(ReadError::Missing),
        }
    }

    /// What a link leads to outside the repository is not part of the revision, so it does not exist here.
    pub(super) fn real(&self, path: &Path) -> PathBuf {
        let mut real = paths::tidy(path);
        for _ in 0..MOST_LINKS {
            match real.ancestors().find_map(|start| self.follow(start, &real)) {
                Some(followed) => real = followed,
                None => break,
            }
        }
        real
    }

    /// If `start` is a symbolic link, `path` with that start replaced by the link's target.
    fn follow(&self, start: &Path, path: &Path) -> Option<PathBuf> {
        let Object::Symlink { hash } = self.object(start)? else { return None };
        let target = String::from_utf8(self.blob(hash).ok()?).ok()?;
        Some(paths::tidy(&start.parent()?.join(target).join(path.strip_prefix(start).ok()?)))
    }

    fn object(&self, path: &Path) -> Option<&Object> {
        self.folders.get(path.parent()?)?.get(&*paths::name(path))
    }

    fn blob(&self, hash: &str) -> Result<Vec<u8>, ReadError> {
        let mut blobs = self.blobs.lock().unwrap_or_else(PoisonError::into_inner);
        match blobs.read(hash, MAX_FILE_BYTES) {
            Ok(Blob::Content(bytes)) => Ok(bytes),
            Ok(Blob::TooLarge) => Err(read::too_large()),
            Ok(Blob::Absent) => {
                self.lacks_contents.store(true, Ordering::Relaxed);
                Err(ReadError::Unreadable("this clone lacks its content at that revision".into()))
            }
            Err(error) => Err(ReadError::Unreadable(error.0)),
        }
    }
}
