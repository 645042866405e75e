//! Loads as little of a checkout's history as the vault's notes need. The answers equal those of the whole history.

use std::collections::HashSet;
use std::path::Path;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp};
use rayon::prelude::*;

use crate::audit::Context;
use crate::audit::vault::files::Files;
use crate::history::LoadedHistory;
use crate::tree::paths;

pub(super) fn load(
    repo: &str,
    checkout: &Path,
    files: &Files<'_>,
    coverage_days: u16,
    context: &Context<'_>,
) -> LoadedHistory {
    let (histories, tree) = (&context.cache.histories, context.tree);
    // An editor audits at each keystroke, and going through every note's list would be half of that work.
    if let Some(history) = histories.already_known(checkout, tree) {
        return history;
    }
    let listed = listed_paths(repo, checkout, files);
    // A glob, a folder or a bare name can mean a file that went long ago.
    let is_one_file = |path: &str| {
        let on_disk = checkout.join(path);
        // To git, a symbolic link to a folder is one file.
        let is_folder = tree.is_dir(&on_disk) && tree.real(&on_disk) == tree.locate(&on_disk);
        !path.contains('*') && !is_folder && (path.contains('/') || tree.exists(&on_disk))
    };
    // Many notes list the same file, and each look at one is a system call.
    let different_paths: HashSet<_> = listed.iter().map(|(path, _)| *path).collect();
    if different_paths.into_par_iter().all(is_one_file) {
        let days = listed.iter().filter_map(|(_, day)| *day);
        let opening = days.fold(coverage_opening(tree.now, coverage_days), Date::min);
        let history = histories.since(checkout, tree, opening)?;
        if !history.files.has_lost_a_file() && listed.iter().all(|(path, day)| history.files.knows(path, *day)) {
            return Ok(history);
        }
    }
    histories.of(checkout, tree)
}

/// Each path of this repo that a note lists, with the note's date.
fn listed_paths<'a>(repo: &str, checkout: &Path, files: &'a Files<'_>) -> Vec<(&'a str, Option<Date>)> {
    let mut found = Vec::new();
    for id in files.own_notes() {
        let Some(note) = files.note(id) else { continue };
        let file = files.file(id);
        let is_of_repo = paths::is_within(&file.address, repo);
        for listed in &note.listed {
            let may_be_in_repo = is_of_repo || listed.repo.is_some();
            if may_be_in_repo && file.repo_of(listed, &files.listing().top) == Some(repo) {
                found.push((listed.path_in(checkout), note.dating.day()));
            }
        }
    }
    found
}

fn coverage_opening(now: Timestamp, coverage_days: u16) -> Date {
    let today = TimeZone::UTC.to_datetime(now).date();
    Span::new().try_days(coverage_days).map_or(Date::MIN, |days| today.saturating_sub(days))
}
