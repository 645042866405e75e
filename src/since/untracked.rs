//! The files that a commit would not hold.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::git::Git;
use crate::tree::checkout;
use crate::{Error, ErrorKind};

/// The files and folders of one checkout that were never added to git, whether or not git ignores them.
#[derive(Debug, Default)]
pub(crate) struct Untracked(BTreeSet<PathBuf>);

impl Untracked {
    pub fn around(folder: &Path) -> Result<Self, Error> {
        let failure =
            |cause: String| Error::new(ErrorKind::Git, cause, "Run in a git checkout, or without --tracked-only.");
        let root = checkout::repository(folder).ok_or_else(|| failure("this is not a git checkout".into()))?;
        let listing = Git::output(&mut Git::new(root).command(&["ls-files", "-z", "--others", "--directory"]));
        Ok(Self(
            listing.map_err(|error| failure(error.0))?.split_terminator('\0').map(|path| root.join(path)).collect(),
        ))
    }

    pub fn holds(&self, path: &Path) -> bool {
        !self.0.is_empty() && path.ancestors().any(|start| self.0.contains(start))
    }
}
