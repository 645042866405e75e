//! Says what a vague criterion or an abstract phase lacks, and offers a form of the same kind to fill in.

mod criteria;
mod phases;

use super::lexicon::{Class, stems};
use super::phrase;
use super::tokens::Token;
use crate::judge::Advice;

/// A subject that criteria or phases are often about.
struct Kind {
    /// Lower-case words that point to the subject, each of which also stands for its inflected forms.
    cues: &'static str,
    missing: &'static str,
    form: &'static str,
}

pub(super) fn for_criterion(text: &str, tokens: &[Token]) -> Advice {
    let Some(at) = phrase::culprit(tokens) else { return criteria::BEHAVIOUR.advice(phrase::shortened(text)) };
    let fallback = match tokens[at].class {
        Class::Speedy => &criteria::SPEED,
        Class::Opinion => &criteria::USABILITY,
        Class::Comparative | Class::Hedge => &criteria::AMOUNT,
        Class::Done | Class::Activity => &criteria::EVIDENCE,
        _ => &criteria::BEHAVIOUR,
    };
    // The culprit votes twice: "the login page is fast" is about speed.
    let kind = likeliest(criteria::KINDS, tokens.iter().chain([&tokens[at]])).unwrap_or(fallback);
    kind.advice(phrase::around(text, tokens, at))
}

pub(super) fn for_phase(title: &str, heading: &[Token], body: &str, lines: &[Vec<Token>]) -> Advice {
    let is_label = |line: &[Token]| line.len() < 3 || line[1].class == Class::Break;
    let work = lines.iter().find_map(|line| match line.as_slice() {
        [_, pause, rest @ ..] if pause.class == Class::Break && rest.len() > 1 => Some(rest),
        line => (!is_label(line)).then_some(line),
    });
    let quoted = work.and_then(|line| phrase::opening(body, line)).or_else(|| phrase::opening(title, heading));
    // The title votes twice, since it names the whole phase.
    let kind = likeliest(phases::KINDS, heading.iter().chain(heading).chain(lines.iter().flatten()));
    kind.unwrap_or(&phases::CODE).advice(quoted.unwrap_or_else(|| phrase::shortened(title)))
}

/// The kind with the most cues among the tokens; of equals, the first.
fn likeliest<'a>(kinds: &'static [Kind], tokens: impl Iterator<Item = &'a Token>) -> Option<&'static Kind> {
    const MOST_VOTERS: usize = 200;
    let voters = tokens.filter(|token| token.is_word() && token.class != Class::Glue).take(MOST_VOTERS);
    let forms: Vec<String> = voters.flat_map(|token| stems(&token.word).chain([token.word.clone()])).collect();
    let votes =
        |kind: &Kind| kind.cues.split(' ').map(|cue| forms.iter().filter(|form| *form == cue).count()).sum::<usize>();
    kinds
        .iter()
        .rev()
        .map(|kind| (votes(kind), kind))
        .filter(|&(votes, _)| votes > 0)
        .max_by_key(|&(votes, _)| votes)
        .map(|(_, kind)| kind)
}

impl Kind {
    fn advice(&self, phrase: String) -> Advice {
        Advice { phrase, missing: self.missing.into(), form: self.form.into() }
    }
}
