//! Rules about the rows of the traceability table.

use super::is_accounted_for;
use crate::audit::roadmap::catalogue as rule;
use crate::audit::roadmap::model::{Project, Row, State};
use crate::audit::roadmap::phases::{Key, Roadmap};
use crate::finding::Finding;
use crate::words::excerpt;

pub(super) fn statuses(project: &Project) -> Vec<Finding> {
    let dialect = project.dialect;
    let parking_is_unknown = project.strict && !dialect.parks_under_strict;
    let is_unknown = |row: &&Row| row.state.is_none_or(|state| state == State::Parked && parking_is_unknown);
    let unknown = |row: &Row| {
        let found = if row.status.is_empty() {
            "no status".into()
        } else {
            format!("the status `{}`", excerpt(&row.status, 50))
        };
        let message = format!("{} has {found}; expected {}", excerpt(&row.id, 60), dialect.usual_statuses);
        Some(Finding::new(&rule::REQUIREMENT_STATUS, row.status_at.clone()?, &row.id, message, dialect.status_help))
    };
    project.rows.iter().filter(is_unknown).filter_map(unknown).collect()
}

pub(super) fn phases(project: &Project, roadmap: &Roadmap) -> Vec<Finding> {
    // A new milestone commits its requirements before the roadmap that gives them phases.
    let awaits_roadmap = project.dialect.numbering_continues && (roadmap.is_empty() || roadmap.is_between_milestones());
    let misplaced = |row: &Row| {
        let unknown: Vec<_> = row.phases.iter().filter(|key| !is_accounted_for(project, roadmap, key)).collect();
        let first = unknown.first()?;
        let id = excerpt(&row.id, 60);
        let message = match first {
            Key::Number(_) if awaits_roadmap && row.state != Some(State::Done) => return None,
            Key::Number(number) => format!("{id} belongs to phase {number}, but {}", roadmap.outline()),
            Key::Name(name) if name.is_empty() => format!("{id} has an empty Phase cell"),
            Key::Name(name) => {
                format!("{id} has `{}` for its phase, which names none in the roadmap", excerpt(name, 50))
            }
        };
        let help =
            "Name a roadmap phase, as `Phase N`. If it has shipped, move the row out; if it waits, mark it Deferred.";
        Some(
            Finding::new(&rule::REQUIREMENT_PHASE, row.phases_at.clone(), &row.id, message, help)
                .with_faults(unknown.iter().map(|key| key.to_string())),
        )
    };
    needing_a_phase(project).filter_map(misplaced).collect()
}

pub(super) fn unassigned(project: &Project) -> Vec<Finding> {
    let finding = |row: &Row| {
        let message = format!("{} is assigned to no phase", excerpt(&row.id, 60));
        let help = "Name the phase that delivers it, or mark it Deferred.";
        Finding::new(&rule::UNASSIGNED_REQUIREMENT, row.phases_at.clone(), &row.id, message, help)
    };
    needing_a_phase(project).filter(|row| row.unassigned).map(finding).collect()
}

fn needing_a_phase(project: &Project) -> impl Iterator<Item = &Row> {
    project.rows.iter().filter(|row| row.state != Some(State::Parked))
}
