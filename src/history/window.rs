//! Reads a history in which only the recent commits have their changes. Diffs are most of the cost of a log.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use rustc_hash::FxHashMap;

use super::log::{self, Change, Commit};
use crate::git::{Git, GitError};

const OLDEST_FIRST: [&str; 3] = ["--no-merges", "--topo-order", "--reverse"];

/// Hands over every ancestor of `head` but the merges, oldest first. With an `opening`, changes are given only from
/// the first commit that was written or committed on or after that day.
pub(super) fn stream(
    git: &Git,
    head: &str,
    renames: &str,
    opening: Option<Date>,
    mut take: impl FnMut(Commit),
) -> Result<(), GitError> {
    let Some(opening) = opening else {
        return log::stream(git, &[&OLDEST_FIRST[..], &[renames, head, "--"]].concat(), "", take);
    };
    let opening_time = TimeZone::UTC.to_timestamp(opening.into()).map_or(0, |time| time.as_second().max(0));
    let max_age = format!("--max-age={opening_time}");
    let (commits, changes) = std::thread::scope(|scope| {
        let recent = scope.spawn(|| changes_by_hash(git, &["--no-merges", &max_age, renames, head, "--"], ""));
        let commits = log::without_changes(git, &[&OLDEST_FIRST[..], &[head, "--"]].concat());
        (commits, recent.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    let (commits, mut changes) = (commits?, changes?);
    let is_recent = |commit: &Commit| commit.info.time >= opening_time || commit.info.day >= opening;
    let first_recent = commits.iter().position(is_recent).unwrap_or(commits.len());

    // `--max-age` stops at the first backdated commit, so the commits that it missed are asked for by name.
    let hashes = commits[first_recent..].iter().map(|commit| commit.info.hash.as_str());
    let missed: String = hashes.filter(|hash| !changes.contains_key(*hash)).flat_map(|hash| [hash, "\n"]).collect();
    if !missed.is_empty() {
        changes.extend(changes_by_hash(git, &["--no-walk=unsorted", "--stdin", renames], &missed)?);
    }
    for mut commit in commits {
        commit.changes = changes.remove(&commit.info.hash).unwrap_or_default();
        take(commit);
    }
    Ok(())
}

fn changes_by_hash(git: &Git, arguments: &[&str], input: &str) -> Result<FxHashMap<String, Vec<Change>>, GitError> {
    let mut changes = FxHashMap::default();
    log::stream(git, arguments, input, |commit| {
        changes.insert(commit.info.hash.clone(), commit.changes);
    })?;
    Ok(changes)
}
