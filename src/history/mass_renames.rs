//! Finds the edited renames of a commit that is too large for git's search.
//!
//! Git compares every deleted file with every added one, and gives up past a limit. Here a file is compared only with
//! those that share its rarer lines, so the time grows with the size of the commit and not with its square.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::log::{Change, Status};
use crate::git::{Blob, BlobReader, Git, GitError};
use crate::tree::MAX_FILE_BYTES;

/// The square of the `-l` option that `git log` is given.
const PAIRS_THAT_GIT_COMPARES: usize = 1000 * 1000;
/// A line that more deleted files have does not tell them apart.
const MOST_HOLDERS: usize = 8;
const CANDIDATES_COMPARED: usize = 4;
/// Git's own threshold, in percent.
const LEAST_SIMILARITY: usize = 50;

/// A file as its lines: the bytes that each different line takes up, by the line's hash.
#[derive(Default)]
struct Lines {
    bytes: FxHashMap<u64, usize>,
    total: usize,
}

/// Joins deletions and additions into renames. It fails if the clone lacks their contents.
pub(super) fn find(git: &Git, commit: &str, changes: &mut Vec<Change>) -> Result<(), GitError> {
    let with_status = |status| {
        let files = changes.iter().enumerate().filter(|(_, change)| change.status == status && !change.is_submodule);
        files.map(|(index, _)| index).collect::<Vec<_>>()
    };
    let (deleted, added) = (with_status(Status::Deleted), with_status(Status::Added));
    if deleted.len().saturating_mul(added.len()) <= PAIRS_THAT_GIT_COMPARES {
        return Ok(());
    }
    let mut reader = git.blob_reader()?;
    let mut old_files = FxHashMap::default();
    let mut holders = FxHashMap::<u64, Vec<usize>>::default();
    for old in deleted {
        let lines = Lines::read(&mut reader, commit, changes[old].before)?;
        lines.bytes.keys().for_each(|line| holders.entry(*line).or_default().push(old));
        old_files.insert(old, lines);
    }
    holders.retain(|_, files| files.len() <= MOST_HOLDERS);

    let mut pairs = Vec::new();
    for new in added {
        let lines = Lines::read(&mut reader, commit, changes[new].after)?;
        for old in lines.candidates(&holders) {
            pairs.push((Reverse(lines.similarity(&old_files[&old])), old, new));
        }
    }
    pairs.sort_unstable();
    let mut renamed = FxHashSet::default();
    for (Reverse(similarity), old, new) in pairs {
        if similarity >= LEAST_SIMILARITY && changes[new].status == Status::Added && renamed.insert(old) {
            changes[new].status = Status::Renamed { from: changes[old].path.clone() };
            changes[new].before = changes[old].before;
            changes[new].similarity = similarity as u8;
        }
    }
    let kept = std::mem::take(changes).into_iter().enumerate().filter(|(index, _)| !renamed.contains(index));
    changes.extend(kept.map(|(_, change)| change));
    Ok(())
}

impl Lines {
    fn read(reader: &mut BlobReader, commit: &str, content: super::log::Blob) -> Result<Self, GitError> {
        let bytes = match reader.read(&format!("{content:016x}"), MAX_FILE_BYTES)? {
            Blob::Content(bytes) => bytes,
            Blob::TooLarge => return Ok(Self::default()),
            Blob::Absent => return Err(GitError(format!("this clone lacks the files of commit {commit}"))),
        };
        let mut lines = Self::default();
        for line in bytes.split(|byte| *byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty()) {
            *lines.bytes.entry(FxBuildHasher.hash_one(line)).or_default() += line.len();
            lines.total += line.len();
        }
        Ok(lines)
    }

    /// The deleted files that share the most with this one, counting rare lines only.
    fn candidates(&self, holders: &FxHashMap<u64, Vec<usize>>) -> impl Iterator<Item = usize> + use<> {
        let mut shared = FxHashMap::<usize, usize>::default();
        for (line, bytes) in &self.bytes {
            for old in holders.get(line).into_iter().flatten() {
                *shared.entry(*old).or_default() += bytes;
            }
        }
        let mut ranked: Vec<_> = shared.into_iter().collect();
        ranked.sort_unstable_by_key(|(old, bytes)| (Reverse(*bytes), *old));
        ranked.into_iter().take(CANDIDATES_COMPARED).map(|(old, _)| old)
    }

    /// The share of the larger file that both have, in percent.
    fn similarity(&self, other: &Self) -> usize {
        let shared = self.bytes.iter().filter_map(|(line, bytes)| Some(*bytes.min(other.bytes.get(line)?)));
        shared.sum::<usize>() * 100 / self.total.max(other.total).max(1)
    }
}
