//! Matches a heading's text to the name of a section.

use super::text::{head, skip_marks};
use crate::audit::plan::template::SectionSpec;
use crate::markdown::plain;

/// A heading in small letters, without its marks, numbering or emoji, and with `&` spelled out.
pub(in crate::audit::plan) struct Name(String);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::audit::plan) enum Fit {
    Exact,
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

    pub(super) fn text(&self) -> &str {
        &self.0
    }

    /// How well it stands for a section, lower being better: the section's own name goes ahead of any synonym.
    pub fn rank(&self, spec: &SectionSpec, strict: bool) -> Option<(bool, Fit, usize)> {
        let lenient = spec.lenient_synonyms.iter().filter(|_| !strict);
        let names = std::iter::once(&spec.name).chain(lenient).chain(&spec.synonyms).enumerate();
        names.filter_map(|(index, name)| Some((index > 0, self.fit(name)?, index))).min()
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
    let is_counter = |it: &str| it.len() == 1 || it.bytes().all(|c| b"ivx".contains(&c));
    !word.contains(char::is_alphabetic)
        || word.starts_with(':') && word.ends_with(':')
        || word.strip_suffix(['.', ')']).is_some_and(is_counter)
}
