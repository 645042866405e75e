//! Reads what the words around a path say of it: that it exists, is still to be made, or is somewhere else.

use super::repositories::{Repositories, home};
use crate::audit::plan::model::Claim;
use crate::text::{has_phrase, has_word, head, is_one_of, tail, without_parentheses, words};

/// Their object is made, and so is the place that it goes to.
#[rustfmt::skip]
const MAKES: &[&str] = &[
    "create", "creates", "created", "creating", "write", "writes", "writing", "written", "generate", "generates",
    "generated", "introduce", "introduces", "scaffold", "produce", "produces", "emit", "emits", "output", "outputs",
    "save", "saves", "saved", "build", "implement", "define", "author", "draft", "publish", "ship", "ships",
    "deliver", "delivers", "deliverable", "deliverables", "commit", "record", "proposed", "records",
];
/// Their object, or its place, is as often new as not.
const FILLS: &[&str] = &["put", "place", "document", "cover", "set"];
/// Their object is made, but what it is added to exists.
const ADDS: &[&str] = &["add", "adds", "added", "adding"];
/// Their object exists, and the place that it goes to is made.
#[rustfmt::skip]
const MOVES: &[&str] = &[
    "move", "moves", "moved", "rename", "renames", "renamed", "extract", "extracts", "split", "copy", "port",
    "archive",
];
const REMOVES: &[&str] = &["delete", "deletes", "deleted", "remove", "removes", "removed", "retire", "drop"];
#[rustfmt::skip]
const CHANGES: &[&str] = &[
    "update", "updates", "updated", "modify", "modifies", "modified", "edit", "change", "changes", "changed",
    "extend", "fix", "existing",
];
/// These end a verb's reach: what follows them is not its object.
#[rustfmt::skip]
const BREAKS: &[&str] = &[
    "from", "with", "that", "which", "using", "like", "by", "of", "see", "per", "on", "for", "beside", "read",
    "reads", "calls", "against", "because", "mirroring", "through", "via",
];
#[rustfmt::skip]
const NOT_YET: &[&str] = &[
    "not exist", "t exist", "not yet exist", "to be created", "to be written", "to be added", "will be created",
    "will be written", "will be added", "not yet written", "not yet created", "not written yet",
];

/// What a label, heading or cell says of the paths under or beside it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    New,
    Existing,
    Elsewhere,
}

pub(super) struct Cues {
    pub repositories: Repositories,
    /// A finished plan has deleted and moved what it said that it would.
    pub is_finished: bool,
}

impl Cues {
    /// `before` and `after` are the masked text of the path's paragraph or cell. `None` when they say nothing.
    pub fn claim(&self, before: &str, after: &str, setting: Option<Setting>) -> Option<Claim> {
        let (before, after) = (sentence_before(tail(before, 400)), sentence_after(head(after, 160)));
        let remark = words(after).take(7).collect::<Vec<_>>().join(" ");
        if is_marked_new(after) || has_phrase(&remark, NOT_YET) || has_phrase(before, NOT_YET) {
            return Some(Claim::Planned);
        }
        let governed = self.governed(before, setting);
        let is_gone = words(after).take(3).any(|it| {
            is_one_of(it, &["deleted", "removed", "dropped", "abandoned", "gone", "gitignored", "untracked"])
        });
        let is_example = has_phrase(tail(before, 60), &["e g", "for example", "such as"]);
        let is_elsewhere = setting == Some(Setting::Elsewhere)
            || self.repositories.is_named_in(before)
            || self.repositories.is_named_in(after);
        match governed {
            Some(Claim::Planned) => governed,
            _ if is_elsewhere || home(after).is_some() => Some(Claim::Elsewhere),
            _ if is_gone || is_example => Some(Claim::Unsure),
            _ => governed,
        }
    }

