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
        Class::Comparative => &criteria::AMOUNT,
        Class::Done | Class::Activity => &criteria::EVIDENCE,
        _ if says_what_people_can_do(tokens) => &criteria::USABILITY,
        _ => &criteria::BEHAVIOUR,
    };
    // The culprit comes first: "the error page is fast" is about speed. Advice on the wrong subject is worse than
    // general advice, so the other words count only when they agree.
    let kind = only_kind(&tokens[at..=at]).or_else(|| only_kind(tokens)).unwrap_or(fallback);
    kind.advice(phrase::around(text, tokens, at))
}

/// Whether the text opens like "Users can" or "Customers are", and not like "User list".
fn says_what_people_can_do(tokens: &[Token]) -> bool {
    matches!(tokens, [who, next, ..] if who.class == Class::People && (next.class == Class::Glue || next.word == "can-use"))
}

/// The kind of criterion that the tokens point to, unless they point to several.
fn only_kind(tokens: &[Token]) -> Option<&'static Kind> {
    let forms = forms(tokens.iter());
    let mut kinds = criteria::KINDS.iter().filter(|kind| kind.votes(&forms) > 0);
    let first = kinds.next()?;
    kinds.next().is_none().then_some(first)
}

pub(super) fn for_phase(title: &str, heading: &[Token], body: &str, lines: &[Vec<Token>]) -> Advice {
    let work = lines.iter().map(|line| without_label(line)).find(|line| line.len() > 1);
    let quoted = work.and_then(|line| phrase::opening(body, line)).or_else(|| phrase::opening(title, heading));
    // The title votes twice, since it names the whole phase. One cue in the body may be a side task.
    let kind = likeliest_phase(heading.iter().chain(heading).chain(lines.iter().flatten()));
    kind.unwrap_or(&phases::CODE).advice(quoted.unwrap_or_else(|| phrase::shortened(title)))
}

/// Drops the likes of `Goal:` from the start of a line.
fn without_label(line: &[Token]) -> &[Token] {
    match line {
        [_, pause, rest @ ..] if pause.class == Class::Break => rest,
        _ => line,
    }
}

/// The kind with the most cues among the tokens, if it has two or more; of equals, the first.
fn likeliest_phase<'a>(tokens: impl Iterator<Item = &'a Token>) -> Option<&'static Kind> {
    let forms = forms(tokens);
    let counted = phases::KINDS.iter().rev().map(|kind| (kind.votes(&forms), kind));
    counted.filter(|&(votes, _)| votes >= 2).max_by_key(|&(votes, _)| votes).map(|(_, kind)| kind)
}

/// The words, each with what it may be a form of.
fn forms<'a>(tokens: impl Iterator<Item = &'a Token>) -> Vec<String> {
    const MOST_VOTERS: usize = 200;
    let voters = tokens.filter(|token| token.is_word() && token.class != Class::Glue).take(MOST_VOTERS);
    voters.flat_map(|token| stems(&token.word).chain([token.word.clone()])).collect()
}

impl Kind {
    fn votes(&self, forms: &[String]) -> usize {
        self.cues.split(' ').map(|cue| forms.iter().filter(|form| *form == cue).count()).sum()
    }

    fn advice(&self, phrase: String) -> Advice {
        Advice { phrase, missing: self.missing.into(), form: self.form.into() }
    }
}
