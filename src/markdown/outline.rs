//! A document's headings, the sections under them, and how a heading is matched to a name.

use super::{Document, Kind, Node, line, plain};
use crate::text::{head, skip_marks};

pub(crate) struct Heading<'d> {
    pub level: u8,
    pub node: Node<'d>,
    /// Where the next heading of its level or a higher one starts.
    pub section_end: usize,
}

/// The headings among `blocks`, which are a document's top-level blocks or all of them.
pub(crate) fn headings<'d>(document: Document<'d>, blocks: impl Iterator<Item = Node<'d>>) -> Vec<Heading<'d>> {
    let mut headings: Vec<Heading<'d>> = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    for node in blocks {
        let Kind::Heading(level) = node.kind() else { continue };
        while let Some(index) = open.pop_if(|index| headings[*index].level >= level) {
            headings[index].section_end = node.span().start;
        }
        open.push(headings.len());
        headings.push(Heading { level, node, section_end: document.text.len() });
    }
    headings
}

/// For a file that is read by line: each wanted heading's line, with the lines of its section.
/// `is_wanted` is given a heading's level and title.
pub(crate) fn sections<'l, 'a>(
    lines: &'l [&'a str],
    is_wanted: impl Fn(usize, &str) -> bool,
) -> impl Iterator<Item = (&'a str, &'l [&'a str])> {
    let mut sections = Vec::new();
    let mut rest = lines;
    while let Some((first, below)) = rest.split_first() {
        rest = below;
        let Some((level, _)) = line::heading(first).filter(|(level, title)| is_wanted(*level, title)) else { continue };
        let end = below.iter().position(|text| line::heading(text).is_some_and(|(next, _)| next <= level));
        let (body, after) = below.split_at(end.unwrap_or(below.len()));
        sections.push((*first, body));
        rest = after;
    }
    sections.into_iter()
}

/// A heading in lower case, without its marks, numbering or emoji, and with `&` spelled out.
pub(crate) struct Name(String);

/// How a heading matches a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    Exact,
    /// A remark follows the name, as in "Risks (draft)".
    WithTail,
}

impl Name {
    pub fn of(heading: &str) -> Self {
        let text = plain(head(heading, 300)).to_lowercase();
        let mut words = text.split(' ').map(|word| if word == "&" { "and" } else { word }).peekable();
        while words.next_if(|word| is_ornament(word)).is_some() {}
        let text = words.collect::<Vec<_>>().join(" ");
        Self(skip_marks(text.trim_start_matches(|c: char| c.is_ascii_digit())).to_owned())
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn fit(&self, name: &str) -> Option<Fit> {
        // Most headings differ at once, and then the name need not be put in the same form.
        let differ = |(a, b): (u8, u8)| b.is_ascii_alphabetic() && !a.eq_ignore_ascii_case(&b);
        if self.0.bytes().next().zip(name.bytes().next()).is_some_and(differ) && !name.contains('.') {
            return None;
        }
        let name = Self::of(name).0;
        let rest = self.0.strip_prefix(&name).filter(|_| !name.is_empty())?;
        let rest = rest.strip_prefix('s').unwrap_or(rest);
        if !rest.contains(char::is_alphanumeric) {
            return Some(Fit::Exact);
        }
        // A hyphen with no space before it joins two words.
        let tail = rest.trim_start_matches(|c: char| c == ' ' || !c.is_ascii() && !c.is_alphanumeric() && !is_stop(c));
        let has_tail = tail.starts_with(is_stop) || rest.starts_with(" -") || rest.starts_with(" and ");
        has_tail.then_some(Fit::WithTail)
    }
}

fn is_stop(c: char) -> bool {
    matches!(c, '(' | '[' | '{' | ':' | '—' | '–' | '·' | '/' | ',')
}

/// `3.`, `§2.1`, `iv)`, `b.`, an emoji or its `:name:`.
fn is_ornament(word: &str) -> bool {
    let is_counter = |counter: &str| counter.len() == 1 || counter.bytes().all(|c| b"ivx".contains(&c));
    !word.contains(char::is_alphabetic)
        || word.starts_with(':') && word.ends_with(':')
        || word.strip_suffix(['.', ')']).is_some_and(is_counter)
}
