//! Describes each word that may be vague by what stands around it. "Works" at the end of a claim says little, while
//! "works when the cable is out" names a case to try.

use std::collections::BTreeSet;
use std::ops::Range;

use super::features::{Features, is_content};
use super::lexicon::Class;
use super::tokens::Token;

/// How many words before or after a cue are worth telling apart.
const DISTANCES: [usize; 5] = [1, 2, 3, 5, 8];

/// What the rest of the text holds, seen from one cue.
#[derive(Default)]
struct Surroundings {
    words_before: usize,
    words_after: usize,
    /// The classes, anywhere in the text, that may tell the reader what to look at.
    particulars: BTreeSet<Class>,
    /// Those of them that come after the cue.
    particulars_after: BTreeSet<Class>,
    has_remark: bool,
}

/// `remark` is the part of the text that is in brackets.
pub(super) fn describe(text: &str, tokens: &[Token], remark: &Range<usize>, features: &mut Features) {
    let words = tokens.iter().filter(|token| is_content(token)).count();
    let mut around = Surroundings {
        words_before: words,
        particulars: tokens.iter().map(|token| token.class).filter(|class| is_particular(*class)).collect(),
        has_remark: !remark.is_empty(),
        ..Surroundings::default()
    };
    let mut strong_cues = 0;
    for (at, token) in tokens.iter().enumerate().rev().filter(|(_, token)| is_content(token)) {
        around.words_before -= 1;
        if is_cue(token) && remark.contains(&token.span.start) {
            features.add(&["remark", token.class.name()]);
        } else if is_cue(token) {
            add_place(text, tokens, at, &around, features);
            if is_strong_cue(token) {
                strong_cues += 1;
                add_particulars(token.class.name(), &around, features);
            }
        }
        around.words_after += 1;
        if is_particular(token.class) {
            around.particulars_after.insert(token.class);
        }
    }
    features.add_steps("cues", strong_cues, &[1, 2, 3]);
    features.add_steps("cue-share", strong_cues * 100 / words.max(1), &[10, 20, 30, 50]);
}

/// A cue is described both by its class and, after an apostrophe, by its own word, so that a rare word learns from its class.
fn add_place(text: &str, tokens: &[Token], at: usize, around: &Surroundings, features: &mut Features) {
    let (previous, token, next) = (tokens[..at].last(), &tokens[at], tokens.get(at + 1));
    let class = token.class.name();
    for cue in [class, &format!("'{}", token.word)] {
        features.add(&["cue", cue]);
        features.add(&["cue", cue, "follows", sort(text, previous)]);
        features.add(&["cue", cue, "precedes", sort(text, next)]);
        features.add_steps(&format!("after-{cue}"), around.words_after, &DISTANCES);
    }
    features.add_steps(&format!("before-{class}"), around.words_before, &DISTANCES);
    features.add(&["cue", class, "follows-word", previous.map_or("", |token| &token.word)]);
    features.add(&["cue", class, "precedes-word", next.map_or("", |token| &token.word)]);
}

fn add_particulars(class: &str, around: &Surroundings, features: &mut Features) {
    for particular in &around.particulars {
        features.add(&["cue", class, "with", particular.name()]);
    }
    for particular in &around.particulars_after {
        features.add(&["cue", class, "then", particular.name()]);
    }
    if around.has_remark {
        features.add(&["cue", class, "with", "remark"]);
    }
}

/// Whether the word judges or claims, and so can make a criterion vague by itself.
pub(super) fn is_strong_cue(token: &Token) -> bool {
    matches!(token.class.family(), Some("judging" | "claiming"))
}

fn is_cue(token: &Token) -> bool {
    is_strong_cue(token) || matches!(token.class, Class::Keeps | Class::Generic)
}

/// Whether a token of this class may tell the reader what to look at.
fn is_particular(class: Class) -> bool {
    matches!(class.family(), Some("naming" | "measuring" | "observing"))
        || matches!(class, Class::Condition | Class::Negation | Class::Every | Class::Whole | Class::Artifact)
}

/// A neighbour's class or, for a small word or a mark, its spelling.
fn sort<'a>(text: &'a str, token: Option<&'a Token>) -> &'a str {
    let Some(token) = token else { return "nothing" };
    match token.class {
        Class::Glue | Class::Condition | Class::Negation => &token.word,
        Class::Break if matches!(&text[token.span.clone()], "(" | "," | ":") => &text[token.span.clone()],
        class => class.name(),
    }
}
