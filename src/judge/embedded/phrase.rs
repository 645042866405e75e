//! Picks the words to quote: the vaguest one and its neighbours, exactly as written.

use super::lexicon::Class;
use super::model::Model;
use super::tokens::Token;

/// A clause with no more tokens than this is quoted whole.
const SHORT_CLAUSE: usize = 10;
const NEIGHBOURS: usize = 3;
const LONGEST_QUOTE: usize = 100;

/// The classes that make a criterion vague, worst first.
const CULPRITS: &[Class] = &[
    Class::Rightly,
    Class::Praise,
    Class::Speedy,
    Class::Opinion,
    Class::Works,
    Class::Hedge,
    Class::Comparative,
    Class::Done,
    Class::Unharmed,
    Class::Conforms,
    Class::Activity,
    Class::Grade,
    Class::Attribute,
];

/// The position of the token that is most to blame.
pub(super) fn culprit(tokens: &[Token]) -> Option<usize> {
    let blame = |token: &Token| {
        let rank = CULPRITS.iter().rev().position(|&class| class == token.class);
        (rank, token.class != Class::Glue, Model::CRITERIA.meaning(&token.word))
    };
    (0..tokens.len())
        .rev()
        .filter(|&index| tokens[index].class != Class::Break)
        .max_by_key(|&index| blame(&tokens[index]))
}

/// The clause around `tokens[at]`, or the part of it nearest that token if it is long.
pub(super) fn around(text: &str, tokens: &[Token], at: usize) -> String {
    let (start, end) = clause(text, tokens, at);
    let reach = if end - start < SHORT_CLAUSE { SHORT_CLAUSE } else { NEIGHBOURS };
    let (mut first, mut last) = (start.max(at.saturating_sub(reach)), end.min(at + reach));
    while first > start && first < at && tokens[first].class == Class::Glue {
        first += 1;
    }
    while last > at && matches!(tokens[last].class, Class::Glue | Class::Condition | Class::Every | Class::Negation) {
        last -= 1;
    }
    shortened(&text[tokens[first].span.start..tokens[last].span.end])
}

/// The first clause of a line.
pub(super) fn opening(text: &str, line: &[Token]) -> Option<String> {
    let first = line.first()?;
    Some(shortened(&text[first.span.start..line[clause(text, line, 0).1].span.end]))
}

/// The first line, cut between words if it is long.
pub(super) fn shortened(text: &str) -> String {
    let line = text.trim().lines().next().unwrap_or_default();
    let cut = &line[..line.floor_char_boundary(LONGEST_QUOTE)];
    let whole_words = cut.rsplit_once(' ').filter(|_| cut.len() < line.len()).map_or(cut, |(words, _)| words);
    whole_words.to_owned()
}

/// The first and last token of the run around `at` that no punctuation, markup or line end interrupts.
fn clause(text: &str, tokens: &[Token], at: usize) -> (usize, usize) {
    let joins_next = |&index: &usize| {
        let (left, right) = (&tokens[index], &tokens[index + 1]);
        left.class != Class::Break
            && right.class != Class::Break
            && !text[left.span.end..right.span.start].contains(['\n', '*', '_', '[', ']'])
    };
    (at - (0..at).rev().take_while(joins_next).count(), at + (at..tokens.len() - 1).take_while(joins_next).count())
}
