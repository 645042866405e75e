//! Counts the parts of a document that make work for an audit.

use super::{Document, Kind};

pub(crate) struct Census {
    pub blocks: usize,
    /// Of list items and quotes within each other.
    pub levels: usize,
    /// An upper bound, in which each `[` outside code may start a link.
    pub links_and_code_spans: usize,
    pub prose_lines: usize,
}

impl Census {
    pub fn of(document: Document<'_>) -> Self {
        let parsed = document.parsed;
        let (mut ends_of_open, mut levels) = (Vec::new(), 0);
        for (index, block) in parsed.blocks.iter().enumerate() {
            while ends_of_open.pop_if(|end| *end <= index).is_some() {}
            if matches!(block.kind, Kind::Item { .. } | Kind::Quote) {
                ends_of_open.push(block.after);
                levels = levels.max(ends_of_open.len());
            }
        }
        let openings = |text: &str| text.match_indices('[').filter(|(at, _)| !text[at + 1..].starts_with('[')).count();
        let in_code: usize = parsed.literal.iter().map(|span| openings(&document.text[span.clone()])).sum();
        Self {
            blocks: parsed.blocks.len(),
            levels,
            links_and_code_spans: openings(document.text).saturating_sub(in_code) + parsed.code_spans.len(),
            prose_lines: document.lines().count(),
        }
    }
}
