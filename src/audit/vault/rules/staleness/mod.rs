//! Rules about a doc's date, and about what has become of the files that it lists.

mod blind_spots;

use std::cell::LazyCell;

use blind_spots::{BlindSpot, BlindSpots};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{Outcome, title};
use crate::audit::vault::STALENESS;
use crate::audit::vault::catalogue as rule;
use crate::audit::vault::files::FileId;
use crate::audit::vault::fixes::listed_path;
use crate::audit::vault::model::{AuditedNote, Checkout, Role, Vault};
use crate::audit::vault::note::Dating;
use crate::audit::{Extent, Gap};
use crate::cite::{FileStatus, Firmness, ListedFile};
use crate::finding::Finding;
use crate::words;

/// How many files a message names.
const NAMED: usize = 3;

pub(super) fn check(vault: &Vault<'_>, outcome: &mut Outcome) {
    outcome.findings.extend(vault.notes.iter().filter_map(|audited| future_date(vault, audited.id)));
    if let Some(reason) = super::lack_of_history(vault) {
        return outcome.gaps.push(Gap::new(STALENESS, Extent::Whole, reason));
    }
    let mut blind_spots = BlindSpots::default();
    for (findings, spots) in vault.notes.par_iter().filter_map(|audited| of_note(vault, *audited)).collect::<Vec<_>>() {
        outcome.findings.extend(findings);
        blind_spots.add(spots);
    }
    outcome.gaps.extend(blind_spots.reasons(vault).into_iter().map(|it| Gap::new(STALENESS, Extent::Part, it)));
}

/// A day's grace allows for time zones.
fn future_date(vault: &Vault<'_>, id: FileId) -> Option<Finding> {
    let Dating::Dated(day, span) = &vault.files.note(id)?.dating else { return None };
    let today = TimeZone::UTC.to_datetime(vault.limits.now).date();
    if *day <= today.tomorrow().ok()? {
        return None;
    }
    let at = span.as_ref().map_or_else(|| vault.files.head(id), |span| vault.files.at(id, span));
    let message = format!("{} is dated {day}, but today is {today}", title(vault, id));
    let help = "Give the day that it was written: until its date, no commit can make it stale.";
    Some(Finding::new(&rule::FUTURE_DATE, at, vault.files.file(id).title(), message, help))
}

fn of_note<'a>(
    vault: &'a Vault<'_>,
    AuditedNote { id, role }: AuditedNote,
) -> Option<(Vec<Finding>, Vec<BlindSpot<'a>>)> {
    let note = vault.files.note(id).filter(|note| !note.is_retired)?;
    let day = note.dating.day();
    // An undated hub's list only says which files are the feature's.
    if role == Role::Hub && day.is_none() || role != Role::Doc && note.listed.is_empty() {
        return None;
    }
    let mut spots = Vec::from_iter(day.is_none().then_some(BlindSpot::NoDate));
    let statuses: Vec<_> =
        note.listed.iter().map(|entry| (entry, status_of(vault, id, entry, day, &mut spots))).collect();
    if statuses
        .iter()
        .all(|(_, status)| matches!(status, FileStatus::Unparsed | FileStatus::Ambiguous | FileStatus::Ignored))
    {
        spots.push(BlindSpot::NoList);
    }
    let mut findings = Vec::from_iter(day.and_then(|day| stale(vault, id, day, &statuses)));
    findings.extend(missing(vault, id, &statuses));
    let listed = LazyCell::new(|| note.listed.iter().map(|entry| &*entry.path).collect::<FxHashSet<_>>());
    findings.extend(statuses.iter().filter_map(|(entry, status)| match status {
        FileStatus::Present { moved_to: Some(new), surely_moved_from, .. } => {
            // A list that has both paths would have the new one twice.
            renamed(vault, id, entry, new, surely_moved_from.filter(|_| !listed.contains(new)))
        }
        FileStatus::Unparsed => Some(unparsed(vault, id, entry, "is not a path, or not one in the checkout")),
        FileStatus::Ambiguous => Some(unparsed(vault, id, entry, "fits several files")),
        _ => None,
    }));
    Some((findings, spots))
}

/// Whatever keeps the answer from being complete is added to `spots`.
fn status_of<'a>(
    vault: &'a Vault<'_>,
    id: FileId,
    listed: &'a ListedFile,
    day: Option<Date>,
    spots: &mut Vec<BlindSpot<'a>>,
) -> FileStatus<'a> {
    let repo = vault.files.file(id).repo_of(listed, &vault.files.listing().top);
    let Some(Checkout { folder, history: Ok(history), groups, .. }) = repo.and_then(|repo| vault.checkouts.get(repo))
    else {
        spots.extend((listed.firmness != Firmness::Aside).then_some(BlindSpot::NoCheckout(repo)));
        return FileStatus::Unjudged;
    };
    if history.cut_off.zip(day).is_some_and(|(cut_off, day)| day < cut_off.day) {
        spots.push(BlindSpot::CutOff);
    }
    let status = FileStatus::of(listed, day, folder, history, groups, vault.files.tree);
    match status {
        FileStatus::DeletedOrMoved => spots.push(BlindSpot::NoContents),
        FileStatus::InSubmodule => spots.push(BlindSpot::Submodule),
        _ => {}
    }
    status
}

