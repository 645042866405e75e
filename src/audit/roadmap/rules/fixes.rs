//! The edits that evidence proves. Each fix changes one file, and its title names the evidence.

use std::collections::BTreeMap;

use crate::audit::roadmap::evidence::{Evidence, RequirementId, Verification};
use crate::audit::roadmap::model::{Project, Row};
use crate::audit::roadmap::phases::{Phase, Roadmap};
use crate::finding::{Fix, Location};
use crate::words;

/// The verification that proves a row complete, by listing each of its requirements as satisfied.
pub(super) fn proof_of<'a>(project: &'a Project, roadmap: &Roadmap, row: &Row) -> Option<&'a Verification> {
    passed_for(project, roadmap, row).filter(|verification| row.ids().all(|id| verification.satisfies(&id)))
}

/// The verification of the row's last phase, if every phase of the row has passed.
pub(super) fn passed_for<'a>(project: &'a Project, roadmap: &Roadmap, row: &Row) -> Option<&'a Verification> {
    let mut last = None;
    for key in &row.phases {
        last = Some(project.evidence.get(&roadmap.find(key)?.key).and_then(Evidence::passed)?);
    }
    last
}

/// Marks the open rows complete, and ticks the boxes of the requirements that then have no open row.
pub(super) fn complete_rows(project: &Project, rows: &[&Row], proof: &Verification) -> Option<Fix> {
    let rows: Vec<_> = rows.iter().filter(|row| row.completed.is_some()).collect();
    let mut edits = Vec::new();
    let mut rows_closed = BTreeMap::<RequirementId, usize>::new();
    for row in &rows {
        edits.extend(row.status_at.clone().zip(row.completed.clone()));
        for id in row.ids() {
            *rows_closed.entry(id).or_default() += 1;
        }
    }
    for (id, closed) in &rows_closed {
        if project.definitions.open_rows.get(id) == Some(closed) {
            edits.extend(project.checkboxes_of(id).iter().filter_map(|checkbox| tick(&checkbox.at)));
        }
    }
    let ids = words::list(rows.iter().map(|row| words::excerpt(&row.id, 40)), 3);
    of(format!("Mark {ids} complete, as {} shows", proof.name), edits)
}

/// Ticks the phase, and keeps its Status line and its row in a table of phases in step.
pub(super) fn complete_phase(phase: &Phase, proof: &Verification) -> Option<Fix> {
    let mut edits = Vec::new();
    if phase.ticked.is_some() {
        edits.push(tick(&phase.at)?);
    }
    for status in phase.details.stated.iter().filter(|status| !status.is_done) {
        edits.push((status.at.clone(), status.completed.clone()?));
    }
    of(format!("Mark {} complete, as {} shows", phase.key, proof.name), edits)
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
