//! Tells the commits that deserve a note from those that do not, as Spine does.

use crate::history::{Change, Commit, Size};
use crate::text;
use crate::tree::paths;

/// A change to one file is significant from this many lines on.
const LINES: usize = 20;
const ROUTINE_TYPES: [&str; 4] = ["style", "lint", "chore", "docs"];
const LOCKFILE_ENDINGS: [&str; 6] = [".lock", ".lockb", ".lockfile", "-lock.json", "-lock.yaml", ".lock.json"];
const LOCKFILES: [&str; 5] =
    ["go.sum", "go.work.sum", "npm-shrinkwrap.json", "Package.resolved", ".terraform.lock.hcl"];

/// Leaves out lockfiles, pure renames, and the vault's own files if `vault` is its folder in the checkout.
pub(super) fn changes<'a>(commit: &'a Commit, vault: Option<&str>) -> Vec<&'a Change> {
    let is_work = |change: &&Change| {
        let name = paths::split(&change.path).1;
        let is_lockfile = LOCKFILES.contains(&name) || LOCKFILE_ENDINGS.iter().any(|ending| name.ends_with(ending));
        let is_note = vault.is_some_and(|vault| vault == "." || paths::is_within(&change.path, vault));
        !(is_lockfile || is_note || change.is_pure_rename())
    };
    commit.changes.iter().filter(is_work).collect()
}

/// `None` when it turns on a size that a partial clone lacks.
pub(super) fn is_significant(subject: &str, changes: &[&Change]) -> Option<bool> {
    if changes.is_empty() || is_routine(subject) {
        return Some(false);
    }
    let mut words = subject.split(|c: char| !c.is_alphanumeric());
    let is_typo = words.any(|word| ["typo", "typos"].iter().any(|it| it.eq_ignore_ascii_case(word)));
    let has = |size| changes.iter().any(|change| change.size == size);
    if changes.len() > 1 && !is_typo || has(Size::Binary) {
        return Some(true);
    }
    (!has(Size::Unknown)).then(|| changes.iter().map(|change| lines(change)).sum::<usize>() >= LINES)
}

pub(super) fn lines(change: &Change) -> usize {
    if let Size::Lines(lines) = change.size { lines } else { 0 }
}

fn is_routine(subject: &str) -> bool {
    let is_type = |word: &&str| {
        let Some(rest) = text::strip_start(subject, word) else { return false };
        let after_scope = rest.strip_prefix('(').and_then(|rest| rest.split_once(')')).map_or(rest, |(_, rest)| rest);
        after_scope.starts_with([':', '/', '!', ' ', '-'])
    };
    text::strip_start(subject, "merge").is_some() || ROUTINE_TYPES.iter().any(is_type)
}