fn stale(vault: &Vault<'_>, id: FileId, day: Date, statuses: &[(&ListedFile, FileStatus<'_>)]) -> Option<Finding> {
    let mut faults = Vec::new();
    let aged = statuses.iter().filter_map(|(entry, status)| match status {
        FileStatus::Present { busiest, commits, moved_to, .. } if *commits >= vault.limits.stale_commits => {
            faults.push(moved_to.as_deref().unwrap_or(&entry.path).to_owned());
            Some((*commits, *busiest, entry))
        }
        _ => None,
    });
    let mut aged: Vec<_> = aged.collect();
    aged.sort_by_key(|(commits, path, _)| (std::cmp::Reverse(*commits), *path));
    aged.dedup_by_key(|(_, path, _)| *path);
    let since = |commits: usize, path: &str| format!("`{path}` has {} since", words::count(commits, "commit"));
    let ((commits, path, entry), others) = aged.split_first()?;
    let more = if others.is_empty() {
        String::new()
    } else {
        format!(", and {} changed too", words::count(others.len(), "other file"))
    };
    let message = format!("{} is dated {day}, and {}{more}", title(vault, id), since(*commits, path));
    let help =
        "Read the doc against those commits, then set `last_updated`, or `obsolete: true` if it no longer applies.";
    let finding =
        Finding::new(&rule::STALE_DOC, vault.files.at(id, &entry.span), vault.files.file(id).title(), message, help)
            .with_faults(faults);
    Some(others.iter().fold(finding, |it, (commits, path, entry)| {
        it.with_related(vault.files.at(id, &entry.span), since(*commits, path))
    }))
}

fn missing(vault: &Vault<'_>, id: FileId, statuses: &[(&ListedFile, FileStatus<'_>)]) -> Option<Finding> {
    let gone = statuses.iter().filter_map(|(entry, status)| match status {
        FileStatus::Deleted(Some(commit)) => Some((entry, format!("deleted on {}", commit.day))),
        FileStatus::Deleted(None) => Some((entry, "deleted".into())),
        FileStatus::NeverKnown => Some((entry, "not in git's history".into())),
        _ => None,
    });
    let gone: Vec<_> = gone.collect();
    let ((first, _), others) = gone.split_first()?;
    let files = words::list(gone.iter().map(|(entry, status)| format!("`{}` ({status})", entry.path)), NAMED);
    let help = if statuses.iter().all(|(_, status)| matches!(status, FileStatus::Deleted(_))) {
        "All of its files are gone. Set `obsolete: true`, or list the files that took their place."
    } else {
        "Correct each path, or take it off the list."
    };
    let (at, message) = (vault.files.at(id, &first.span), format!("{} lists {files}", title(vault, id)));
    let finding = Finding::new(&rule::MISSING_FILE, at, vault.files.file(id).title(), message, help)
        .with_faults(gone.iter().map(|(entry, _)| &*entry.path));
    Some(others.iter().fold(finding, |it, (entry, status)| it.with_related(vault.files.at(id, &entry.span), status)))
}

/// There is a fix only if the whole `old` path is given.
fn renamed(vault: &Vault<'_>, id: FileId, entry: &ListedFile, new: &str, old: Option<&str>) -> Option<Finding> {
    let source = vault.files.source(id);
    if source.is_some_and(|source| listed_path::records_move(source, entry, new)) {
        return None;
    }
    let fix = source.zip(old).and_then(|(source, old)| listed_path::follow_move(source, entry, old, new));
    let (at, message) = (vault.files.at(id, &entry.span), format!("`{}` has been renamed to `{new}`", entry.path));
    Some(Finding::new(&rule::RENAMED_FILE, at, &*entry.path, message, "List the new path.").with_fix(fix))
}

fn unparsed(vault: &Vault<'_>, id: FileId, entry: &ListedFile, fault: &str) -> Finding {
    let message = format!("`{}` {fault}, so it was not checked", words::excerpt(&entry.path, 80));
    let help = "Give each file's path from the repository's root, in backticks.";
    Finding::new(&rule::UNPARSED_FILE_ENTRY, vault.files.at(id, &entry.span), &*entry.path, message, help)
}
