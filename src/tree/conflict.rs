//! Finds the markers that git leaves in a file when it cannot merge it.

use super::Source;
use crate::markdown::{Kind, Node};

const MARKER_LENGTH: usize = 7;

/// The line that starts the first conflict. Markers that a fenced block quotes are no conflict.
pub(crate) fn first_marker(source: &Source) -> Option<&str> {
    let text = source.text();
    memchr::memmem::find(text.as_bytes(), b"<<<<<<<")?;
    let is_quotation = |block: &Node<'_>| match block.kind() {
        Kind::Code { fenced } => fenced,
        Kind::Html => block.raw().starts_with("<pre"),
        _ => false,
    };
    let quotations: Vec<_> = source.document().all_blocks().filter(is_quotation).map(|block| block.span()).collect();
    let is_quoted = |line: &str| {
        let start = source.span_of(line).start;
        let next = quotations.partition_point(|block| block.end <= start);
        quotations.get(next).is_some_and(|block| block.contains(&start))
    };
    let (mut opening, mut is_divided) = (None, false);
    for line in text.lines().filter(|line| is_marker(line)) {
        match (line.as_bytes()[0], opening) {
            // Prompts for coding agents borrow the markers, to show an edit.
            (b'<', _) => (opening, is_divided) = (Some(line).filter(|line| !line.contains(" SEARCH")), false),
            (b'=', _) => is_divided = true,
            (_, Some(first)) if is_divided && !(is_quoted(first) && is_quoted(line)) => return Some(first),
            _ => opening = None,
        }
    }
    None
}

/// Whether a line is one that opens, divides or closes a conflict. A repository may set longer markers.
pub(crate) fn is_marker(line: &str) -> bool {
    let Some(sign) = line.chars().next().filter(|sign| matches!(sign, '<' | '=' | '>')) else { return false };
    let label = line.trim_start_matches(sign);
    line.len() - label.len() >= MARKER_LENGTH && (label.trim().is_empty() || sign != '=' && label.starts_with(' '))
}

/// Why the file is refused, worded to follow "cannot be read: ".
pub(crate) fn cause(source: &Source, marker: &str) -> String {
    let line = source.line(source.span_of(marker).start);
    format!("line {line} starts an unresolved merge conflict; keep the right text and delete the markers")
}
