//! Reads one fork's fields from its stretch of text.

use rustc_hash::FxHashSet;

use super::forks::{Piece, id_and_title};
use crate::audit::plan::model::{Fork, Lean, State};
use crate::markdown::label::{Field, fields};
use crate::markdown::page::{Page, heading_level, is_item, is_prose};
use crate::markdown::placeholder::is_placeholder;
use crate::markdown::{Kind, Node, plain};
use crate::text::{Span, span_within};
use crate::text::{has_word, head, is_one_of, one_line, strip_word, tail, trim_separators, words};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Label {
    Context,
    Options,
    Lean,
    Decision,
    Ratifier,
    Status,
    /// Known only so that it ends the field before it.
    Other,
}

const LABELS: &[(&str, Label)] = &[
    ("context", Label::Context),
    ("question", Label::Context),
    ("background", Label::Context),
    ("options considered", Label::Options),
    ("options", Label::Options),
    ("option", Label::Options),
    ("alternatives considered", Label::Options),
    ("alternatives", Label::Options),
    ("lean", Label::Lean),
    ("leaning", Label::Lean),
    ("recommendation", Label::Lean),
    ("recommended", Label::Lean),
    ("decision", Label::Decision),
    ("decided", Label::Decision),
    ("chosen", Label::Decision),
    ("choice", Label::Decision),
    ("resolution", Label::Decision),
    ("ratifier", Label::Ratifier),
    ("ratifiers", Label::Ratifier),
    ("ratified by", Label::Ratifier),
    ("locked by", Label::Ratifier),
    ("ratified", Label::Decision),
    ("status", Label::Status),
    ("evidence", Label::Other),
    ("rationale", Label::Other),
    ("consequences", Label::Other),
];

const STATES: [(&[&str], State); 3] = [
    (&["open", "leaning", "reopened", "unlocked", "not", "pending", "proposed"], State::Open),
    (&["locked", "ratified", "decided", "resolved"], State::Locked),
    (&["dropped", "withdrawn", "superseded", "moot"], State::Dropped),
];

/// `blocks` are the section's, at every depth.
pub(super) fn read<'d>(page: &Page<'d>, piece: &Piece<'d>, blocks: &[Node<'d>], strict: bool) -> Fork<'d> {
    // A title such as "Context: shared or not" is not a field.
    let from = if piece.level.is_some() { page.span_of(piece.at).end } else { piece.span.start };
    let mut fields = fields(page, from..piece.span.end, LABELS);
    for field in fields.iter_mut().filter(|field| field.label == Label::Decision) {
        let asks =
            page.prose[field.value.clone()].trim_start().lines().next().is_some_and(|it| it.trim_end().ends_with('?'));
        field.label = if asks { Label::Context } else { Label::Decision };
    }
    let all = |label| fields.iter().filter(move |field| field.label == label && field.is_filled(page));
    let has = |label| all(label).next().is_some();
    let opening = plain(piece.opening);
    let (id, title) = id_and_title(&opening);
    let (title, headed_state, remark) = split_status(title);
    let statuses = || all(Label::Status).map(|field| head(page.text(field.value.clone()), 80));
    let stated = statuses().find_map(state).or(headed_state).or(has(Label::Status).then_some(State::Open));
    let is_dropped = headed_state == Some(State::Dropped) || piece.opening.starts_with("~~") && !has(Label::Options);
    let is_chosen = || {
        let mut remarks = statuses().map(crate::text::first_line).chain([remark]);
        remarks.any(|it| markers(it).next().is_some()) || has_tag(&page.prose[from..piece.span.end])
    };
    let lean = match (has(Label::Lean), has(Label::Decision)) {
        (false, true) if strict => Lean::Refused,
        (false, false) if !is_chosen() => Lean::Missing,
        _ => Lean::Stated,
    };
    Fork {
        id,
        title: title.to_owned(),
        at: piece.at,
        has_context: has(Label::Context),
        options: options(page, from..piece.span.end, &fields, blocks),
        table_without_options: None,
        lean,
        has_ratifier: has(Label::Ratifier),
        state: if is_dropped { Some(State::Dropped) } else { stated },
    }
}

