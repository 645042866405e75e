//! A status as people write it in a cell or on a line.

use crate::audit::roadmap::dialect::GSD;
use crate::audit::roadmap::language;
use crate::audit::roadmap::model::State;
use crate::markdown::plain;
use crate::text;

/// The meaning of a cell, without its decoration and any bracketed tail: `✅ **Complete** (02-01)` is done.
pub(super) fn of_cell(cell: &str) -> Option<State> {
    let words = words(cell);
    let english = GSD.status(&words).map(|(_, state)| state);
    english.or_else(|| language::status(&words).map(|(state, _)| state))
}

/// Whether a phase's status calls it done. A date or a remark may follow, as in `Complete — 4 May`.
pub(super) fn of_phase(status: &str) -> Option<bool> {
    let status = plain(status);
    let head = text::skip_marks(&status).split(|c: char| c.is_ascii_digit() || "—–,;·".contains(c)).next()?;
    of_cell(head.split(" - ").next()?)?.is_done()
}

/// What an open status becomes when the work is done: "Complete" in its language, with its bracketed tail kept.
pub(super) fn completed(cell: &str) -> String {
    let word = language::status(&words(cell)).map_or("Complete", |(_, complete)| complete);
    let from_words = text::skip_marks(cell);
    let decoration = text::before(cell, from_words);
    let mark = if decoration.contains("[ ]") {
        "[x] "
    } else if decoration.is_ascii() {
        ""
    } else {
        "✅ "
    };
    let tail = from_words.find(['(', '[', '（']).map(|start| from_words[start..].trim_end_matches(['*', '_', '`']));
    match tail {
        Some(tail) => format!("{mark}{word} {tail}"),
        None => format!("{mark}{word}"),
    }
}

fn words(cell: &str) -> String {
    let text = plain(cell);
    let text = ["[x]", "[X]"].iter().find_map(|tick| text.strip_prefix(tick)).unwrap_or(&text);
    let head = text::skip_marks(text).split(['(', '[', '（']).next().unwrap_or_default();
    text::words(head).collect::<Vec<_>>().join(" ")
}