    /// Walks back from the path to the verb whose object it is.
    fn governed(&self, before: &str, setting: Option<Setting>) -> Option<Claim> {
        if ["→", "->"].iter().any(|arrow| before.trim_end_matches([' ', '`']).ends_with(arrow)) {
            return Some(Claim::Unsure);
        }
        let text = without_parentheses(before);
        let said = telling_words(&text);
        // "Create a script for the nightly job at `x`" has its verb far off, and "Cover it with `x`" past a break.
        match said[..] {
            [verb, .., "at" | "as"] if is_one_of(verb, MAKES) || is_one_of(verb, ADDS) => return Some(Claim::Planned),
            [verb, ..] if is_one_of(verb, FILLS) => return Some(Claim::Unsure),
            _ => {}
        }
        let (mut is_destination, mut is_place) = (false, false);
        for (distance, word) in said.into_iter().rev().enumerate() {
            let is = |known: &[&str]| is_one_of(word, known);
            match () {
                () if distance > 8 || is(BREAKS) => return None,
                () if is(MAKES) || is(MOVES) && is_destination || is(ADDS) && !is_destination => {
                    return Some(Claim::Planned);
                }
                () if is(&["new"]) && !is_destination && (!is_place || distance <= 2) => return Some(Claim::Planned),
                () if is(&["no", "not"]) && distance == 0 => return Some(Claim::Unsure),
                () if self.is_finished && (is(REMOVES) || is(MOVES)) => return Some(Claim::Unsure),
                () if is(ADDS) || is(MOVES) || is(REMOVES) || is(CHANGES) => return Some(Claim::Exists),
                // "Files to create" has its "to" ahead of the verb, which has then been met already.
                () => {
                    (is_destination, is_place) = (is_destination || is(&["to", "into"]), is_place || is(&["in", "at"]))
                }
            }
        }
        match setting? {
            Setting::New if !is_destination => Some(Claim::Planned),
            Setting::Existing => Some(Claim::Exists),
            _ => None,
        }
    }

    /// Reads a short label such as "Files created", "Action: modify" or "In the billing repo".
    pub fn setting(&self, label: &str) -> Option<Setting> {
        let label = tail(label, 200);
        let is_short = words(label).count() <= 6;
        let is_new = [
            "new",
            "create",
            "created",
            "creates",
            "add",
            "added",
            "deliverable",
            "deliverables",
            "delivers",
            "outputs",
        ];
        if has_phrase(label, NOT_YET) || is_short && has_word(label, &is_new) && !label.contains('`') {
            Some(Setting::New)
        } else if self.repositories.is_named_in(label) || self.is_finished && is_short && has_word(label, REMOVES) {
            Some(Setting::Elsewhere)
        } else {
            (is_short && (has_word(label, CHANGES) || has_word(label, REMOVES))).then_some(Setting::Existing)
        }
    }
}

/// The words without articles, joiners and masked code. In "the build script", "build" is not a verb and goes too.
fn telling_words(text: &str) -> Vec<&str> {
    let is_article = |word: &str| is_one_of(word, &["a", "an", "the"]);
    let is_filler = |word: &str| word.bytes().all(|c| c == b'x') || is_article(word) || is_one_of(word, &["and", "or"]);
    let is_noun = |previous, word: &str| is_article(previous) && is_one_of(word, MAKES) && !word.ends_with("ed");
    let pairs = std::iter::once("").chain(words(text)).zip(words(text));
    pairs.filter(|(previous, word)| !is_filler(word) && !is_noun(previous, word)).map(|(_, word)| word).collect()
}

/// `(new)`, `— new file`, `# NEW`, `is new`.
pub(in crate::audit::plan) fn is_marked_new(after: &str) -> bool {
    let after = after.trim_start_matches(['`', '*', ' ']);
    let mut next = words(after).skip_while(|word| is_one_of(word, &["is", "are", "a"]));
    let is_set_off = after.starts_with(['(', '[', '#', '—', '–', '-', ':', '←', '/', '<']) || after.starts_with("is ");
    match next.next() {
        Some("NEW") => true,
        Some(word) if is_set_off && is_one_of(word, &["new", "create", "created", "planned", "proposed"]) => {
            // "— new flag" is a change to a file that exists.
            let rest = &after[crate::text::span_within(after, word).end..];
            after.starts_with(['(', '['])
                || !rest.starts_with(' ')
                || next.next().is_none_or(|it| is_one_of(it, &["file", "module", "script", "in", "by"]))
        }
        _ => false,
    }
}

fn is_sentence_end(text: &str, at: usize) -> bool {
    let is_abbreviation = ["e.g", "i.e", " vs", "etc"].iter().any(|it| text[..at].ends_with(it));
    text[at + 1..].trim_start_matches(['*', '_']).starts_with([' ', '\n']) && !is_abbreviation
}

fn sentence_before(text: &str) -> &str {
    let end = text.rmatch_indices(['.', '!', '?']).find(|(at, _)| is_sentence_end(text, *at));
    end.map_or(text, |(at, _)| &text[at + 1..])
}

fn sentence_after(text: &str) -> &str {
    let end = text.match_indices(['.', '!', '?', ';']).find(|(at, _)| is_sentence_end(text, *at));
    end.map_or(text, |(at, _)| &text[..at])
}
