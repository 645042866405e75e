//! Rules about STATE.md.

use std::collections::BTreeSet;

use jiff::civil::Date;

use crate::audit::roadmap::catalogue as rule;
use crate::audit::roadmap::dialect::LIFECYCLE;
use crate::audit::roadmap::id::PhaseId;
use crate::audit::roadmap::model::{Position, Project};
use crate::audit::roadmap::phases::{Key, Phase, Roadmap};
use crate::finding::{Finding, Fix, Location};
use crate::{text, words};

/// What a program prints for a value that it does not have.
const NO_VALUE: [&str; 3] = ["null", "undefined", "NaN"];
const IN_FLIGHT: [&str; 3] = ["context gathered", "planned", "executed"];

pub(super) fn status(project: &Project) -> Option<Finding> {
    let (status, at) = project.cursor.status.as_ref()?;
    let (message, help) = if !LIFECYCLE.contains(&status.as_str()) {
        let guess =
            words::nearest(status, LIFECYCLE).map(|near| format!("Did you mean `{near}`? ")).unwrap_or_default();
        let message = format!("the status `{}` is not a lifecycle value", words::excerpt(status, 50));
        (message, format!("{guess}Use one of: {}.", LIFECYCLE.join(", ")))
    } else if IN_FLIGHT.contains(&status.as_str()) && project.roadmap.as_ref().is_some_and(Roadmap::is_empty) {
        let help = "Finish the milestone's close with `Status: ready to plan`, or add the phase with /cad-phase.";
        (format!("the status `{status}` means work in flight, but the roadmap lists no phase"), help.into())
    } else {
        return None;
    };
    Some(Finding::new(&rule::CURSOR_STATUS, at.clone(), "Status", message, help))
}

pub(super) fn stale(project: &Project) -> Option<Finding> {
    let (updated, at) = project.cursor.updated.as_ref()?;
    let committed = project.cursor.committed.filter(|committed| is_stale(*updated, *committed))?;
    // The fix will itself be committed, so the day of the last commit would be stale again at once.
    let day = project.today.max(committed);
    let message = format!("`Updated` says {updated}, but STATE.md was last committed on {committed}");
    let finding = Finding::new(&rule::CURSOR_STALE, at.clone(), "Updated", message, format!("Set it to {day}."));
    Some(finding.with_fix(replacement(format!("Set `Updated` to {day}"), at, day.to_string())))
}

/// A day's grace covers time zones.
pub(in crate::audit::roadmap) fn is_stale(updated: Date, committed: Date) -> bool {
    updated.tomorrow().is_ok_and(|next_day| committed > next_day)
}

pub(super) fn total(project: &Project, roadmap: &Roadmap) -> Option<Finding> {
    let is_exact = project.dialect.total_is_exact;
    // Where the total may count phases that a close has dropped, a blank roadmap cannot contradict it.
    let (total, at) =
        wrong_total(project.cursor.position.as_ref()?, roadmap).filter(|_| is_exact || !roadmap.is_blank())?;
    let entries = roadmap.totals.entries;
    let cursor = project.cursor.number()?;
    let meant = if is_exact { BTreeSet::from([entries]) } else { roadmap.totals.meant_by(*total, cursor.number()) };
    let only = meant.first().copied().filter(|_| meant.len() == 1);
    let highest = roadmap.live().filter_map(|phase| phase.key.id()).map(PhaseId::number).max();
    let listed = match highest {
        _ if entries == 0 => "lists no live phase".into(),
        Some(highest) if !meant.contains(&entries) => format!("runs to phase {highest}"),
        _ => format!("lists {entries}"),
    };
    let message = format!("the cursor counts {}, but the roadmap {listed}", words::count(*total as usize, "phase"));
    let is_sound =
        roadmap.live().all(|it| it.repeats.is_empty()) && super::numbering::gaps(project, roadmap).is_empty();
    let is_on_roadmap = is_exact || roadmap.find(&Key::Number(cursor.clone())).is_some_and(|phase| phase.live);
    let correct = only.filter(|_| is_sound && entries > 0 && is_on_roadmap);
    let help = match correct {
        Some(correct) => format!("Change the total to {correct}."),
        None if !is_exact => "Set the total to the milestone's phase count or its highest phase number.".into(),
        None if entries == 0 => "Finish the milestone's close with `Phase: 1 of 0 (no active cycle)`.".into(),
        None => "Fix the roadmap's numbering first, then set the total to its count of entries.".into(),
    };
    let source = if is_exact { "" } else { ", as ROADMAP.md shows" };
    let fix = correct
        .and_then(|total| replacement(format!("Set the cursor's total to {total}{source}"), at, total.to_string()));
    Some(Finding::new(&rule::CURSOR_TOTAL, at.clone(), "Phase", message, help).with_fix(fix))
}

