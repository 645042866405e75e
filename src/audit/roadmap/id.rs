//! A phase's number, such as `7`, `7A`, `7.1.2` or `2-01`.

use crate::text::starts_with_digit;
use std::fmt;

/// Keeps all arithmetic on phase numbers far from overflow.
pub(super) const MAX_DIGITS: usize = 15;
const BACKLOG: u64 = 999;
const LAST_AFTER_BACKLOG: u64 = 1099;

/// Ordered as phases run. `02` equals `2`, and `1.10` is not `1.1`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct PhaseId {
    /// The `2` of `2-01`, where a project numbers each milestone's phases afresh.
    pub milestone: Option<u64>,
    first: Part,
    insertions: Vec<Part>,
}

type Part = (u64, Option<char>);

impl PhaseId {
    pub fn whole(number: u64) -> Self {
        Self { milestone: None, first: (number, None), insertions: Vec::new() }
    }

    /// The id at the start of `text`, and what follows it.
    pub fn take(text: &str) -> Option<(Self, &str)> {
        let (first, mut rest) = take_part(text)?;
        let mut insertions = Vec::new();
        while let Some(after) = rest.strip_prefix('.').filter(|after| starts_with_digit(after)) {
            let (part, after) = take_part(after)?;
            insertions.push(part);
            rest = after;
        }
        Some((Self { milestone: None, first, insertions }, rest))
    }

    pub fn in_milestone(self, milestone: Option<u64>) -> Self {
        Self { milestone, ..self }
    }

    /// The `7` of `7A` or `7.1`.
    pub fn number(&self) -> u64 {
        self.first.0
    }

    /// How many dotted parts follow the number.
    pub fn depth(&self) -> usize {
        self.insertions.len()
    }

    pub fn has_letter(&self) -> bool {
        self.insertions.iter().chain([&self.first]).any(|(_, letter)| letter.is_some())
    }

    pub fn is_whole(&self) -> bool {
        self.depth() == 0 && !self.has_letter()
    }

    /// GSD's `0.x` and its backlog, `999.x`. GSD numbers a phase that is added after the backlog from 1000.
    pub fn is_outside_sequence(&self) -> bool {
        [Some(self.number()), self.milestone]
            .iter()
            .any(|number| matches!(number, Some(0 | BACKLOG..=LAST_AFTER_BACKLOG)))
    }
}

/// The whole number at the start of `text`, and what follows it.
pub(super) fn take_number(text: &str) -> Option<(u64, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    Some((digits.parse().ok().filter(|_| digits.len() <= MAX_DIGITS)?, rest))
}

fn take_part(text: &str) -> Option<(Part, &str)> {
    let (number, rest) = take_number(text)?;
    let letter = rest.chars().next().filter(char::is_ascii_alphabetic);
    let rest = &rest[usize::from(letter.is_some())..];
    let part = (number, letter.map(|letter| letter.to_ascii_uppercase()));
    (!rest.starts_with(|c: char| c.is_ascii_alphanumeric())).then_some((part, rest))
}

impl fmt::Display for PhaseId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |part: &Part| part.1.map(String::from).unwrap_or_default();
        match self.milestone {
            Some(milestone) => write!(f, "{milestone}-{:02}{}", self.number(), letter(&self.first))?,
            None => write!(f, "{}{}", self.number(), letter(&self.first))?,
        }
        self.insertions.iter().try_for_each(|part| write!(f, ".{}{}", part.0, letter(part)))
    }
}
