//! Recognises the wording under which a document is right to name something that does not exist.

use crate::audit::docs::kind;
use crate::audit::docs::model::Cited;
use crate::markdown::label;
use crate::text::{Span, has_phrase, head, starts_with_digit, tail, words};

/// How far the sentence is read on each side of a citation, in bytes.
const REACH: usize = 200;
/// How many words before a citation count as being about it.
const NEAR_WORDS: usize = 4;

#[rustfmt::skip]
const GONE: &[&str] = &[
    "removed", "deleted", "renamed", "no longer", "formerly", "former", "previously", "used to be", "replaced",
    "replaces", "superseded", "retired", "obsolete", "is gone", "are gone", "moved from", "migrated from",
    "ported from", "extracted from", "split from", "not exist", "there is no", "reintroduce", "if present",
    "if it exists", "if exists",
];
const EXAMPLE: &[&str] = &["e g", "eg", "for example", "for instance", "example", "such as"];
/// Words just before a citation which say that the reader or a program makes it, or that it is not to be used.
#[rustfmt::skip]
const NOT_THERE: &[&str] = &[
    "create", "creates", "creating", "generate", "generates", "writes", "written to", "saved to", "instead of",
    "rather than", "old", "no", "not use", "t use", "never use", "avoid", "not add", "t add", "like",
];
#[rustfmt::skip]
const RECORD_SECTIONS: &[&str] = &[
    "changelog", "change log", "recent changes", "breaking changes", "release notes", "version history",
    "what s new", "migrating", "migration guide", "migration from", "migration notes", "upgrading", "removed",
    "deprecated", "roadmap", "planned", "future", "historical", "candidates",
];
const SAMPLES: &[&str] = &["your project", "your repository", "your app", "example output", "will create", "generates"];

/// `block` is the paragraph, table row or line of `text` that holds the citation.
pub(super) fn in_sentence(text: &str, block: Span, citation: Span, cited: &Cited) -> bool {
    let before = tail(text.get(block.start..citation.start).unwrap_or_default(), REACH);
    let after = head(text.get(citation.end..block.end).unwrap_or_default(), REACH);
    let before = &before[sentence_ends(before).last().unwrap_or(0)..];
    let after = &after[..sentence_ends(after).next().unwrap_or(after.len())];
    if has_phrase(before, GONE) || has_phrase(after, GONE) || has_phrase(before, EXAMPLE) {
        return true;
    }
    let mut near: Vec<_> = words(before).rev().take(NEAR_WORDS).collect();
    // "Use this, not `that`" is right to name what is gone.
    let is_denied = near.first().is_some_and(|word| word.eq_ignore_ascii_case("not"));
    near.reverse();
    is_denied || !matches!(cited, Cited::Command(_)) && has_phrase(&near.join(" "), NOT_THERE)
}

/// A link says that its target exists, whatever the words around it say, unless it is given as a sample of a link.
pub(super) fn follows_example(start_of_line: &str) -> bool {
    label::opening_line(start_of_line, "example").is_some()
}

/// Whether a heading opens a section about another time or project, such as `v2.1.0`, `Migrating from 1.x` or
/// `Example: a chat app`.
pub(super) fn opens_record(title: &str) -> bool {
    let first = title.trim_start_matches(['[', 'v', 'V']).split([' ', ']']).next().unwrap_or_default();
    let is_version = first.split('.').count() == 3
        && first.split('.').all(starts_with_digit)
        && !title.starts_with(char::is_numeric);
    let is_worked_example = head(title, 8).eq_ignore_ascii_case("example:");
    is_version || is_worked_example || kind::has_date(title) || has_phrase(title, RECORD_SECTIONS)
}

/// Whether the text before a fence says that the fence is not about this repository.
pub(super) fn introduces_sample(lead_in: &str) -> bool {
    has_phrase(tail(lead_in, REACH), SAMPLES)
}

fn sentence_ends(text: &str) -> impl Iterator<Item = usize> {
    let stops = text.match_indices(['.', '!', '?']).map(|(at, _)| at + 1);
    stops.filter(|end| text[*end..].starts_with(char::is_whitespace) && !text[..*end].ends_with("e.g."))
}
