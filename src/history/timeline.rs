//! What each commit did to each path, so that any version of a file can be found without another pass.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::log::{Blob, Commit, CommitInfo, Status};

/// Commits are numbered from 0, oldest first. A commit always comes after its ancestors.
#[derive(Debug, Default)]
pub(crate) struct Timeline {
    /// Each commit, with the paths that it changed.
    commits: Vec<(Arc<CommitInfo>, Vec<Arc<str>>)>,
    changes: FxHashMap<Arc<str>, Vec<PathChange>>,
}

/// What one commit did to one path. A rename is two changes: one path ends, and another begins.
#[derive(Debug)]
pub(crate) struct PathChange {
    pub commit: usize,
    /// `None` if the path did not exist.
    pub before: Option<Content>,
    /// `None` if the commit removed the path.
    pub after: Option<Content>,
    /// For a rename, the path at its other end.
    pub other_name: Option<Arc<str>>,
}

/// One version of a file, known by the start of its hash.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Content(Blob);

impl Content {
    /// The hashes of no bytes at all, in SHA-1 and in SHA-256.
    const EMPTY: [Blob; 2] = [0xe69d_e29b_b2d1_d643, 0x473a_0f4c_3be8_a936];

    fn new(blob: Blob) -> Option<Self> {
        (blob != 0).then_some(Self(blob))
    }

    /// The name by which git reads it.
    pub fn name(self) -> String {
        format!("{:016x}", self.0)
    }

    pub fn is_empty(self) -> bool {
        Self::EMPTY.contains(&self.0)
    }
}

impl Timeline {
    pub(super) fn record(&mut self, commit: &Commit) {
        let number = self.commits.len();
        let mut touched = Vec::with_capacity(commit.changes.len());
        for change in &commit.changes {
            let (mut before, after) = (Content::new(change.before), Content::new(change.after));
            let mut other_name = None;
            if let Status::Renamed { from, .. } = &change.status {
                let new_name = Some(change.path.as_str().into());
                let ending = PathChange { commit: number, before: before.take(), after: None, other_name: new_name };
                other_name = Some(self.add(from, ending));
                touched.extend(other_name.clone());
            }
            touched.push(self.add(&change.path, PathChange { commit: number, before, after, other_name }));
        }
        self.commits.push((Arc::clone(&commit.info), touched));
    }

    pub fn commit_count(&self) -> usize {
        self.commits.len()
    }

    pub fn commit(&self, number: usize) -> Option<&Arc<CommitInfo>> {
        self.commits.get(number).map(|(commit, _)| commit)
    }

    /// Every path that a commit has changed, in no order.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.changes.keys().map(|path| &**path)
    }

    /// Oldest first.
    pub fn changes_to(&self, path: &str) -> &[PathChange] {
        self.changes.get(path).map_or(&[], Vec::as_slice)
    }

    /// What one commit did, path by path.
    pub fn changes_in(&self, number: usize) -> impl Iterator<Item = (&str, &PathChange)> {
        let touched = self.commits.get(number).into_iter().flat_map(|(_, paths)| paths);
        touched.filter_map(move |path| {
            let changes = self.changes_to(path);
            Some((&**path, changes.get(changes.partition_point(|change| change.commit < number))?))
        })
    }

    fn add(&mut self, path: &str, change: PathChange) -> Arc<str> {
        let path = self.changes.get_key_value(path).map_or_else(|| path.into(), |(known, _)| Arc::clone(known));
        self.changes.entry(Arc::clone(&path)).or_default().push(change);
        path
    }
}
