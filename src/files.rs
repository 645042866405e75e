//! Files as the audits see them, for a front end that has to agree with the library about paths.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use jiff::Timestamp;

pub use crate::tree::checkout::{head_log, repository, worktrees};
pub use crate::tree::paths::is_markdown;
use crate::tree::{self, Step, Tree, disk};

/// The size in bytes above which a file is refused.
pub const SIZE_LIMIT: u64 = tree::MAX_FILE_BYTES;

/// What [`list`] found.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Listing {
    /// The files, and the symbolic links of any kind.
    pub files: Vec<PathBuf>,
    /// The folders, starting with the one that was listed.
    pub folders: Vec<PathBuf>,
    /// False if a limit ended the walk.
    pub is_complete: bool,
}

/// An absolute path with all symbolic links followed, as far as it exists. Reports spell folders so.
pub fn real(path: &Path) -> PathBuf {
    disk::real(path)
}

/// An absolute path with the symbolic links among its folders followed, and its own name kept. Reports spell files so.
pub fn locate(file: &Path) -> PathBuf {
    match (file.parent(), file.file_name()) {
        (Some(folder), Some(name)) => real(folder).join(name),
        _ => real(file),
    }
}

/// What a search of an absolute folder would walk through, up to a number of entries and a length of time.
pub fn list(folder: &Path, most_entries: usize, most_time: Duration) -> Listing {
    let started = Instant::now();
    let mut listing = Listing { files: Vec::new(), folders: vec![folder.to_owned()], is_complete: true };
    Tree::new(folder, Timestamp::now()).walk(folder, |entry| {
        if listing.files.len() + listing.folders.len() >= most_entries || started.elapsed() > most_time {
            listing.is_complete = false;
            return Step::Stop;
        }
        let is_folder = entry.is_dir && !entry.is_symlink;
        if is_folder { &mut listing.folders } else { &mut listing.files }.push(entry.path.clone());
        Step::Continue
    });
    listing
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_listing_stops_at_its_limit_and_says_so() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["a", "b", "c", "node_modules/d"] {
            std::fs::create_dir_all(folder.path().join(name)).unwrap();
        }
        let list = |most_entries| super::list(folder.path(), most_entries, std::time::Duration::MAX);
        assert_eq!((list(3).folders.len(), list(3).is_complete), (3, false));
        assert!(list(4).is_complete);
    }
}
