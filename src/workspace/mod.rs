//! Files, unsaved buffers, the clock and the environment. It judges nothing.

pub(crate) mod paths;
mod source;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fmt};

use jiff::Timestamp;
pub(crate) use source::{Source, Span, span_within};

const MAX_FILE_BYTES: u64 = 32 << 20;

#[derive(Debug)]
pub(crate) struct Workspace {
    pub cwd: PathBuf,
    pub home: Option<PathBuf>,
    pub now: Timestamp,
    /// Texts that stand in for files, which need not exist.
    overlay: BTreeMap<PathBuf, Arc<Source>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum ReadError {
    Missing,
    /// The cause, worded to follow "cannot be read: ".
    Unreadable(String),
}

/// One name in a folder. A symbolic link has the kind of what it leads to.
#[derive(Debug)]
pub(crate) struct Entry {
    pub name: String,
    pub path: PathBuf,
    pub is_dir: bool,
    pub is_symlink: bool,
}

impl Workspace {
    pub fn new(cwd: &Path, now: Timestamp) -> Self {
        let home = env::home_dir().map(|home| paths::real(&home));
        Self { cwd: paths::real(cwd), home, now, overlay: BTreeMap::new() }
    }

    /// Makes `text` stand in for the file at `path`.
    pub fn lay_over(&mut self, path: &Path, text: String) {
        self.stand_in(self.locate(path), Some(text));
    }

    /// Sets or removes the stand-in for a path spelt as the audits spell it, and gives the one that it had.
    pub fn stand_in(&mut self, path: PathBuf, text: Option<String>) -> Option<Arc<Source>> {
        match text {
            Some(text) => self.overlay.insert(path.clone(), Arc::new(Source::new(path, text))),
            None => self.overlay.remove(&path),
        }
    }

    pub fn overlay(&self) -> impl Iterator<Item = &Arc<Source>> {
        self.overlay.values()
    }

    /// The one absolute spelling of a path that a user gave. Its last name may still be a symbolic link.
    pub fn locate(&self, path: &Path) -> PathBuf {
        let path = self.cwd.join(path);
        match (path.parent(), path.file_name()) {
            (Some(parent), Some(name)) => paths::real(parent).join(name),
            _ => paths::real(&path),
        }
    }

    /// A path from a settings file, where `~` is the home directory and a relative path starts at `base`.
    pub fn expand(&self, path: &str, base: &Path) -> PathBuf {
        match (Path::new(path).strip_prefix("~"), &self.home) {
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

    pub fn exists(&self, path: &Path) -> bool {
        self.overlay.contains_key(path) || path.exists()
    }

    pub fn read(&self, path: &Path) -> Result<Arc<Source>, ReadError> {
        if let Some(source) = self.overlay.get(path) {
            return within_limit(source.text().len() as u64).map(|()| Arc::clone(source));
        }
        Ok(Arc::new(Source::new(path.to_owned(), decode(read_bytes(path)?)?)))
    }

    /// A folder's entries in byte order, unsaved new files included.
    pub fn list(&self, folder: &Path) -> Result<Vec<Entry>, ReadError> {
        let mut entries = Vec::new();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let (kind, path) = (entry.file_type()?, entry.path());
            let is_dir = kind.is_dir() || kind.is_symlink() && path.is_dir();
            entries.push(Entry { name: paths::name(&path).into_owned(), path, is_dir, is_symlink: kind.is_symlink() });
        }
        for path in self.overlay.keys().filter(|path| path.parent() == Some(folder) && !path.exists()) {
            let name = paths::name(path).into_owned();
            entries.push(Entry { name, path: path.clone(), is_dir: false, is_symlink: false });
        }
        entries.sort_unstable_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
        Ok(entries)
    }
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, ReadError> {
    // Asked before opening, because opening a FIFO would wait for a writer.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        let cause = if metadata.is_dir() { "it is a directory" } else { "it is not a regular file" };
        return Err(ReadError::Unreadable(cause.into()));
    }
    within_limit(metadata.len())?;
    // Reading to the known length spares the call that would find the end.
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)?.take(metadata.len()).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn decode(bytes: Vec<u8>) -> Result<String, ReadError> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(&bytes);
    let line_of = |bad| text.split(bad).next().map_or(0, |before| before.matches('\n').count()) + 1;
    if malformed {
        let cause = format!("line {} is not valid {}; save the file as UTF-8", line_of('\u{fffd}'), encoding.name());
        return Err(ReadError::Unreadable(cause));
    }
    if memchr::memchr(0, text.as_bytes()).is_some() {
        let cause =
            format!("line {} holds a NUL byte, so it is binary or unmarked UTF-16; save it as UTF-8", line_of('\0'));
        return Err(ReadError::Unreadable(cause));
    }
    Ok(Cow::into_owned(text))
}

fn within_limit(bytes: u64) -> Result<(), ReadError> {
    if bytes > MAX_FILE_BYTES {
        return Err(ReadError::Unreadable(format!("it is over the limit of {} MiB", MAX_FILE_BYTES >> 20)));
    }
    Ok(())
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Self::Missing,
            _ => Self::Unreadable(error.to_string()),
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Missing => "it does not exist",
            Self::Unreadable(cause) => cause,
        })
    }
}
