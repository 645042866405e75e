//! A few numbered source lines with a stretch marked. The work does not grow with the length of a line.

use maud::{Markup, html};

use super::markup::start_of;
use crate::text::Span;
use crate::tree::Source;

const MARKED_LINES: usize = 3;
/// Characters shown of a mark, and on each side of it.
const MARKED_AT_MOST: usize = 240;
const BESIDE_AT_MOST: usize = 120;

pub(super) fn render(source: &Source, span: Span, with_neighbours: bool) -> Markup {
    let text = source.text();
    let next = |line: &Span| (line.end + 1 < text.len()).then(|| source.line_span(line.end + 1));
    let first = source.line_span(span.start);
    let lines = std::iter::successors(Some(first.clone()), |line| next(line).filter(|next| next.start < span.end));
    let lines: Vec<_> = lines.take(MARKED_LINES).collect();

    let neighbour = |line: Option<Span>| {
        html! {
            @if let Some(line) = line.filter(|line| with_neighbours && !line.is_empty()) {
                div.near data-line=(source.line(line.start)) { (start_of(&text[line], BESIDE_AT_MOST)) }
            }
        }
    };
    html! {
        div.lines {
            (neighbour(first.start.checked_sub(1).map(|end| source.line_span(end))))
            @for line in &lines { (marked_line(source, line, &span)) }
            (neighbour(lines.last().and_then(next)))
        }
    }
}

fn marked_line(source: &Source, line: &Span, span: &Span) -> Markup {
    let text = source.text();
    let (start, end) = (span.start.max(line.start), span.end.min(line.end));
    html! {
        div data-line=(source.line(line.start)) {
            (end_of(&text[line.start..start], BESIDE_AT_MOST))
            mark { (start_of(&text[start..end], MARKED_AT_MOST)) }
            (start_of(&text[end..line.end], BESIDE_AT_MOST))
        }
    }
}

fn end_of(text: &str, most: usize) -> String {
    text.char_indices().nth_back(most).map_or_else(|| text.into(), |(at, c)| format!("…{}", &text[at + c.len_utf8()..]))
}
