//! No phases wait for each other.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::{FxHashMap, FxHashSet};

use super::with_related;
use crate::audit::plan::catalogue::DEPENDENCY_CYCLE;
use crate::audit::plan::model::{PhaseId, Plan, Row};
use crate::finding::Finding;
use crate::words;

pub(super) fn cycles(plan: &Plan<'_>) -> Vec<Finding> {
    let graph = graph(plan);
    let finding = |group: Vec<NodeIndex>| {
        let is_cycle = group.len() > 1 || graph.contains_edge(group[0], group[0]);
        let mut members: Vec<usize> = group.into_iter().filter_map(|node| graph[node]).filter(|_| is_cycle).collect();
        members.sort_unstable();
        let rows: Vec<&Row<'_>> = members.into_iter().map(|index| &plan.rows[index]).collect();
        let (first, others) = rows.split_first()?;
        let message = match others {
            [] => format!("{} depends on itself, so it can never start", first.id.subject()),
            _ => format!(
                "Phases {} depend on each other, so none can start",
                words::list(rows.iter().map(|it| it.id.to_string()), 10)
            ),
        };
        let help = "Remove the dependency that points the wrong way, or split the shared work into an earlier phase.";
        let finding = plan
            .phase_finding(&DEPENDENCY_CYCLE, first.at, &first.id, message, help)
            .with_faults(rows.iter().map(|row| row.id.subject()));
        Some(with_related(
            plan,
            finding,
            others.iter().map(|row| (row.at, format!("{} is in the cycle", row.id.subject()))),
        ))
    };
    kosaraju_scc(&graph).into_iter().filter_map(finding).collect()
}

/// A node for each row, and one without a row for the whole of each phase number. Parts keep their own nodes,
/// so that 1b may wait for 2a while 2a waits for 1a.
fn graph(plan: &Plan<'_>) -> DiGraph<Option<usize>, ()> {
    let mut graph = DiGraph::new();
    let mut of_row: FxHashMap<&PhaseId, NodeIndex> = FxHashMap::default();
    let mut of_whole: FxHashMap<&str, NodeIndex> = FxHashMap::default();
    let phases: FxHashSet<&PhaseId> = plan.phases.iter().map(|phase| &phase.id).collect();
    let is_inserted = |id: &PhaseId| phases.contains(id) && phases.contains(&id.parent());
    for (index, row) in plan.rows.iter().enumerate() {
        let node = *of_row.entry(&row.id).or_insert_with(|| graph.add_node(Some(index)));
        if row.id.part.is_empty() || !is_inserted(&row.id) {
            let whole = *of_whole.entry(&row.id.stem).or_insert_with(|| graph.add_node(None));
            graph.add_edge(whole, node, ());
        }
    }
    for row in &plan.rows {
        for item in &row.depends_on {
            for id in &item.known {
                let is_itself = *id == row.id && item.known.len() == 1;
                let are_phases = *id != row.id && phases.contains(id) && phases.contains(&row.id);
                let target = match id.part.is_empty() && !is_itself {
                    true => of_whole.get(&*id.stem),
                    false => of_row.get(id).or_else(|| of_row.get(&id.parent())),
                };
                if let Some(target) = target.filter(|_| id.stem != row.id.stem || is_itself || are_phases) {
                    graph.add_edge(of_row[&row.id], *target, ());
                }
            }
        }
    }
    graph
}