pub(super) fn labels(page: &Page<'_>, span: Span) -> Vec<Label> {
    fields(page, span, LABELS).into_iter().map(|field| field.label).collect()
}

/// The first word of a status that says what it is.
pub(super) fn state(text: &str) -> Option<State> {
    words(text).find_map(leading_state)
}

pub(super) fn leading_state(text: &str) -> Option<State> {
    let word = words(text).next()?;
    STATES.iter().find(|(known, _)| is_one_of(word, known)).map(|(_, state)| *state)
}

/// Splits "Format — LOCKED (b)" into the title, the state and the words that gave it.
fn split_status(title: &str) -> (&str, Option<State>, &str) {
    for word in words(head(title, 400)) {
        let span = span_within(title, word);
        let (before, after) = (title[..span.start].trim_end(), title[span.end..].trim_start());
        let is_labelled = strip_word(word, "status").is_some() && after.starts_with(':');
        // "Open source licence" and "Dropped frames" are titles.
        let is_apart = !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphabetic);
        let is_shouted = !word.contains(char::is_lowercase) && title.contains(char::is_lowercase);
        let is_remark = before.ends_with(['(', '[', '·']) || strip_word(after, "by").is_some();
        let found = match leading_state(word) {
            _ if is_labelled => state(after).or(Some(State::Open)),
            found => found.filter(|_| (is_apart || is_shouted || is_remark) && !word.eq_ignore_ascii_case("not")),
        };
        if found.is_some() {
            return (trim_separators(before.trim_end_matches(['(', '['])), found, &title[span.start..]);
        }
    }
    (title, None, "")
}

/// Whether an option is tagged as the pick: `**LEAN.**`, `(recommended)`, `← chosen`.
fn has_tag(prose: &str) -> bool {
    let tags = ["lean", "leaning", "chosen", "recommended", "preferred", "selected"];
    words(prose).filter(|word| is_one_of(word, &tags)).any(|word| {
        let span = span_within(prose, word);
        let (before, after) = (tail(&prose[..span.start], 20).trim_end(), &prose[span.end..]);
        let is_label = after.trim_start_matches(['*', '_']).starts_with(':');
        let is_set_off = before.ends_with(['*', '_', '(', '[', '←', '—']) && !after.starts_with([' ', '-']);
        let names_option = markers(head(after, 8)).next().is_some();
        !is_label && (is_set_off || names_option || !word.contains(char::is_lowercase))
    })
}

/// Distinct letters in the options; with no letters, the items, rows or alternatives under their label.
fn options(page: &Page<'_>, span: Span, fields: &[Field<Label>], blocks: &[Node<'_>]) -> usize {
    let starting_in = |span: Span| {
        let first = blocks.partition_point(|block| block.span().start < span.start);
        let within = blocks[first..].iter().copied().take_while(move |block| block.span().start < span.end);
        within.filter(move |block| page.span_of(block.content()).start < span.end)
    };
    let labelled: Vec<Span> =
        fields.iter().filter(|it| it.label == Label::Options).map(|it| it.value.clone()).collect();
    let mut letters: FxHashSet<String> = labelled.iter().flat_map(|it| markers(&page.prose[it.clone()])).collect();
    // Letters recur in the prose that weighs the options, so unlabelled ones count only ahead of it.
    let is_in_option = |field: &Field<Label>| {
        let block = blocks[..blocks.partition_point(|it| it.span().start <= field.start)].last();
        block.is_some_and(|it| opening_marker(page.prose_of(it.content())).is_some())
    };
    let weighs = |field: &&Field<Label>| matches!(field.label, Label::Lean | Label::Decision) && !is_in_option(field);
    let weighing = fields.iter().find(weighs).map_or(span.end, |field| field.start);
    let ahead = starting_in(span.start..weighing).chain(labelled.iter().flat_map(|it| starting_in(it.clone())));
    let texts = ahead.filter(|it| is_prose(*it) || heading_level(*it).is_some() || it.kind() == Kind::Row);
    letters.extend(texts.flat_map(|it| page.prose_of(it.content()).lines()).filter_map(opening_marker));
    if labelled.is_empty() && letters.is_empty() {
        letters.extend(markers(&page.prose[span.start..weighing]));
    }
    if !letters.is_empty() {
        return letters.len();
    }
    let unlettered = |span: &Span| {
        let mut end = 0;
        let entries = starting_in(span.clone()).filter(|it| is_item(*it) || it.kind() == Kind::Row);
        // An entry within another is its detail.
        let outermost = entries.filter(|it| it.span().start >= end && std::mem::replace(&mut end, it.span().end) < end);
        Some(outermost.count()).filter(|count| *count > 0).unwrap_or_else(|| inline_options(&page.prose[span.clone()]))
    };
    // With neither label nor letters, a tag on one bullet shows that the bullets are the options.
    let is_labelled = |item: &Node<'_>| {
        fields
            .binary_search_by_key(&words(item.content()).next().map(|it| page.span_of(it).start), |it| Some(it.start))
            .is_ok()
    };
    if labelled.is_empty() && has_tag(&page.prose[span.clone()]) {
        return starting_in(span).filter(|it| is_item(*it) && !is_labelled(it)).count();
    }
    labelled.iter().map(unlettered).sum()
}

