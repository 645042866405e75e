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
        _ if tokens[0].class == Class::People && tokens.get(1).is_some_and(|next| next.class == Class::Glue) => {
            &criteria::USABILITY
        }
        _ => &criteria::BEHAVIOUR,
    };
    // The culprit votes twice: "the login page is fast" is about speed.
    let kind = likeliest(criteria::KINDS, tokens.iter().chain([&tokens[at]]), 1).unwrap_or(fallback);
    kind.advice(phrase::around(text, tokens, at))
}

pub(super) fn for_phase(title: &str, heading: &[Token], body: &str, lines: &[Vec<Token>]) -> Advice {
    let work = lines.iter().map(|line| without_label(line)).find(|line| line.len() > 1);
    let quoted = work.and_then(|line| phrase::opening(body, line)).or_else(|| phrase::opening(title, heading));
    // The title votes twice, since it names the whole phase. One cue in the body may be a side task.
    let kind = likeliest(phases::KINDS, heading.iter().chain(heading).chain(lines.iter().flatten()), 2);
    kind.unwrap_or(&phases::CODE).advice(quoted.unwrap_or_else(|| phrase::shortened(title)))
}

/// Drops the likes of `Goal:` from the start of a line.
fn without_label(line: &[Token]) -> &[Token] {
    match line {
        [_, pause, rest @ ..] if pause.class == Class::Break => rest,
        _ => line,
    }
}

/// The kind with the most cues among the tokens; of equals, the first.
fn likeliest<'a>(
    kinds: &'static [Kind],
    tokens: impl Iterator<Item = &'a Token>,
    fewest_votes: usize,
) -> Option<&'static Kind> {
    const MOST_VOTERS: usize = 200;
    let voters = tokens.filter(|token| token.is_word() && token.class != Class::Glue).take(MOST_VOTERS);
    let forms: Vec<String> = voters.flat_map(|token| stems(&token.word).chain([token.word.clone()])).collect();
    let votes =
        |kind: &Kind| kind.cues.split(' ').map(|cue| forms.iter().filter(|form| *form == cue).count()).sum::<usize>();
    kinds
        .iter()
        .rev()
        .map(|kind| (votes(kind), kind))
        .filter(|&(votes, _)| votes >= fewest_votes)
        .max_by_key(|&(votes, _)| votes)
        .map(|(_, kind)| kind)
}

impl Kind {
    fn advice(&self, phrase: String) -> Advice {
        Advice { phrase, missing: self.missing.into(), form: self.form.into() }
    }
}
