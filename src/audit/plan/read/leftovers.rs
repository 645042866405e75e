//! Finds the text of a blank template that a plan still holds.

use crate::markdown::page::Page;
use crate::text::{Span, span_within};
use crate::text::{head, is_one_of, tail, words};

/// The first marker of each line, in order, outside fenced code and comments.
pub(super) fn read<'d>(page: &Page<'d>, markers: &[String]) -> Vec<&'d str> {
    if markers.is_empty() {
        return Vec::new();
    }
    let first = |line: &'d str| {
        let found = markers.iter().filter(|it| !it.trim().is_empty()).filter_map(|marker| {
            let mut each = line.match_indices(marker.as_str()).map(|(_, found)| found);
            each.find(|found| !page.prose_of(found).trim().is_empty() && !is_talked_about(line, found))
        });
        found.min_by_key(|found| page.span_of(found).start)
    };
    page.document.lines().filter_map(first).collect()
}

pub(super) fn any_in(page: &Page<'_>, leftovers: &[&str], span: &Span) -> bool {
    let next = leftovers.partition_point(|it| page.span_of(it).start < span.start);
    leftovers.get(next).is_some_and(|it| page.span_of(it).start < span.end)
}

/// "No NEEDS CLARIFICATION markers remain" is about the marker, as is spec-kit's own advice on how to write one.
/// `[link](url)` is a link.
fn is_talked_about(line: &str, marker: &str) -> bool {
    let span = span_within(line, marker);
    let (before, after) = (tail(&line[..span.start], 40), head(&line[span.end..], 40));
    let before_words = ["no", "all", "any", "each", "zero", "remaining", "unresolved", "resolved", "without"];
    let adjectives = ["outstanding", "open", "pending", "further", "more", "other", "longer", "leftover"];
    let after_words = ["marker", "markers", "item", "items", "resolved", "remain", "remains", "remaining"];
    let is_counted = !before.trim_end_matches([' ', '[', '`', '"', '*']).ends_with([':', '.'])
        && words(before)
            .rev()
            .find(|word| !is_one_of(word, &adjectives))
            .is_some_and(|word| is_one_of(word, &before_words));
    let is_instruction = after.starts_with(": specific question]");
    let is_open = after.starts_with(':') && before.ends_with('[');
    let is_link = marker.ends_with(']') && after.starts_with('(');
    is_link
        || is_instruction
        || !is_open && (is_counted || words(after).next().is_some_and(|word| is_one_of(word, &after_words)))
}
