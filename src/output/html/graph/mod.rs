//! Draws a dependency graph as inline SVG, across the page or down it, whichever fits.

mod layout;
mod schedule;

use layout::{Layout, Link, Stroke};
pub(super) use schedule::Schedule;

use super::markup::{Markup, html};

const NODE_WIDTH: f64 = 168.0;
const NODE_HEIGHT: f64 = 72.0;
const BETWEEN_LAYERS: f64 = 44.0;
const ARROW: f64 = 8.0;
/// Keeps an edge that closes a cycle off the edges that run forward.
const BACKWARD_SHIFT: f64 = 9.0;
const MARGIN: f64 = 12.0;
/// The width that a drawing shrinks towards, in a wide window and in a narrow one. What still does not fit scrolls.
const WIDE_ROOM: f64 = 1040.0;
const NARROW_ROOM: f64 = 320.0;
const SMALLEST_SCALE: f64 = 0.8;
const DRAWN_TWICE_AT_MOST: usize = 40;

/// `nodes` holds the HTML of each node. A small graph gets a second drawing, for narrow windows.
pub(super) fn draw(schedule: &Schedule, nodes: &[Markup]) -> Markup {
    let (across, down) = (Drawing::new(schedule, true), Drawing::new(schedule, false));
    let ((across_width, across_height), (down_width, down_height)) = (across.size(), down.size());
    let narrow = if across_width <= down_width { &across } else { &down };
    let wide = match (across_width <= WIDE_ROOM, down_width <= WIDE_ROOM) {
        (true, true) if down_height < across_height => &down,
        (true, _) => &across,
        (false, _) => narrow,
    };
    let drawings = if nodes.len() <= DRAWN_TWICE_AT_MOST {
        html!("{}{}", wide.svg(nodes, WIDE_ROOM, "if-wide"), narrow.svg(nodes, NARROW_ROOM, "if-narrow"))
    } else {
        wide.svg(nodes, WIDE_ROOM, "")
    };
    html!("<div class='scroll graph' tabindex='0' role='group' aria-label='Dependency graph'>{}</div>", drawings)
}

/// Works in distances along the layers and across them, which `point` turns into x and y.
struct Drawing {
    layout: Layout,
    runs_across: bool,
    node_length: f64,
}

impl Drawing {
    fn new(schedule: &Schedule, runs_across: bool) -> Self {
        let (node_length, breadth) = if runs_across { (NODE_WIDTH, NODE_HEIGHT) } else { (NODE_HEIGHT, NODE_WIDTH) };
        Self { layout: Layout::new(schedule, breadth), runs_across, node_length }
    }

    fn svg(&self, nodes: &[Markup], room: f64, class: &str) -> Markup {
        let node = |(slot, content): (&layout::Slot, &Markup)| {
            let (x, y) = self.point(self.start(slot.layer) + self.node_length / 2.0, slot.position);
            let (x, y) = (x - NODE_WIDTH / 2.0, y - NODE_HEIGHT / 2.0);
            html!(
                "<foreignObject x='{}' y='{}' width='{}' height='{}'>{}</foreignObject>\n",
                x,
                y,
                NODE_WIDTH,
                NODE_HEIGHT,
                content
            )
        };
        let strokes = [(Stroke::Plain, ""), (Stroke::Critical, "on-path"), (Stroke::Cyclic, "in-cycle")];
        let edges = strokes.into_iter().filter_map(|(stroke, class)| {
            let links = || self.layout.links.iter().filter(move |(_, it)| **it == stroke).map(|(link, _)| *link);
            let lines: Markup = links().map(|link| self.line(link, nodes.len())).collect();
            let heads: Markup = links().filter_map(|link| self.head(link, nodes.len())).collect();
            (!lines.is_empty()).then(|| {
                html!("<g class='edges {}'><path d='{}'/><path class='heads' d='{}'/></g>\n", class, lines, heads)
            })
        });
        let (width, height) = self.size();
        let scale = (room / width).clamp(SMALLEST_SCALE, 1.0);
        html!(
            "<svg class='{0}' width='{1}' height='{2}' viewBox='0 0 {3} {4}'>\n{5}{6}</svg>",
            class,
            width * scale,
            height * scale,
            width,
            height,
            edges.collect::<Markup>(),
            self.layout.slots.iter().zip(nodes).map(node).collect::<Markup>(),
        )
    }

    /// Through the earlier slot if it is a lane, and then in a curve to the later one. It stops short for an arrow.
    fn line(&self, link: Link, nodes: usize) -> Markup {
        let ((start, from), (end, to)) = self.ends(link);
        let lead = if link.earlier >= nodes { self.node_length } else { 0.0 };
        let start = start + if link.is_backward && link.earlier < nodes { ARROW } else { 0.0 };
        let end = end - if !link.is_backward && link.later < nodes { ARROW } else { 0.0 };
        let middle = start.midpoint(end);
        let [a, b, c, d, e] =
            [(start - lead, from), (start, from), (middle, from), (middle, to), (end, to)].map(|it| self.pair(it));
        html!("M{}L{}C{} {} {}", a, b, c, d, e)
    }

    fn head(&self, link: Link, nodes: usize) -> Option<Markup> {
        let (start, end) = self.ends(link);
        let (slot, (tip, side), back) =
            if link.is_backward { (link.earlier, start, ARROW) } else { (link.later, end, -ARROW) };
        let [a, b, c] = [(tip, side), (tip + back, side - 5.0), (tip + back, side + 5.0)].map(|it| self.pair(it));
        (slot < nodes).then(|| html!("M{}L{} {}Z", a, b, c))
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

    fn pair(&self, (along, across): (f64, f64)) -> Markup {
        let (x, y) = self.point(along, across);
        html!("{} {}", x, y)
    }
}
