//! Places a graph in layers. An edge that skips layers gets a lane in each, so it never runs behind a node.

use std::collections::BTreeMap;

use super::Schedule;

const LANE_BREADTH: f64 = 4.0;
const GAP: f64 = 16.0;

pub(super) struct Layout {
    /// The nodes first, in their own order, and then the lanes.
    pub slots: Vec<Slot>,
    /// Joins between slots of neighbouring layers.
    pub links: BTreeMap<Link, Stroke>,
    pub layers: usize,
    pub breadth: f64,
}

pub(super) struct Slot {
    pub layer: usize,
    /// Of its middle, across the layer.
    pub position: f64,
    breadth: f64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Link {
    pub earlier: usize,
    pub later: usize,
    /// It points at the earlier layer.
    pub is_backward: bool,
}

/// Where edges share a lane, the last of these shows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stroke {
    Plain,
    Critical,
    Cyclic,
}

impl Layout {
    pub fn new(schedule: &Schedule, node_breadth: f64) -> Self {
        let slots = schedule.layer.iter().map(|&layer| Slot { layer, position: 0.0, breadth: node_breadth }).collect();
        let layers = schedule.layer.iter().max().map_or(0, |last| last + 1);
        let mut layout = Self { slots, links: BTreeMap::new(), layers, breadth: 0.0 };
        layout.route(schedule);
        layout.arrange();
        layout
    }

    /// Edges that leave one node share their lanes, which bounds the lanes by nodes times layers.
    fn route(&mut self, schedule: &Schedule) {
        let mut lanes = BTreeMap::new();
        for &(from, to) in schedule.edges.iter().filter(|(from, to)| from != to) {
            let stroke = match (schedule.is_cyclic(from, to), schedule.is_critical(from, to)) {
                (true, _) => Stroke::Cyclic,
                (_, true) => Stroke::Critical,
                _ => Stroke::Plain,
            };
            let is_backward = schedule.layer[from] > schedule.layer[to];
            let (first, last) = if is_backward { (to, from) } else { (from, to) };
            let mut earlier = first;
            for layer in schedule.layer[first] + 1..=schedule.layer[last] {
                let new_lane = || {
                    self.slots.push(Slot { layer, position: 0.0, breadth: LANE_BREADTH });
                    self.slots.len() - 1
                };
                let is_last = layer == schedule.layer[last];
                let later =
                    if is_last { last } else { *lanes.entry((first, is_backward, layer)).or_insert_with(new_lane) };
                let shown = self.links.entry(Link { earlier, later, is_backward }).or_insert(stroke);
                *shown = stroke.max(*shown);
                earlier = later;
            }
        }
    }

    /// Sweeps forth and back, moving each slot towards the middle of its neighbours in the layer just placed.
    fn arrange(&mut self) {
        let mut layers = vec![Vec::new(); self.layers];
        self.slots.iter().enumerate().for_each(|(at, slot)| layers[slot.layer].push(at));
        let (mut before, mut after) = (vec![Vec::new(); self.slots.len()], vec![Vec::new(); self.slots.len()]);
        for link in self.links.keys() {
            before[link.later].push(link.earlier);
            after[link.earlier].push(link.later);
        }
        let extent = |layer: &Vec<usize>| layer.iter().map(|slot| self.slots[*slot].breadth + GAP).sum::<f64>();
        // Straight edges may take a little more room than the fullest layer needs, but may not drift for ever.
        let room = layers.iter().map(extent).fold(0.0, f64::max) + 4.0 * GAP;
        layers.iter_mut().for_each(|layer| self.place(layer, &before, room));
        for _ in 0..2 {
            layers.iter_mut().rev().for_each(|layer| self.place(layer, &after, room));
            layers.iter_mut().for_each(|layer| self.place(layer, &before, room));
        }
        let start = self.slots.iter().map(|slot| slot.position - slot.breadth / 2.0).fold(f64::INFINITY, f64::min);
        self.slots.iter_mut().for_each(|slot| slot.position -= start);
        self.breadth = self.slots.iter().map(|slot| slot.position + slot.breadth / 2.0).fold(0.0, f64::max);
    }

    /// Puts a layer's slots as near to where they want to be as they can get without overlap: slots that would
    /// collide join in a block, which sits at the mean of its members' wishes.
    fn place(&mut self, layer: &mut [usize], neighbours: &[Vec<usize>], room: f64) {
        let wish = |slot: usize| match &neighbours[slot][..] {
            [] => self.slots[slot].position,
            others => others.iter().map(|other| self.slots[*other].position).sum::<f64>() / others.len() as f64,
        };
        layer.sort_by(|a, b| wish(*a).total_cmp(&wish(*b)));
        let mut offsets = Vec::with_capacity(layer.len());
        let mut blocks: Vec<(f64, usize)> = Vec::new();
        let mut extent = 0.0;
        for &slot in layer.iter() {
            let breadth = self.slots[slot].breadth + GAP;
            let offset = extent + breadth / 2.0;
            offsets.push(offset);
            extent += breadth;
            let (mut shift, mut members) = (wish(slot) - offset, 1);
            while let Some((other, count)) = blocks.pop_if(|(other, _)| *other > shift) {
                shift = (shift * members as f64 + other * count as f64) / (members + count) as f64;
                members += count;
            }
            blocks.push((shift, members));
        }
        let shifts = blocks.into_iter().flat_map(|(shift, members)| std::iter::repeat_n(shift, members));
        for ((slot, offset), shift) in layer.iter().zip(offsets).zip(shifts) {
            self.slots[*slot].position = offset + shift.clamp(-room / 2.0, room / 2.0 - extent);
        }
    }
}
