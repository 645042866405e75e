//! The files as they are at one moment: on disk, under unsaved buffers, or at a git revision. It judges nothing.

pub(crate) mod checkout;
pub(crate) mod conflict;
pub(crate) mod disk;
mod ignores;
mod index;
mod limits;
pub(crate) mod paths;
mod read;
mod remembered;
mod revision;
mod source;
pub(crate) mod sparse;
mod walk;

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub(crate) use index::FileIndex;
use jiff::Timestamp;
pub(crate) use read::{MAX_FILE_BYTES, ReadError, decode};
pub(crate) use revision::Revision;
pub(crate) use source::Source;
pub(crate) use walk::Step;

use crate::memo::Memo;

/// The files, with the clock and the environment of one run. All paths given to it are absolute, unless it says so.
#[derive(Debug, Clone)]
pub(crate) struct Tree {
    pub cwd: PathBuf,
    pub home: Option<PathBuf>,
    pub now: Timestamp,
    /// Takes the place of the disk within its repository.
    revision: Option<Arc<Revision>>,
    /// Texts that take the place of files. The files need not exist.
    buffers: BTreeMap<PathBuf, Arc<Source>>,
    kept: Memo<PathBuf, Arc<Source>>,
    indexes: Memo<PathBuf, Arc<OnceLock<Arc<FileIndex>>>>,
    facts: remembered::Facts,
}

/// One name in a folder. A symbolic link has the kind of what it leads to.
#[derive(Debug)]
pub(crate) struct DirEntry {
    pub name: String,
    pub path: PathBuf,
    pub is_dir: bool,
    pub is_symlink: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum FileKind {
    File,
    Folder,
}

impl Tree {
    pub fn new(cwd: &Path, now: Timestamp) -> Self {
        Self {
            cwd: disk::real(cwd),
            home: env::home_dir().map(|home| disk::real(&home)),
            now,
            revision: None,
            buffers: BTreeMap::new(),
            kept: Memo::default(),
            indexes: Memo::default(),
            facts: Memo::default(),
        }
    }

    /// The same tree, but with one repository's files as they were at a revision.
    pub fn at(self, revision: Revision) -> Self {
        Self { revision: Some(Arc::new(revision)), ..self.without_caches() }
    }

    /// A copy that is cheap to hold on to.
    pub fn without_caches(&self) -> Self {
        Self { kept: Memo::default(), indexes: Memo::default(), facts: Memo::default(), ..self.clone() }
    }

    /// The commit that stands for the present in the repository that holds `path`.
    pub fn head(&self, path: &Path) -> &str {
        self.revision_of(path).map_or("HEAD", Revision::commit)
    }

    /// Whether a file of the revision was asked for whose content this clone has not fetched.
    pub fn lacks_contents(&self) -> bool {
        self.revision.as_ref().is_some_and(|revision| revision.lacks_contents())
    }

    /// Puts a buffer in the place of a file or, with `None`, takes it away. It gives the buffer that was there.
    pub fn set_buffer(&mut self, path: PathBuf, text: Option<String>) -> Option<Arc<Source>> {
        self.indexes = Memo::default();
        self.facts = Memo::default();
        match text {
            Some(text) => self.buffers.insert(path.clone(), Arc::new(Source::new(path, text))),
            None => self.buffers.remove(&path),
        }
    }

    pub fn buffers(&self) -> impl Iterator<Item = &Arc<Source>> {
        self.buffers.values()
    }

    /// A file's text. One that holds an unresolved merge is refused, because half of it is about to be deleted.
    pub fn read(&self, path: &Path) -> Result<Arc<Source>, ReadError> {
        let source = self.read_with_conflicts(path)?;
        match conflict::first_marker(&source) {
            Some(marker) => Err(ReadError::Unreadable(conflict::cause(&source, marker))),
            None => Ok(source),
        }
    }

    /// For a file that is itself a target: it has to be recognised before its conflict can be reported.
    pub fn read_with_conflicts(&self, path: &Path) -> Result<Arc<Source>, ReadError> {
        if let Some(buffer) = self.buffers.get(path) {
            read::within_limit(buffer.text().len() as u64)?;
            limits::check(buffer)?;
            return Ok(Arc::clone(buffer));
        }
        if let Some(source) = self.kept.get(path) {
            return Ok(source);
        }
        let source = Source::new(path.to_owned(), decode(self.read_bytes(path)?)?);
        limits::check(&source)?;
        Ok(Arc::new(source))
    }

