//! Writes a file so that a full disk or a kill leaves it whole, old or new.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

/// Replaces or creates the file. A symbolic link at `path` is itself replaced, so pass the real path to keep one.
pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file);
    // The rename needs only a writable folder, and would override the owner's wish.
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    staged(path, bytes, old.as_ref())?.persist(path).map(drop).map_err(|error| error.error)
}

/// Creates the file, unless something has taken its name.
pub(super) fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    staged(path, bytes, None)?.persist_noclobber(path).map(drop).map_err(|error| error.error)
}

fn staged(path: &Path, bytes: &[u8], like: Option<&fs::Metadata>) -> io::Result<NamedTempFile> {
    let mut builder = Builder::new();
    builder.prefix(".docvitals-").suffix(".tmp");
    // A temporary file is private by default; a new document gets what the umask allows.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file = builder.tempfile_in(path.parent().unwrap_or(path))?;
    if let Some(old) = like {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away; anyone else keeps at most its group.
            _ = fchown(file.as_file(), Some(old.uid()), Some(old.gid()))
                .or_else(|_| fchown(file.as_file(), None, Some(old.gid())));
        }
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}
