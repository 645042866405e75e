//! One session's folder. Hooks run side by side, so every change to it is a single atomic step.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 60 * 60);
const DIGEST_LENGTH: usize = 32;

#[derive(Clone)]
pub struct Store {
    folder: PathBuf,
}

impl Store {
    /// Nothing is created until something is kept.
    pub fn of(session_id: &str) -> io::Result<Self> {
        let plugin = std::env::var_os("CLAUDE_PLUGIN_DATA").map(PathBuf::from).filter(|path| path.is_absolute());
        let base = plugin.or_else(crate::dirs::cache).ok_or_else(|| io::Error::other("there is no cache folder"))?;
        Ok(Self { folder: base.join("sessions").join(digest(session_id)) })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// True for exactly one caller in the session, and for none if that cannot be remembered.
    pub fn claim(&self, kind: &str, key: &str) -> bool {
        fs::create_dir_all(&self.folder).and_then(|()| File::create_new(self.mark(kind, key))).is_ok()
    }

    pub fn is_claimed(&self, kind: &str, key: &str) -> bool {
        self.mark(kind, key).exists()
    }

    pub fn create(&self, name: &str, contents: &[u8]) -> io::Result<()> {
        Ok(self.draft(contents)?.persist_noclobber(self.path(name)).map(drop)?)
    }

    pub fn replace(&self, name: &str, contents: &[u8]) -> io::Result<()> {
        Ok(self.draft(contents)?.persist(self.path(name)).map(drop)?)
    }

    pub fn append(&self, name: &str, contents: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        File::options().create(true).append(true).open(self.path(name))?.write_all(contents)
    }

    pub fn forget_old_sessions(&self) {
        let sessions = self.folder.parent().and_then(|sessions| fs::read_dir(sessions).ok());
        for folder in sessions.into_iter().flatten().flatten().map(|entry| entry.path()) {
            if folder != self.folder && is_old_session(&folder) {
                _ = fs::remove_dir_all(folder);
            }
        }
    }

    fn mark(&self, kind: &str, key: &str) -> PathBuf {
        self.path(&format!("{kind}-{}", digest(key)))
    }

    fn draft(&self, contents: &[u8]) -> io::Result<NamedTempFile> {
        fs::create_dir_all(&self.folder)?;
        let mut draft = NamedTempFile::new_in(&self.folder)?;
        draft.write_all(contents).map(|()| draft)
    }
}

/// A file name for text that cannot be trusted as one.
fn digest(text: &str) -> String {
    Sha256::digest(text).iter().take(DIGEST_LENGTH / 2).map(|byte| format!("{byte:02x}")).collect()
}

fn is_old_session(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
    let age = fs::symlink_metadata(folder).and_then(|it| it.modified()).ok().and_then(|time| time.elapsed().ok());
    name.len() == DIGEST_LENGTH && name.iter().all(u8::is_ascii_hexdigit) && age.is_some_and(|age| age > KEPT_FOR)
}