pub(super) fn behind(project: &Project, roadmap: &Roadmap) -> Option<Finding> {
    let position = project.cursor.position.as_ref().filter(|_| project.dialect.cursor_follows_work)?;
    let current = roadmap.find(&position.phase).filter(|phase| phase.live && project.is_done(phase))?;
    // An inserted phase is often run after the phases that follow it.
    let id = current.key.id().filter(|id| id.depth() == 0)?;
    let is_later = |phase: &&Phase| phase.key.id().is_some_and(|other| other > id);
    let later = roadmap.live().filter(is_later).filter(|phase| project.is_done(phase)).last()?;
    let message = format!("the cursor is on {}, but that is done and so is {}", current.key, later.key);
    let evidence =
        project.verified(later).map(|proof| format!("{} passed, so the cursor is out of date. ", proof.name));
    let help = format!("{}Point it at the phase in hand.", evidence.unwrap_or_default());
    let finding = Finding::new(&rule::CURSOR_BEHIND, position.at.clone(), "Phase", message, help);
    Some(finding.with_related(later.at.clone(), "done").about(current.key.part()))
}

pub(super) fn range(project: &Project) -> Option<Finding> {
    let position = project.cursor.position.as_ref()?;
    let help =
        format!("Point it at the phase in hand, or add or renumber phases with {}.", project.dialect.phase_command);
    let id = match &position.phase {
        Key::Name(name) if text::is_one_of(name.split(' ').next()?, &NO_VALUE) => {
            let message =
                format!("the cursor is on `{}`, which a tool wrote in place of a phase", words::excerpt(name, 40));
            return Some(Finding::new(
                &rule::CURSOR_RANGE,
                position.at.clone(),
                "Phase",
                message,
                "Point it at the phase in hand.",
            ));
        }
        Key::Name(_) => return None,
        // Phase 0 says that the first phase has not begun.
        Key::Number(id) if project.dialect.numbering_continues && *id == PhaseId::whole(0) => return None,
        Key::Number(id) => id,
    };
    let total = position.total.as_ref().map(|(total, _)| *total);
    let exceeds = |total: u64| project.dialect.total_is_exact && *id > PhaseId::whole(total);
    let exceeded = total.filter(|total| exceeds(*total) && (*total > 0 || project.strict));
    let above_total = |total| format!("the cursor is on phase {id} of {total}, which is past the end");
    let message = match &project.roadmap {
        None => above_total(exceeded?),
        Some(roadmap) if roadmap.is_empty() && wrong_total(position, roadmap).is_some() => return None,
        Some(roadmap) if roadmap.is_blank() => above_total(exceeded?),

        Some(roadmap) if !roadmap.knows(&position.phase) => {
            format!("the cursor is on phase {id}, but {}", roadmap.outline())
        }
        Some(roadmap) => above_total(total.filter(|total| exceeds(*total) && exceeds(roadmap.totals.entries))?),
    };
    Some(Finding::new(&rule::CURSOR_RANGE, position.at.clone(), "Phase", message, help))
}

fn wrong_total<'a>(position: &'a Position, roadmap: &Roadmap) -> Option<&'a (u64, Location)> {
    let number = position.phase.id()?.number();
    position.total.as_ref().filter(|(total, _)| !roadmap.totals.allow(*total, number))
}

fn replacement(title: String, at: &Location, text: String) -> Option<Fix> {
    at.text().map(|(source, span)| Fix::edit(title, source, [(span, text)]))
}