    /// Makes later reads of this file give this source, so that it is parsed once. Other sources are not kept,
    /// because a large vault would not fit in memory.
    pub fn keep(&self, source: Arc<Source>) {
        if !self.buffers.contains_key(source.path()) {
            self.kept.insert(source.path().to_owned(), source);
        }
    }

    /// The bytes that are saved in a file, whether or not it has a buffer.
    pub fn read_bytes(&self, path: &Path) -> Result<Vec<u8>, ReadError> {
        let bytes = match self.revision_of(path) {
            Some(revision) => revision.read_bytes(path)?,
            None => disk::read_bytes(path)?,
        };
        // A caller may go on to parse Markdown that `read` has refused.
        if paths::is_markdown(path) {
            limits::check_tokens(&bytes)?;
        }
        Ok(bytes)
    }

    /// A folder's entries in byte order, including new files that are not saved yet.
    pub fn list(&self, folder: &Path) -> Result<Vec<DirEntry>, ReadError> {
        let mut entries = match self.revision_of(folder) {
            Some(revision) => revision.list(folder)?,
            None => disk::list(folder)?,
        };
        for path in self.buffers.keys().filter(|path| path.parent() == Some(folder) && !self.is_saved(path)) {
            entries.push(DirEntry::new(path.clone(), false, false));
        }
        entries.sort_unstable_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
        Ok(entries)
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.buffers.contains_key(path) || self.is_saved(path)
    }

    /// Whether something is at this path, not counting buffers.
    pub fn is_saved(&self, path: &Path) -> bool {
        self.saved_kind(path).is_some()
    }

    /// The folders that the checkout at `root` declares as submodules, whether or not they are checked out.
    pub fn submodules(&self, root: &Path) -> Vec<String> {
        let Ok(source) = self.read(&root.join(".gitmodules")) else { return Vec::new() };
        let settings = source.text().lines().filter_map(|line| line.split_once('='));
        let folders = settings.filter(|(key, _)| key.trim().eq_ignore_ascii_case("path"));
        folders.map(|(_, folder)| folder.trim().trim_matches('"').to_owned()).collect()
    }

    pub fn is_dir(&self, path: &Path) -> bool {
        self.saved_kind(path) == Some(FileKind::Folder)
    }

    /// Whether a saved file is at this path.
    pub fn is_file(&self, path: &Path) -> bool {
        self.saved_kind(path) == Some(FileKind::File)
    }

    /// The path with symbolic links followed, as far as it exists.
    pub fn real(&self, path: &Path) -> PathBuf {
        match self.revision_of(path) {
            Some(revision) => revision.real(path),
            None => disk::real(path),
        }
    }

    /// The one absolute spelling of a path that a user gave. Its last name may still be a symbolic link.
    pub fn locate(&self, path: &Path) -> PathBuf {
        let path = self.cwd.join(path);
        match (path.parent(), path.file_name()) {
            (Some(parent), Some(name)) => self.real(parent).join(name),
            _ => self.real(&path),
        }
    }

    /// A folder that a user gave. The shell leaves a `~` after `=` alone, so it is expanded here.
    pub fn locate_folder(&self, path: &Path) -> PathBuf {
        self.real(&self.expand(path, &self.cwd))
    }

    /// A path from a settings file, where `~` is the home directory and a relative path starts at `base`.
    pub fn expand(&self, path: impl AsRef<Path>, base: &Path) -> PathBuf {
        match (path.as_ref().strip_prefix("~"), &self.home) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => base.join(path),
        }
    }

    /// A path as every format shows it.
    pub fn display(&self, path: &Path) -> String {
        paths::relative(path, &self.cwd)
    }

    /// An environment variable, unless it is blank.
    pub fn variable(&self, name: &str) -> Option<String> {
        env::var(name).ok().filter(|value| !value.trim().is_empty())
    }

    fn saved_kind(&self, path: &Path) -> Option<FileKind> {
        match self.revision_of(path) {
            Some(revision) => revision.kind(path),
            None => disk::kind(path),
        }
    }

    fn revision_of(&self, path: &Path) -> Option<&Revision> {
        self.revision.as_deref().filter(|revision| revision.holds(path))
    }
}

impl DirEntry {
    fn new(path: PathBuf, is_dir: bool, is_symlink: bool) -> Self {
        Self { name: paths::name(&path).into_owned(), path, is_dir, is_symlink }
    }
}
