//! Rules about STATE.md.

use jiff::civil::Date;

use crate::audit::roadmap::catalogue as rule;
use crate::audit::roadmap::dialect::LIFECYCLE;
use crate::audit::roadmap::id::PhaseId;
use crate::audit::roadmap::model::{Position, Project};
use crate::audit::roadmap::phases::Roadmap;
use crate::finding::{Finding, Fix, Location};
use crate::words;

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
    let listed = if entries == 0 { "no live phase".into() } else { entries.to_string() };
    let message =
        format!("the cursor counts {}, but the roadmap lists {listed}", words::count(*total as usize, "phase"));
    let is_sound =
        roadmap.live().all(|it| it.repeats.is_empty()) && super::numbering::gaps(project, roadmap).is_empty();
    let help = match () {
        () if !is_exact => "Set the total to the milestone's phase count or its highest phase number.".into(),
        () if entries == 0 => "Finish the milestone's close with `Phase: 1 of 0 (no active cycle)`.".into(),
        () if !is_sound => "Fix the roadmap's numbering first, then set the total to its count of entries.".into(),
        () => format!("Change the total to {entries}."),
    };
    let fix = replacement(format!("Set the cursor's total to {entries}"), at, entries.to_string());
    let finding = Finding::new(&rule::CURSOR_TOTAL, at.clone(), "Phase", message, help);
    Some(finding.with_fix(fix.filter(|_| is_exact && is_sound && entries > 0)))
}

pub(super) fn range(project: &Project) -> Option<Finding> {
    let position = project.cursor.position.as_ref()?;
    let id = position.phase.id()?;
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
    let help =
        format!("Point it at the phase in hand, or add or renumber phases with {}.", project.dialect.phase_command);
    Some(Finding::new(&rule::CURSOR_RANGE, position.at.clone(), "Phase", message, help))
}

fn wrong_total<'a>(position: &'a Position, roadmap: &Roadmap) -> Option<&'a (u64, Location)> {
    let number = position.phase.id()?.number();
    position.total.as_ref().filter(|(total, _)| !roadmap.totals.allow(*total, number))
}

fn replacement(title: String, at: &Location, text: String) -> Option<Fix> {
    at.text().map(|(source, span)| Fix::edit(title, source, [(span, text)]))
}
