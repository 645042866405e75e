//! Settles by its neighbours the class of a token with two senses, as in "the stable channel" or "mypy is clean".

use super::lexicon::Class;
use super::tokens::Token;

/// Vague by themselves, but often part of the name of something exact.
const ALSO_TERMS: &str = "\
    accessible advanced bad best broad clean complete confidence critical easy experience fair fast feedback full \
    gain good greater heavy high higher instant large lean logical low lower major minor modern natural performance \
    portable positive quality quick responsive rich safe secure security simple slow smaller smart speed stable \
    standard strong style trust verbose verified wide";

/// These open a criterion to pick out its subject, and make no claim.
const SUBJECT_WORDS: &str = "large heavy broad important relevant common confidence";

/// After a hyphen these make a term, as in "studio-wide" and "null-safe".
const EXACT_IN_COMPOUNDS: &str = "wide safe confidence relevant appropriate optimized optimised defined accurate";

const NAMES_A_THING: &str = "experience experienced learning feedback trust insight insights engagement visibility";

/// A number after one of these says which one, not how much.
const NUMBERED: &[&str] = &["phase", "phases", "step", "steps", "stage", "milestone", "sprint", "tier"];

/// Things that can be counted before and after a change, so that "fewer" or "smaller" needs no number.
const COUNTED: &[&str] = &["count", "counts", "number", "size", "total", "coverage", "warnings"];

pub(super) fn settle(text: &str, tokens: &mut [Token]) {
    let states_a_result = tokens.iter().any(|token| matches!(token.class, Class::Observable | Class::Passes));
    let has_a_count = tokens.iter().any(|token| COUNTED.contains(&token.word.as_str()));
    let names_a_tool = tokens.iter().any(|token| token.class == Class::Tool || token.class.is_literal());
    let has_people = tokens.iter().any(|token| token.class == Class::People);
    for at in 0..tokens.len() {
        let (before, token) = (&tokens[..at], &tokens[at]);
        let next = tokens.get(at + 1).map_or(Class::Break, |next| next.class);
        let follows = |words: &[&str]| before.last().is_some_and(|last| words.contains(&last.word.as_str()));
        let is_in_a_name = if follows(&["a", "an", "the", "on", "in", "with", "each", "every"]) {
            is_thing(next) || next == Class::Observable
        } else {
            is_thing(next) && states_a_result
        };
        let ends_a_compound =
            text[..token.span.start].strip_suffix('-').is_some_and(|head| head.ends_with(char::is_alphabetic));
        tokens[at].class = match token.class {
            _ if ends_a_compound && is_one_of(token, EXACT_IN_COMPOUNDS) => Class::Term,
            Class::Number if follows(NUMBERED) => Class::Other,
            Class::Comparative if (has_a_count || follows(&["no", "not"])) && is_plain_direction(&token.word) => {
                Class::Observable
            }
            _ if is_one_of(token, "clean successful") && is_about_a_check(before) && !is_thing(next) => Class::Passes,
            _ if token.word == "clean" && next == Class::Break && names_a_tool => Class::Passes,
            // "Experience level" and "learning progress" are things in a product, and nobody's opinion.
            Class::Opinion if is_one_of(token, NAMES_A_THING) && (is_thing(next) || next == Class::People) => {
                Class::Term
            }
            _ if token.word == "satisfied" && !has_people => Class::Done,
            // "Fully removed" and "the full suite" say how much exactly.
            _ if token.word == "fully" && matches!(next, Class::Edit | Class::Observable | Class::Other) => Class::Term,
            _ if token.word == "full" && (is_thing(next) || matches!(next, Class::Check | Class::Make)) => Class::Term,
            // In "the review queue" and "large files are split", the word only says which thing is meant.
            Class::Activity if at > 0 && is_thing(next) => Class::Term,
            _ if at == 0 && is_thing(next) && is_one_of(token, SUBJECT_WORDS) => Class::Term,
            _ if token.word == "regression" && matches!(next, Class::Passes | Class::Check) => Class::Check,
            _ if is_in_a_name && is_one_of(token, ALSO_TERMS) => Class::Term,
            class => class,
        };
    }
}

fn is_one_of(token: &Token, words: &str) -> bool {
    words.split(' ').any(|word| word == token.word)
}

/// Whether a comparative says only up or down. "Better" and "optimised" also need an opinion.
fn is_plain_direction(word: &str) -> bool {
    ["decreas", "increas", "reduc", "fewer", "lower", "higher", "smaller", "grow"]
        .iter()
        .any(|stem| word.starts_with(stem))
}

fn is_about_a_check(before: &[Token]) -> bool {
    let subject = before.iter().rev().take(2).find(|token| !matches!(token.class, Class::Glue | Class::Break));
    subject.is_some_and(|token| {
        matches!(token.class, Class::Tool | Class::Check | Class::Command | Class::Passes) || token.word == "build"
    })
}

fn is_thing(class: Class) -> bool {
    matches!(class, Class::Other | Class::Artifact | Class::Name | Class::Tool | Class::Version)
}
