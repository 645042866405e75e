//! The files as they are on disk now. Audits go through `Tree`, which also knows unsaved buffers and revisions.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::read::within_limit;
use super::{DirEntry, FileKind, ReadError, paths};

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, ReadError> {
    // Ask before opening, because opening a FIFO would wait for a writer.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        let cause = if metadata.is_dir() { "it is a directory" } else { "it is not a regular file" };
        return Err(ReadError::Unreadable(cause.into()));
    }
    within_limit(metadata.len())?;
    // Reading up to the known length saves the system call that would find the end.
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)?.take(metadata.len()).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(super) fn kind(path: &Path) -> Option<FileKind> {
    let metadata = fs::metadata(path).ok()?;
    Some(if metadata.is_dir() { FileKind::Folder } else { FileKind::File })
}

pub(super) fn list(folder: &Path) -> Result<Vec<DirEntry>, ReadError> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (kind, path) = (entry.file_type()?, entry.path());
        let is_dir = kind.is_dir() || kind.is_symlink() && path.is_dir();
        entries.push(DirEntry::new(path, is_dir, kind.is_symlink()));
    }
    Ok(entries)
}

/// The path with symbolic links followed, as far as it exists.
pub(crate) fn real(path: &Path) -> PathBuf {
    for start in path.ancestors() {
        if let (Ok(existing), Ok(rest)) = (dunce::canonicalize(start), path.strip_prefix(start)) {
            return paths::tidy(&existing.join(rest));
        }
    }
    paths::tidy(path)
}

pub(crate) fn is_file(path: &Path) -> bool {
    kind(path) == Some(FileKind::File)
}
