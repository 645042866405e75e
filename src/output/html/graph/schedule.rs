//! The order of a dependency graph: its layers, its cycles and its critical path. Nothing here recurses.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

pub(in crate::output::html) struct Schedule {
    /// From what is needed to what needs it, sorted, each once.
    pub edges: Vec<(usize, usize)>,
    /// An edge leads to a later layer, unless it closes a cycle.
    pub layer: Vec<usize>,
    pub in_cycle: Vec<bool>,
    /// The heaviest chain, first to last. Empty when there is a cycle, or no edge.
    pub critical_path: Vec<usize>,
    component: Vec<usize>,
}

impl Schedule {
    /// Takes each node's weight, and the nodes that it needs.
    pub fn new<'a>(nodes: impl Iterator<Item = (usize, &'a [usize])>) -> Self {
        let (weights, needs): (Vec<_>, Vec<_>) = nodes.unzip();
        let count = weights.len();
        let mut edges: Vec<_> = (0..count).flat_map(|to| needs[to].iter().map(move |from| (*from, to))).collect();
        edges.sort_unstable();
        edges.dedup();

        let mut component = vec![0; count];
        let mut order = Vec::with_capacity(count);
        for (number, members) in components(count, &edges).into_iter().enumerate() {
            members.iter().for_each(|node| component[*node] = number);
            order.extend(members);
        }
        let mut in_cycle = vec![false; count];
        for (from, to) in &edges {
            in_cycle[*to] |= component[*from] == component[*to];
        }
        let layer = layers(&order, &edges, count);
        let has_path = !edges.is_empty() && !in_cycle.contains(&true);
        let critical_path = if has_path { heaviest_chain(&order, &weights, &needs) } else { Vec::new() };
        Self { edges, layer, in_cycle, critical_path, component }
    }

    pub fn has_cycle(&self) -> bool {
        self.in_cycle.contains(&true)
    }

    pub fn is_cyclic(&self, from: usize, to: usize) -> bool {
        self.component[from] == self.component[to]
    }

    pub fn is_critical(&self, from: usize, to: usize) -> bool {
        self.critical_path.windows(2).any(|step| step == [from, to])
    }
}

/// The strongly connected components, each after all that it needs, and each in the document's order.
fn components(count: usize, edges: &[(usize, usize)]) -> Vec<Vec<usize>> {
    let mut graph = DiGraph::<(), (), usize>::with_capacity(count, edges.len());
    (0..count).for_each(|_| _ = graph.add_node(()));
    graph.extend_with_edges(edges);
    let sorted = |mut members: Vec<NodeIndex<usize>>| {
        members.sort_unstable();
        members.into_iter().map(NodeIndex::index).collect()
    };
    kosaraju_scc(&graph).into_iter().rev().map(sorted).collect()
}

/// An edge that runs against the order is taken backwards, so that no edge joins two nodes of one layer.
fn layers(order: &[usize], edges: &[(usize, usize)], count: usize) -> Vec<usize> {
    let mut rank = vec![0; count];
    order.iter().enumerate().for_each(|(at, node)| rank[*node] = at);
    let forward = |&(from, to): &(usize, usize)| if rank[from] < rank[to] { (from, to) } else { (to, from) };
    let mut edges: Vec<_> = edges.iter().filter(|(from, to)| from != to).map(forward).collect();
    edges.sort_by_key(|(from, _)| rank[*from]);
    let mut layer = vec![0; count];
    for (from, to) in edges {
        layer[to] = layer[to].max(layer[from] + 1);
    }
    layer
}

/// Of chains that weigh the same, the one through the earlier nodes.
fn heaviest_chain(order: &[usize], weights: &[usize], needs: &[&[usize]]) -> Vec<usize> {
    let mut finish = vec![0; weights.len()];
    let mut previous = vec![None; weights.len()];
    for &node in order {
        previous[node] = needs[node].iter().copied().max_by_key(|need| (finish[*need], std::cmp::Reverse(*need)));
        finish[node] = weights[node] + previous[node].map_or(0, |need| finish[need]);
    }
    let last = (0..weights.len()).rev().max_by_key(|node| finish[*node]);
    let mut chain: Vec<_> = std::iter::successors(last, |node| previous[*node]).collect();
    chain.reverse();
    chain
}
