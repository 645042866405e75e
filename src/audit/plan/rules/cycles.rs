//! No phases, steps or plans wait for each other.

use super::MOST_RELATED;
use crate::audit::plan::catalogue::DEPENDENCY_CYCLE;
use crate::audit::plan::graph;
use crate::audit::plan::model::Plan;
use crate::finding::{Finding, Location, Part};
use crate::words;

/// One of the things that wait for each other.
pub(in crate::audit::plan) struct Member {
    pub id: String,
    pub location: Location,
}

pub(super) fn cycles(plan: &Plan<'_>) -> Vec<Finding> {
    let nodes = graph::of_phases(plan);
    let mut cycles = Vec::new();
    for cycle in graph::cycles(nodes.iter().map(|node| node.needs.as_slice())) {
        let mut rows: Vec<usize> = cycle.into_iter().filter_map(|node| nodes[node].row).collect();
        rows.sort_unstable();
        rows.dedup();
        cycles.push(rows);
    }
    // One row may stand for several parts, each of which then has the same cycle.
    cycles.sort_unstable();
    cycles.dedup();
    let member = |row: &usize| Member { id: plan.rows[*row].id.to_string(), location: plan.place(plan.rows[*row].at) };
    cycles.iter().map(|rows| cycle_finding("Phase", rows.iter().map(member).collect(), 0)).collect()
}

/// The finding is placed on the member at `reported`. `noun` is what one member is called, such as "Phase".
pub(in crate::audit::plan) fn cycle_finding(noun: &str, mut members: Vec<Member>, reported: usize) -> Finding {
    let ids = words::list(members.iter().map(|member| &member.id), 10);
    let faults: Vec<_> = members.iter().map(|member| format!("{noun} {}", member.id)).collect();
    let Member { id, location } = members.remove(reported);
    let message = match members[..] {
        [] => format!("{noun} {id} depends on itself, so it can never start"),
        _ => format!("{noun}s {ids} depend on each other, so none can start"),
    };
    let help = format!(
        "Remove the dependency that points the wrong way, or split the shared work into an earlier {}.",
        noun.to_lowercase()
    );
    let mut finding = Finding::new(&DEPENDENCY_CYCLE, location, format!("{noun} {id}"), message, help)
        .about(Part::Phase(id))
        .with_faults(faults);
    for other in members.into_iter().take(MOST_RELATED) {
        finding = finding.with_related(other.location, format!("{noun} {} is in the cycle", other.id));
    }
    finding
}