/// The options in one run of text: its distinct letters, or else the pieces between its separators.
pub(super) fn inline_options(prose: &str) -> usize {
    let letters = markers(prose).collect::<FxHashSet<_>>().len();
    if letters > 0 {
        return letters;
    }
    let text = one_line(prose);
    let text = [" or ", " vs ", " vs. ", " versus ", " / ", "<br"].iter().fold(text, |text, it| text.replace(it, ";"));
    // A comma parts bare names, as in "Postgres, SQLite", but not a name from its trade-off.
    let is_name = |piece: &str| words(piece).count() <= 2;
    let text = if text.split([',', ';']).all(is_name) { text.replace(',', ";") } else { text };
    text.split([';', '·', '|']).filter(|it| !is_placeholder(it.trim_matches(['*', '_', ' ']))).count()
}

/// Each `(a)`, `(B)`, `(2)`, `a)` or `Option A`, as a small letter or digit.
fn markers(prose: &str) -> impl Iterator<Item = String> {
    words(prose).filter(|word| is_marker(word)).filter_map(move |word| {
        let span = span_within(prose, word);
        let before = tail(&prose[..span.start], 20).trim_end_matches(['*', '_']);
        let after = prose[span.end..].trim_start_matches(['*', '_', '\'', '′', '+']);
        let is_letter = word.starts_with(char::is_alphabetic);
        let is_closed = after.starts_with(')')
            && match before.strip_suffix('(') {
                // Not "file(s)".
                Some(before) => !before.ends_with(char::is_alphanumeric),
                None => is_letter && before.trim_end().ends_with([';', ':', '·', '*', '.']) || before.trim().is_empty(),
            };
        let is_named = before.ends_with(' ') && has_word(tail(before.trim_end(), 7), &["option"]) && word != "a";
        (is_closed || is_named).then(|| word.to_lowercase())
    })
}

/// The marker that opens a line, where `A.`, `A:` and `**A**` are markers too.
fn opening_marker(line: &str) -> Option<String> {
    let line = line.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '(');
    let named = strip_word(line, "option");
    let word = words(named.unwrap_or(line)).next().filter(|word| is_marker(word))?;
    let after = &line[span_within(line, word).end..];
    let is_set_off = after.starts_with([')', ':', '*', '\'', '′'])
        || [". ", " —", " –", " -", " |"].iter().any(|it| after.starts_with(it));
    let is_letter = word.starts_with(char::is_alphabetic) && word.len() == 1 && !word.eq_ignore_ascii_case("q");
    (named.is_some() || is_set_off && (is_letter || line.starts_with('('))).then(|| word.to_lowercase())
}

fn is_marker(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z' | b'1'..=b'9'] | [b'a'..=b'e' | b'A'..=b'E', b'0'..=b'9'])
        || is_one_of(word, &["ii", "iii", "iv"])
}
