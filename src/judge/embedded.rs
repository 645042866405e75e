//! The judge that ships in the binary: a linear model over word classes, words and word meanings.
//! `docs/judge.md` gives the method. It uses integers only, so every platform gives the same answer.

mod advice;
mod cues;
mod features;
mod language;
mod lexicon;
mod model;
mod phrase;
mod senses;
mod shape;
#[cfg(test)]
mod tests;
mod tokens;
mod work;

use super::{Advice, Item, Judge, Judgment, Judgments};
use model::{Lean, Model};
use tokens::tokens;

/// How much of a text is read. It is many pages, and it bounds the time that one item can take.
const MOST_BYTES: usize = 32 * 1024;

pub(crate) struct Embedded;

impl Judge for Embedded {
    fn judge(&self, items: &[Item<'_>]) -> Judgments {
        let each = items.iter().map(|item| match *item {
            Item::Criterion(text) => criterion(text),
            Item::Phase { title, body } => phase(title, body),
        });
        Judgments { each: each.collect(), unconfirmed: None }
    }
}

/// Whether a stretch of Markdown is in English, however terse.
pub(crate) fn is_english(text: &str) -> bool {
    language::is_english(&tokens(beginning(text)))
}

fn criterion(text: &str) -> Judgment {
    let text = beginning(text);
    let tokens = tokens(text);
    if !language::is_english(&tokens) {
        return Judgment::NotJudged;
    }
    judgment(Model::CRITERIA.lean(&features::of_criterion(text, &tokens)), || advice::for_criterion(text, &tokens))
}

fn phase(title: &str, body: &str) -> Judgment {
    let (title, body) = (beginning(title), beginning(body));
    let (heading, lines) = (tokens(title), work::lines(body));
    if !language::is_english(heading.iter().chain(lines.iter().flatten())) {
        return Judgment::NotJudged;
    }
    judgment(Model::PHASES.lean(&features::of_phase(&heading, &lines)), || {
        advice::for_phase(title, &heading, body, &lines)
    })
}

fn beginning(text: &str) -> &str {
    &text[..text.floor_char_boundary(MOST_BYTES)]
}

fn judgment(lean: Lean, advice: impl FnOnce() -> Advice) -> Judgment {
    match lean {
        Lean::Fine => Judgment::Fine,
        Lean::Doubtful => Judgment::Doubtful(advice()),
        Lean::Firm => Judgment::Firm(advice()),
    }
}
