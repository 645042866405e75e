//! Settles by its neighbours the class of a token with two senses, as in "the stable channel" or "mypy is clean".

use super::lexicon::Class;
use super::tokens::Token;

/// Vague by themselves, but often part of the name of something exact.
const ALSO_TERMS: &str = "\
    accessible advanced bad best broad clean complete confidence critical easy experience fair fast feedback full \
    gain good greater heavy high higher instant large lean logical low lower major minor modern natural performance \
    portable positive quality quick responsive rich safe secure security simple slow smaller smart speed stable \
    standard strong style trust verbose verified wide";

/// A number after one of these says which one, not how much.
const NUMBERED: &[&str] = &["phase", "phases", "step", "steps", "stage", "milestone", "sprint", "tier"];

pub(super) fn settle(tokens: &mut [Token]) {
    let states_a_result = tokens.iter().any(|token| matches!(token.class, Class::Observable | Class::Passes));
    for at in 0..tokens.len() {
        let (before, token) = (&tokens[..at], &tokens[at]);
        let next = tokens.get(at + 1).map_or(Class::Break, |next| next.class);
        let follows = |words: &[&str]| before.last().is_some_and(|last| words.contains(&last.word.as_str()));
        let is_in_a_name = if follows(&["a", "an", "the", "on", "in", "with", "each", "every"]) {
            is_thing(next) || next == Class::Observable
        } else {
            is_thing(next) && states_a_result
        };
        tokens[at].class = match token.class {
            Class::Number if follows(NUMBERED) => Class::Other,
            _ if token.word == "clean" && is_about_a_check(before) && !is_thing(next) => Class::Passes,
            _ if is_in_a_name && ALSO_TERMS.split(' ').any(|term| term == token.word) => Class::Term,
            class => class,
        };
    }
}

fn is_about_a_check(before: &[Token]) -> bool {
    let subject = before.iter().rev().take(2).find(|token| token.class != Class::Glue);
    subject.is_some_and(|token| matches!(token.class, Class::Tool | Class::Check | Class::Command))
}

fn is_thing(class: Class) -> bool {
    matches!(class, Class::Other | Class::Artifact | Class::Name | Class::Tool | Class::Version)
}
