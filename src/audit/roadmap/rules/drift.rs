//! Rules about checkboxes that the table, the cursor or the Progress table contradict.

use std::collections::{BTreeMap, BTreeSet};

use crate::audit::roadmap::catalogue as rule;
use crate::audit::roadmap::model::{Project, Row};
use crate::audit::roadmap::phases::{Key, Phase, Roadmap};
use crate::finding::{Finding, Part};
use crate::words::{self, excerpt};

/// An unticked phase behind the cursor is drift if a row calls it done, and otherwise merely skipped.
pub(super) fn statuses_and_skips(project: &Project, roadmap: &Roadmap) -> Vec<Finding> {
    let mut drifting = BTreeMap::<&Key, (&Phase, Vec<&Row>)>::new();
    for row in &project.rows {
        if let Some(phase) = contradicted_phase(project, roadmap, row) {
            drifting.entry(&phase.key).or_insert((phase, Vec::new())).1.push(row);
        }
    }
    let skipped = skipped_phases(project, roadmap).filter(|phase| !drifting.contains_key(&phase.key));
    let skipped = skipped.filter_map(|phase| skip(project, phase));
    drifting.values().map(|(phase, rows)| drift(phase, rows)).chain(skipped).collect()
}

/// The last phase of a row, if all that it names have checkboxes that agree with each other and not with the row.
fn contradicted_phase<'a>(project: &Project, roadmap: &'a Roadmap, row: &Row) -> Option<&'a Phase> {
    let is_done = row.state?.is_done()?;
    let contradicts = |key| roadmap.find(key).is_some_and(|phase| phase.ticked == Some(!is_done));
    let last = roadmap.find(row.phases.last()?)?;
    let is_early = is_done && project.dialect.rows_complete_early && !project.cursor.is_past(&last.key);
    (!is_early && row.phases.iter().all(contradicts)).then_some(last)
}

fn drift(phase: &Phase, rows: &[&Row]) -> Finding {
    let ids = words::list(rows.iter().map(|row| excerpt(&row.id, 40)), 3);
    let verb = if rows.len() == 1 { "is" } else { "are" };
    let (message, help) = match phase.ticked {
        Some(true) => (
            format!("{} is ticked, but {ids} {verb} not complete", phase.key),
            "Mark what was delivered Complete and move the rest to a later phase, or untick the phase.",
        ),
        _ => (
            format!("{} is not ticked, but {ids} {verb} complete", phase.key),
            "Tick the phase if it is finished, or set its rows back to Pending.",
        ),
    };
    let row_state = if phase.ticked == Some(true) { "open" } else { "complete" };
    let mut finding = Finding::new(&rule::STATUS_DRIFT, phase.at.clone(), phase.key.to_string(), message, help)
        .about(phase.key.part())
        .with_faults(rows.iter().map(|row| format!("{} is {row_state}", row.id)));
    for row in rows {
        finding = finding.about(Part::Requirement(row.id.clone()));
        if let Some(at) = &row.status_at {
            finding =
                finding.with_related(at.clone(), format!("{} is {}", excerpt(&row.id, 40), excerpt(&row.status, 40)));
        }
    }
    finding
}

/// A cursor that is itself wrong has skipped nothing.
fn skipped_phases<'a>(project: &'a Project, roadmap: &'a Roadmap) -> impl Iterator<Item = &'a Phase> {
    let cursor = &project.cursor;
    let is_sound = cursor.position.as_ref().and_then(|it| roadmap.find(&it.phase)).is_some_and(|phase| phase.live);
    roadmap.live().filter(move |phase| is_sound && phase.ticked == Some(false) && cursor.is_past(&phase.key))
}

fn skip(project: &Project, phase: &Phase) -> Option<Finding> {
    let position = project.cursor.position.as_ref()?;
    let message = format!("{} is not ticked, but the cursor has moved on to {}", phase.key, position.phase);
    let help = "Tick it if it is finished. If it was put off on purpose, nothing needs to change.";
    let finding = Finding::new(&rule::SKIPPED_PHASE, phase.at.clone(), phase.key.to_string(), message, help)
        .about(phase.key.part());
    Some(finding.with_related(position.at.clone(), "the cursor"))
}

pub(super) fn progress(roadmap: &Roadmap) -> Vec<Finding> {
    let mismatches = roadmap.progress.iter().filter_map(|(key, is_done, at)| {
        let phase = roadmap.find(key).filter(|phase| phase.live && phase.ticked == Some(!is_done))?;
        let (table, checkbox) = if *is_done { ("complete", "not ticked") } else { ("unfinished", "ticked") };
        let message = format!("the Progress table calls {key} {table}, but its entry is {checkbox}");
        let help = "Change whichever of the two is out of date.";
        let finding =
            Finding::new(&rule::PROGRESS_MISMATCH, at.clone(), key.to_string(), message, help).about(key.part());
        Some(finding.with_fault(checkbox).with_related(phase.at.clone(), checkbox))
    });
    mismatches.collect()
}

pub(super) fn unfinished_milestone(project: &Project, roadmap: &Roadmap) -> Option<Finding> {
    let closing = project.cursor.closing.as_ref()?;
    let started: BTreeSet<_> = project.directories.iter().filter_map(|directory| directory.phase.as_ref()).collect();
    // After a close, open phases that name no milestone are the next one's.
    let is_its_own =
        |phase: &Phase| if phase.version.is_some() { phase.version == closing.version } else { !roadmap.has_shipped };
    let is_unstarted = |phase: &Phase| !phase.finished && phase.key.id().is_some_and(|id| !started.contains(id));
    let unstarted: Vec<_> = roadmap.live().filter(|phase| is_its_own(phase) && is_unstarted(phase)).collect();
    let verb = if unstarted.len() == 1 { "has" } else { "have" };
    let names = words::list(unstarted.iter().map(|phase| phase.key.to_string()), 3);
    let message = format!("the milestone is called complete, but {names} {verb} not been started");
    let help = "Correct the status, or move the remaining phases to the next milestone.";
    let finding = Finding::new(&rule::UNFINISHED_MILESTONE, closing.at.clone(), "Status", message, help)
        .with_faults(unstarted.iter().map(|phase| phase.key.to_string()));
    let relate = |finding: Finding, phase: &&Phase| finding.with_related(phase.at.clone(), "open, with no directory");
    (!unstarted.is_empty()).then(|| unstarted.iter().fold(finding, relate))
}
