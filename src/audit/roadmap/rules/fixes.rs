//! The edits that evidence proves. Each fix changes one file, and its title names the evidence.

use crate::audit::roadmap::evidence::{Evidence, Verification};
use crate::audit::roadmap::model::{Project, Row};
use crate::audit::roadmap::phases::{Phase, Roadmap};
use crate::finding::{Fix, Location};
use crate::words;

/// The verification that proves a row complete. Every phase of the row must have passed, and the last must list it.
pub(super) fn proof_of<'a>(project: &'a Project, roadmap: &Roadmap, row: &Row) -> Option<&'a Verification> {
    let mut last = None;
    for key in &row.phases {
        last = Some(project.evidence.get(&roadmap.find(key)?.key).and_then(Evidence::passed)?);
    }
    last.filter(|verification| verification.satisfies(&row.id))
}

/// Marks the rows complete and ticks their requirements' boxes.
pub(super) fn complete_rows(project: &Project, rows: &[&Row], proof: &Verification) -> Option<Fix> {
    let mut edits = Vec::new();
    for row in rows {
        edits.extend(row.status_at.clone().zip(row.completed.clone()));
        // A requirement that is split over several rows is done only when all of them are.
        let mut parts = project.rows.iter().filter(|other| other.id == row.id);
        if parts.all(|part| part.completed.is_none() || rows.iter().any(|row| std::ptr::eq(*row, part))) {
            let open = project.checkboxes_of(row).iter().filter(|checkbox| !checkbox.ticked);
            edits.extend(open.filter_map(|checkbox| tick(&checkbox.at)));
        }
    }
    let ids = words::list(rows.iter().map(|row| words::excerpt(&row.id, 40)), 3);
    of(format!("Mark {ids} complete, as {} shows", proof.name), edits)
}

/// Ticks the phase, and keeps its row in the Progress table in step.
pub(super) fn tick_phase(roadmap: &Roadmap, phase: &Phase, proof: &Verification) -> Option<Fix> {
    let mut edits = vec![tick(&phase.at)?];
    let status = roadmap.progress.get(&phase.key).and_then(|row| row.status.as_ref());
    edits.extend(status.filter(|status| !status.is_done).map(|status| (status.at.clone(), status.completed.clone())));
    of(format!("Tick {}, as {} shows", phase.key, proof.name), edits)
}

/// The edit that ticks the open checkbox of the list item at this place.
pub(super) fn tick(item: &Location) -> Option<(Location, String)> {
    let (source, span) = item.text()?;
    let (_, inside) = source.text()[span].split_once('[')?;
    let (mark, _) = inside.split_once(']').filter(|(mark, _)| mark.trim().is_empty())?;
    Some((Location::of(source, mark), "x".into()))
}

/// The places must all be in one file. `None` if there are no edits.
pub(super) fn of(title: String, edits: Vec<(Location, String)>) -> Option<Fix> {
    let (source, _) = edits.first()?.0.text()?;
    let mut spans: Vec<_> = edits.iter().filter_map(|(at, text)| Some((at.text()?.1, text.clone()))).collect();
    spans.sort_by_key(|(span, _)| span.start);
    spans.dedup();
    Some(Fix::edit(title, source, spans))
}
