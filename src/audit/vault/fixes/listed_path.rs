//! Updates a listed path whose file has been renamed.

use std::sync::Arc;

use crate::cite::ListedFile;
use crate::finding::Fix;
use crate::text::{self, Span};
use crate::tree::{Source, paths};

const ARROWS: [&str; 6] = ["->", "=>", "→", "⇒", "<-", "←"];
const WORDS_OF_A_MOVE: [&str; 9] =
    ["rename", "renamed", "move", "moved", "was", "formerly", "previously", "now", "became"];
/// An entry's remark is looked for this many bytes to either side, which keeps a very long list cheap.
const REACH: usize = 400;

/// Whether the note itself says where the file went, so that its old path misleads nobody.
pub(crate) fn records_move(source: &Source, entry: &ListedFile, new: &str) -> bool {
    let (old_name, new_name) = (paths::split(&entry.path).1, paths::split(new).1);
    let is_separator = |c: char| c.is_whitespace() || "`'\"()[]*,;:>→⇒".contains(c);
    let mut words = clause(source, &entry.span).split(is_separator).map(|word| word.trim_end_matches('.'));
    entry.is_said_removed || words.any(|word| word == new || word == new_name && new_name != old_name)
}

/// `old` and `new` are whole paths from the checkout's root.
pub(crate) fn follow_move(source: &Arc<Source>, entry: &ListedFile, old: &str, new: &str) -> Option<Fix> {
    // A line about an earlier rename is a record, and the names in it were right at the time.
    let clause = clause(source, &entry.span);
    let mut words = clause.split_whitespace().map(|word| word.trim_matches(['(', ')', '*', '_', ':', '.']));
    let tells_of_a_move =
        ARROWS.iter().any(|arrow| clause.contains(arrow)) || words.any(|it| text::is_one_of(it, &WORDS_OF_A_MOVE));
    if tells_of_a_move || new.contains(|c: char| c.is_whitespace() || c == '`') {
        return None;
    }
    let mut edits = vec![(entry.span.clone(), new.to_owned())];
    // The path may be a link's label, with a line number, backticks or emphasis before the label ends.
    let rest = &source.text()[entry.span.end..];
    let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit() || ":#L-`*".contains(c));
    if let Some(address) = rest.strip_prefix("](") {
        edits.push(new_address(source, address, old, new)?);
    } else if rest.starts_with("][") || is_in_longer_label(source, &entry.span) {
        return None;
    }
    Some(Fix::edit(format!("List {new}"), source, edits))
}

/// A web address may name a commit at which the old path is right, so only a local one is changed.
fn new_address(source: &Source, rest: &str, old: &str, new: &str) -> Option<(Span, String)> {
    let address = rest.trim_start_matches('<').split([')', '>', '#', '?', ' ', '\n']).next()?;
    let start = address.strip_suffix(old).filter(|start| start.is_empty() || start.ends_with('/'))?;
    let is_plain = !start.contains("//") && !new.contains(['(', ')', '<', '>', '#', '?', '%']);
    is_plain.then(|| (source.span_of(&address[start.len()..]), new.to_owned()))
}

fn is_in_longer_label(source: &Source, span: &Span) -> bool {
    let after = &source.text()[span.end..source.line_span(span.end).end];
    after.find(['[', ']']).is_some_and(|at| after[at..].starts_with("]("))
}

/// The entry with its remarks: the part of its line between the nearest commas or semicolons.
fn clause<'s>(source: &'s Source, span: &Span) -> &'s str {
    let (text, line) = (source.text(), source.line_span(span.start));
    let first = text.ceil_char_boundary(line.start.max(span.start.saturating_sub(REACH)));
    let last = text.floor_char_boundary(line.end.min(span.end + REACH)).max(span.end);
    let start = text[first..span.start].rfind([',', ';']).map_or(first, |at| first + at + 1);
    let mut end = last;
    for (at, _) in text[span.end..last].match_indices([',', ';']) {
        // A comma that ordinary words follow is inside a remark.
        let next_word = text[span.end + at + 1..last].split_whitespace().next().unwrap_or("");
        if next_word.contains(['`', '/', '.']) {
            end = span.end + at;
            break;
        }
    }
    &text[start..end]
}
