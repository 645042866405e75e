//! The sequencing table sizes every phase, and names no other.

use rustc_hash::FxHashSet;

use super::with_related;
use crate::audit::plan::catalogue::{SEQUENCING_MISMATCH, UNSIZED_PHASE};
use crate::audit::plan::model::{Phase, PhaseId, Plan, Related, Row};
use crate::audit::plan::template::Holds;
use crate::finding::Finding;
use crate::words;

pub(super) fn unsized_phases(plan: &Plan<'_>) -> Vec<Finding> {
    let finding = |phase: &Phase<'_>| {
        let row = &plan.rows[phase.row?];
        let subject = phase.id.subject();
        let (found, help) = match row.size_cell {
            None => ("no size, as the table has no Size column".into(), "Add a Size column to the table."),
            Some("") => ("no size".into(), "Write the size in the row's Size cell."),
            Some(cell) => {
                (format!("the size \"{}\"", words::excerpt(cell, 30)), "Write S, M, L or XL in the row's Size cell.")
            }
        };
        let message = format!("{subject} has {found}; expected S, M, L or XL");
        Some(plan.phase_finding(&UNSIZED_PHASE, row.at, &phase.id, message, help))
    };
    plan.phases.iter().filter(|phase| phase.size.is_none()).filter_map(finding).collect()
}

pub(super) fn mismatches(plan: &Plan<'_>) -> Vec<Finding> {
    // With no phases every row would be a mismatch, and that cause has its own finding.
    let table = plan.section(|holds| holds == Holds::Sequencing).filter(|_| !plan.phases.is_empty());
    let Some((heading, section)) = table else { return Vec::new() };
    if plan.rows.is_empty() {
        let name = &section.spec.name;
        let message = format!("{name} has no table row that names a phase; expected one for each");
        let help =
            "Write a table of Phase, Size, Depends on and Parallel with, and start each row with its phase's number.";
        let phases = plan.phases.iter().map(|phase| (phase.at, format!("{} has no row", phase.id.subject())));
        return vec![with_related(
            plan.source,
            Finding::new(&SEQUENCING_MISMATCH, plan.place(heading), name, message, help)
                .with_faults(plan.phases.iter().map(|phase| phase.id.subject())),
            phases,
        )];
    }
    let defined = words::list(plan.phases.iter().map(|phase| phase.id.to_string()), 10);
    let without_row = plan.phases.iter().filter(|phase| phase.row.is_none()).map(|phase| {
        let subject = phase.id.subject();
        let message = format!("{subject} has no row in the sequencing table");
        let help = format!("Add a row such as `| {} | M | — | — |`, with its real size and dependencies.", phase.id);
        plan.phase_finding(&SEQUENCING_MISMATCH, phase.at, &phase.id, message, help)
            .with_fault("no row")
            .with_related(plan.place(heading), "the table is here")
    });
    if !plan.unread_phases.is_empty() {
        return without_row.collect();
    }
    let mut strays: Vec<&Row<'_>> = plan.rows.iter().filter(|row| !row.is_known).collect();
    let reported: FxHashSet<&PhaseId> = strays.iter().map(|row| &row.id).collect();
    strays.dedup_by_key(|row| row.at.as_ptr());
    let without_phase = strays.iter().map(|row| {
        let subject = row.id.subject();
        let message = format!("the sequencing table has a row for {subject}, but the plan defines only {defined}");
        let help = format!("Correct the row's number, delete the row, or write {subject}.");
        plan.phase_finding(&SEQUENCING_MISMATCH, row.at, &row.id, message, help).with_fault("no phase")
    });
    let unknown = |row: &Row<'_>, verb: &str, item: &Related<'_>| {
        let unknown: Vec<_> = item.unknown.iter().filter(|id| !reported.contains(id)).map(PhaseId::subject).collect();
        let subject = row.id.subject();
        let message = format!("{subject} {verb} {}, but the plan defines only {defined}", words::list(&unknown, 3));
        let help = "Name one of the plan's phases. Put a mention of anything else in parentheses.";
        let faults = unknown.iter().map(|phase| format!("{verb} {phase}"));
        (!unknown.is_empty())
            .then(|| plan.phase_finding(&SEQUENCING_MISMATCH, item.cell, &row.id, message, help).with_faults(faults))
    };
    let in_cells = plan.rows.iter().flat_map(|row| {
        let earlier = row.depends_on.iter().filter_map(move |item| unknown(row, "depends on", item));
        earlier.chain(row.parallel_with.iter().filter_map(move |item| unknown(row, "is parallel with", item)))
    });
    without_row.chain(without_phase).chain(in_cells).collect()
}
