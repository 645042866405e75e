//! The change that made a line of a document false.

use std::sync::Arc;

use crate::history::CommitInfo;

#[derive(Debug, Clone)]
pub(crate) enum Removal {
    Commit(Arc<CommitInfo>),
    /// The change is only in the work tree.
    Uncommitted,
}

/// The proof that a finding carries.
#[derive(Debug, Clone)]
pub(crate) struct Cause {
    pub removal: Removal,
    /// The finding's message without the commit, for a report that names the commit once.
    pub event: String,
}

impl Removal {
    pub fn commit(&self) -> Option<&CommitInfo> {
        match self {
            Self::Commit(commit) => Some(commit),
            Self::Uncommitted => None,
        }
    }
}
