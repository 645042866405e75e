//! Lets one run at a time rewrite a file.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

/// Holds a lock file beside the file. The system releases it if the process dies.
pub(super) struct Lock {
    path: PathBuf,
    _held: Handle,
}

impl Lock {
    /// Waits for the other runs. The file itself cannot carry the lock, because each write replaces it.
    pub fn beside(file: &Path) -> io::Result<Self> {
        let path = file.with_file_name(".docvitals.lock");
        loop {
            // Opening a link would create a file wherever it leads.
            if path.is_symlink() {
                return Err(io::Error::other(".docvitals.lock is a symbolic link"));
            }
            let opened = File::options().write(true).create(true).truncate(false).open(&path)?;
            opened.lock()?;
            let held = Handle::from_file(opened)?;
            // The run before may have removed the lock file while this one waited for it.
            if Handle::from_path(&path).is_ok_and(|present| present == held) {
                return Ok(Self { path, _held: held });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}
