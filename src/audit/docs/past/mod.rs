//! Proves from history that a thing existed while a document cited it, and finds the commit that removed it.
//!
//! Time is counted in commits. The changes that are not yet committed count as one more commit after the last.

mod cited;
mod names;
mod paths;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeSet;
use std::sync::Arc;

pub(super) use names::NameSearch;
pub(super) use paths::GonePath;

use super::present::{PathsByName, Present};
use crate::audit::Context;
use crate::finding::Removal;
use crate::git::{Blob, BlobReader, Git, GitError};
use crate::history::{History, Timeline, changes};
use crate::tree::{self, MAX_FILE_BYTES, checkout};

pub(super) struct Past<'a> {
    present: &'a Present<'a>,
    history: Arc<History>,
    /// The paths that differ from the last commit.
    uncommitted: BTreeSet<String>,
    blobs: RefCell<BlobReader>,
    by_name: OnceCell<PathsByName>,
    /// Every path that has changed, in byte order.
    sorted_paths: Vec<String>,
    lacked_content: Cell<bool>,
}

impl<'a> Past<'a> {
    pub fn load(present: &'a Present<'a>, context: &Context<'_>) -> Result<Self, GitError> {
        let (root, tree) = (present.root, present.tree);
        if checkout::repository(root).is_none() {
            return Err(GitError("this is not a git checkout, so there is no history to compare with".into()));
        }
        let history = context.cache.histories.of(root, tree)?;
        let git = Git::new(root);
        let mut uncommitted = BTreeSet::new();
        if tree.head(root) == "HEAD" {
            uncommitted.extend(changes::uncommitted(&git)?);
        }
        let buffers = tree.buffers().filter(|buffer| buffer.path().starts_with(root));
        uncommitted.extend(buffers.map(|buffer| tree::paths::relative(buffer.path(), root)));
        let mut sorted_paths: Vec<_> = history.timeline.paths().map(str::to_owned).chain(uncommitted.clone()).collect();
        sorted_paths.sort_unstable();
        sorted_paths.dedup();
        let blobs = RefCell::new(git.blob_reader()?);
        Ok(Self {
            present,
            history,
            uncommitted,
            blobs,
            by_name: OnceCell::new(),
            sorted_paths,
            lacked_content: Cell::new(false),
        })
    }

    /// Why the searches since the last call may have missed something.
    pub fn take_shortfall(&self) -> Option<&'static str> {
        let lacked_content = self.lacked_content.take();
        if self.history.cut_off.is_some() {
            Some(
                "this clone is shallow, so older removals are unknown; run `git fetch --unshallow`, or check out with `fetch-depth: 0`",
            )
        } else if lacked_content {
            Some("this clone lacks the content of some old files, as a partial clone does; use a full clone")
        } else {
            None
        }
    }

    pub fn removal(&self, commit: usize) -> Removal {
        self.timeline().commit(commit).map_or(Removal::Uncommitted, |commit| Removal::Commit(Arc::clone(commit)))
    }

    fn timeline(&self) -> &Timeline {
        &self.history.timeline
    }

    /// The number that stands for the changes that are not yet committed.
    fn work_tree(&self) -> usize {
        self.timeline().commit_count()
    }

    /// Reads a version that history lists.
    fn read(&self, name: &str) -> Option<Vec<u8>> {
        match self.blobs.borrow_mut().read(name, MAX_FILE_BYTES) {
            Ok(Blob::Content(bytes)) => Some(bytes),
            Ok(Blob::TooLarge) => None,
            Ok(Blob::Absent) | Err(_) => {
                self.lacked_content.set(true);
                None
            }
        }
    }

    /// A file as the last commit has it. `None` if the file is new.
    fn read_committed(&self, path: &str) -> Option<Vec<u8>> {
        let name = format!("{}:{path}", self.present.tree.head(self.present.root));
        match self.blobs.borrow_mut().read(&name, MAX_FILE_BYTES) {
            Ok(Blob::Content(bytes)) => Some(bytes),
            _ => None,
        }
    }

    fn has_path_at(&self, commit: &str, path: &str) -> bool {
        matches!(self.blobs.borrow_mut().read(&format!("{commit}:{path}"), 0), Ok(Blob::Content(_) | Blob::TooLarge))
    }
}
