//! Draws a dependency graph as inline SVG, across the page or down it, whichever fits.

mod label;
mod layout;
mod schedule;

use layout::{Layout, Link, Stroke};
pub(super) use schedule::Schedule;

use maud::{Markup, html};

const NODE_WIDTH: f64 = 168.0;
/// A drawing that runs down the page has room for wider nodes.
const WIDEST_NODE: f64 = 420.0;
const BETWEEN_LAYERS: f64 = 44.0;
const ARROW: f64 = 8.0;
/// Keeps an edge that closes a cycle off the edges that run forward.
const BACKWARD_SHIFT: f64 = 9.0;
const MARGIN: f64 = 12.0;
/// The width that a drawing shrinks towards, in a wide window and in a narrow one. What still does not fit scrolls.
const WIDE_ROOM: f64 = 1040.0;
const NARROW_ROOM: f64 = 320.0;
const SMALLEST_SCALE: f64 = 0.8;
/// A larger graph is drawn once, in a box that scrolls.
const DRAWN_TWICE_AT_MOST: usize = 40;

/// `nodes` holds the HTML of each node, and `names` the text that must fit in it.
/// A small graph gets a second drawing, for narrow windows.
pub(super) fn draw(schedule: &Schedule, nodes: &[Markup], names: &[String]) -> Markup {
    let drawing = |runs_across, width| Drawing::new(schedule, runs_across, (width, label::node_height(names, width)));
    let (across, down) = (drawing(true, NODE_WIDTH), drawing(false, NODE_WIDTH));
    let ((across_width, across_height), (down_width, down_height)) = (across.size(), down.size());
    let roomy = drawing(false, (NODE_WIDTH * WIDE_ROOM / down_width).clamp(NODE_WIDTH, WIDEST_NODE).floor());
    let narrow = if across_width <= down_width { &across } else { &down };
    let wide = match (across_width <= WIDE_ROOM, down_width <= WIDE_ROOM) {
        (true, true) if down_height < across_height => &roomy,
        (true, _) => &across,
        (false, true) => &roomy,
        (false, false) => narrow,
    };
    html! {
        div.scroll.graph.whole[nodes.len() <= DRAWN_TWICE_AT_MOST] tabindex="0" role="group" aria-label="Dependency graph" {
            @if nodes.len() <= DRAWN_TWICE_AT_MOST {
                (wide.svg(nodes, WIDE_ROOM, "if-wide"))
                (narrow.svg(nodes, NARROW_ROOM, "if-narrow"))
            } @else {
                (wide.svg(nodes, WIDE_ROOM, ""))
            }
        }
    }
}

/// Works in distances along the layers and across them, which `point` turns into x and y.
struct Drawing {
    layout: Layout,
    runs_across: bool,
    node_length: f64,
    node_size: (f64, f64),
}

impl Drawing {
    fn new(schedule: &Schedule, runs_across: bool, node_size: (f64, f64)) -> Self {
        let (node_length, breadth) = if runs_across { node_size } else { (node_size.1, node_size.0) };
        Self { layout: Layout::new(schedule, breadth), runs_across, node_length, node_size }
    }

    fn svg(&self, nodes: &[Markup], room: f64, class: &str) -> Markup {
        let (width, height) = self.size();
        let (node_width, node_height) = self.node_size;
        let scale = (room / width).clamp(SMALLEST_SCALE, 1.0);
        let frame = format!("0 0 {} {}", width.round(), height.round());
        html! {
            svg class=(class) width=((width * scale).round()) height=((height * scale).round()) viewBox=(frame) {
                (self.edges(Stroke::Plain, "", nodes.len()))
                (self.edges(Stroke::Critical, "on-path", nodes.len()))
                (self.edges(Stroke::Cyclic, "in-cycle", nodes.len()))
                @for (slot, content) in self.layout.slots.iter().zip(nodes) {
                    @let (x, y) = self.point(self.start(slot.layer) + self.node_length / 2.0, slot.position);
                    foreignObject x=((x - node_width / 2.0).round()) y=((y - node_height / 2.0).round())
                        width=(node_width) height=(node_height) { (content) }
                }
            }
        }
    }

    fn edges(&self, stroke: Stroke, class: &str, nodes: usize) -> Markup {
        let links = || self.layout.links.iter().filter(|(_, own)| **own == stroke).map(|(link, _)| *link);
        let lines: String = links().map(|link| self.line(link, nodes)).collect();
        let heads: String = links().filter_map(|link| self.head(link, nodes)).collect();
        html! { @if !lines.is_empty() { g.edges.(class) { path d=(lines) {} path.heads d=(heads) {} } } }
    }

    /// Through the earlier slot if it is a lane, and then in a curve to the later one. It stops short for an arrow.
    fn line(&self, link: Link, nodes: usize) -> String {
        let ((start, from), (end, to)) = self.ends(link);
        let lead = if link.earlier >= nodes { self.node_length } else { 0.0 };
        let start = start + if link.is_backward && link.earlier < nodes { ARROW } else { 0.0 };
        let end = end - if !link.is_backward && link.later < nodes { ARROW } else { 0.0 };
        let middle = start.midpoint(end);
        let [a, b, c, d, e] =
            [(start - lead, from), (start, from), (middle, from), (middle, to), (end, to)].map(|it| self.pair(it));
        format!("M{a}L{b}C{c} {d} {e}")
    }

    fn head(&self, link: Link, nodes: usize) -> Option<String> {
        let (start, end) = self.ends(link);
        let (slot, (tip, side), back) =
            if link.is_backward { (link.earlier, start, ARROW) } else { (link.later, end, -ARROW) };
        let [a, b, c] = [(tip, side), (tip + back, side - 5.0), (tip + back, side + 5.0)].map(|it| self.pair(it));
        (slot < nodes).then(|| format!("M{a}L{b} {c}Z"))
    }

    fn ends(&self, link: Link) -> ((f64, f64), (f64, f64)) {
        let (earlier, later) = (&self.layout.slots[link.earlier], &self.layout.slots[link.later]);
        let shift = if link.is_backward { BACKWARD_SHIFT } else { 0.0 };
        let start = self.start(earlier.layer) + self.node_length;
        ((start, earlier.position + shift), (self.start(later.layer), later.position + shift))
    }

    fn start(&self, layer: usize) -> f64 {
        layer as f64 * (self.node_length + BETWEEN_LAYERS)
    }

    fn size(&self) -> (f64, f64) {
        self.point(self.start(self.layout.layers) - BETWEEN_LAYERS + MARGIN, self.layout.breadth + MARGIN)
    }

    fn point(&self, along: f64, across: f64) -> (f64, f64) {
        if self.runs_across { (along + MARGIN, across + MARGIN) } else { (across + MARGIN, along + MARGIN) }
    }

    fn pair(&self, (along, across): (f64, f64)) -> String {
        let (x, y) = self.point(along, across);
        format!("{} {}", x.round(), y.round())
    }
}
