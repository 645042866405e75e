//! The one graph of what waits for what. The rules look for its cycles, and the picture draws it.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, Reversed, Walker};
use rustc_hash::{FxHashMap, FxHashSet};

use super::model::{Everything, PhaseId, Plan};

/// A phase, or a part of one that has a row of its own in the sequencing table.
pub(super) struct Node<'p> {
    pub id: &'p PhaseId,
    /// An index into `Plan::phases`.
    pub phase: usize,
    /// Its own row, or else the row of the whole that it belongs to.
    pub row: Option<usize>,
    /// Indices of the nodes that it waits for, in order. They may include the node itself.
    pub needs: Vec<usize>,
}

/// Each group of nodes that wait for each other, in order. `needs` gives what each node waits for.
pub(super) fn cycles<'n>(needs: impl Iterator<Item = &'n [usize]>) -> Vec<Vec<usize>> {
    let graph = directed(needs);
    let is_cycle = |group: &Vec<NodeIndex<usize>>| group.len() > 1 || graph.contains_edge(group[0], group[0]);
    let groups = kosaraju_scc(&graph).into_iter().filter(is_cycle);
    let mut cycles: Vec<Vec<usize>> = groups.map(|group| group.into_iter().map(NodeIndex::index).collect()).collect();
    cycles.iter_mut().for_each(|cycle| cycle.sort_unstable());
    cycles
}

fn directed<'n>(needs: impl Iterator<Item = &'n [usize]>) -> DiGraph<(), (), usize> {
    let needs: Vec<_> = needs.collect();
    let mut graph = DiGraph::default();
    needs.iter().for_each(|_| _ = graph.add_node(()));
    graph.extend_with_edges(needs.iter().enumerate().flat_map(|(node, own)| own.iter().map(move |need| (node, *need))));
    graph
}

/// Parts keep their own nodes, so that 1b may wait for 2a while 2a waits for 1a.
pub(super) fn of_phases<'p>(plan: &'p Plan<'_>) -> Vec<Node<'p>> {
    let mut nodes = nodes(plan);
    let phases: FxHashSet<&PhaseId> = plan.phases.iter().map(|phase| &phase.id).collect();
    let mut by_id: FxHashMap<&PhaseId, usize> = FxHashMap::default();
    let mut wholes: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for (index, node) in nodes.iter().enumerate() {
        by_id.entry(node.id).or_insert(index);
        // Phase 1.5 beside Phase 1 was inserted after it, and is no part of it.
        let is_inserted = !node.id.part.is_empty() && phases.contains(node.id) && phases.contains(&node.id.parent());
        if !is_inserted {
            wholes.entry(&node.id.stem).or_default().push(index);
        }
    }
    let exactly = |id: &PhaseId| by_id.get(id).map(std::slice::from_ref);
    let whole = |id: &PhaseId| wholes.get(&*id.stem).map(Vec::as_slice);
    let meant = |id: &PhaseId| exactly(id).filter(|_| !id.part.is_empty()).or(whole(id)).unwrap_or_default();

    let mut open_ended = Vec::new();
    for (row_index, row) in plan.rows.iter().enumerate().filter(|(_, row)| row.is_known) {
        for &node in exactly(&row.id).or(whole(&row.id)).unwrap_or_default() {
            nodes[node].row.get_or_insert(row_index);
            open_ended.extend(row.depends_on_everything.map(|everything| (node, everything)));
            for (item, id) in row.depends_on.iter().flat_map(|item| item.known.iter().map(move |id| (item, id))) {
                if *id == row.id {
                    // A range that takes in the phase itself means the others.
                    nodes[node].needs.extend((item.known.len() == 1).then_some(node));
                } else if id.stem != row.id.stem || phases.contains(id) && phases.contains(&row.id) {
                    nodes[node].needs.extend(meant(id).iter().filter(|other| **other != node));
                } else if !row.id.part.is_empty() {
                    // The order of the parts within one phase is that phase's own affair, and never a cycle.
                    nodes[node].needs.extend(exactly(id).unwrap_or_default().iter().filter(|other| **other < node));
                }
            }
        }
    }
    wait_for_everything(&mut nodes, open_ended);
    for node in &mut nodes {
        node.needs.sort_unstable();
        node.needs.dedup();
    }
    nodes
}

/// A phase whose rows are all for its parts is replaced by them.
fn nodes<'p>(plan: &'p Plan<'_>) -> Vec<Node<'p>> {
    let mut placed: FxHashSet<&PhaseId> = plan.phases.iter().map(|phase| &phase.id).collect();
    let with_row: FxHashSet<&PhaseId> = plan.rows.iter().map(|row| &row.id).collect();
    let mut parts: FxHashMap<PhaseId, Vec<&PhaseId>> = FxHashMap::default();
    for row in plan.rows.iter().filter(|row| !row.id.part.is_empty()) {
        if placed.insert(&row.id) {
            parts.entry(row.id.parent()).or_default().push(&row.id);
        }
    }
    let mut nodes = Vec::new();
    for (index, phase) in plan.phases.iter().enumerate() {
        let own_parts = parts.remove(&phase.id).unwrap_or_default();
        let itself = (own_parts.is_empty() || with_row.contains(&phase.id)).then_some(&phase.id);
        nodes.extend(itself.into_iter().chain(own_parts).map(|id| Node {
            id,
            phase: index,
            row: None,
            needs: Vec::new(),
        }));
    }
    nodes
}

/// A phase that waits for "All" gets an edge to each phase back to the last one that did so, which covers the rest.
/// The last such phase also waits for the later ones that do not wait for it.
fn wait_for_everything(nodes: &mut [Node<'_>], mut open_ended: Vec<(usize, Everything)>) {
    open_ended.sort_unstable_by_key(|(node, _)| *node);
    let mut covered = 0;
    for (node, _) in &open_ended {
        nodes[*node].needs.extend(covered..*node);
        covered = *node;
    }
    if let Some(&(last, Everything::Others)) = open_ended.last() {
        let graph = directed(nodes.iter().map(|node| node.needs.as_slice()));
        let reversed = Reversed(&graph);
        let waiting: FxHashSet<usize> =
            Dfs::new(reversed, NodeIndex::new(last)).iter(reversed).map(NodeIndex::index).collect();
        let later = last + 1..nodes.len();
        nodes[last].needs.extend(later.filter(|other| !waiting.contains(other)));
    }
}
