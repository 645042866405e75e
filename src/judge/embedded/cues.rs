//! Describes each word that may be vague by what stands around it. "Works" at the end of a claim says little, while
//! "works when the cable is out" names a case to try.

use std::collections::BTreeSet;
use std::ops::Range;

use super::features::{Features, is_content};
use super::lexicon::Class;
use super::tokens::Token;

/// How many words before or after a cue are worth telling apart.
const DISTANCES: [usize; 5] = [1, 2, 3, 5, 8];

/// `remark` is the part of the text that is in brackets.
pub(super) fn describe(text: &str, tokens: &[Token], remark: &Range<usize>, features: &mut Features) {
    let content = tokens.iter().filter(|token| is_content(token)).count();
    let particulars: BTreeSet<_> =
        tokens.iter().map(|token| token.class).filter(|class| is_particular(*class)).collect();
    let (mut words_after, mut particulars_after, mut strong_cues) = (0, BTreeSet::<Class>::new(), 0);
    for (at, token) in tokens.iter().enumerate().rev() {
        let class = token.class.name();
        if is_cue(token) && remark.contains(&token.span.start) {
            features.add(&["remark", class]);
        } else if is_cue(token) {
            let (previous, next) = (tokens[..at].last(), tokens.get(at + 1));
            for cue in [class, &format!("'{}", token.word)] {
                features.add(&["cue", cue]);
                features.add(&["cue", cue, "follows", sort(text, previous)]);
                features.add(&["cue", cue, "precedes", sort(text, next)]);
                features.add_steps(&format!("after-{cue}"), words_after, &DISTANCES);
            }
            features.add_steps(&format!("before-{class}"), content - words_after - 1, &DISTANCES);
            features.add(&["cue", class, "follows-word", previous.map_or("", |token| &token.word)]);
            features.add(&["cue", class, "precedes-word", next.map_or("", |token| &token.word)]);
            if is_strong_cue(token) {
                strong_cues += 1;
                particulars.iter().for_each(|particular| features.add(&["cue", class, "with", particular.name()]));
                particulars_after
                    .iter()
                    .for_each(|particular| features.add(&["cue", class, "then", particular.name()]));
                if !remark.is_empty() {
                    features.add(&["cue", class, "with", "remark"]);
                }
            }
        }
        words_after += usize::from(is_content(token));
        particulars_after.extend(Some(token.class).filter(|class| is_particular(*class)));
    }
    features.add_steps("cues", strong_cues, &[1, 2, 3]);
    features.add_steps("cue-share", strong_cues * 100 / content.max(1), &[10, 20, 30, 50]);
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
