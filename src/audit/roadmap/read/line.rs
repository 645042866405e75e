//! The shapes of single lines. Both tools read these files by line, so a heading counts even inside `<details>`.

use crate::audit::roadmap::id::starts_with_digit;

const EMPHASIS: [char; 3] = ['*', '_', '`'];

/// A list item.
pub(super) struct Item<'a> {
    pub indent: usize,
    pub is_numbered: bool,
    /// What stands between the brackets of its checkbox.
    pub mark: Option<char>,
    pub text: &'a str,
}

/// The level and the title.
pub(super) fn heading(line: &str) -> Option<(usize, &str)> {
    let text = line.trim_start();
    let title = text.trim_start_matches('#');
    let level = text.len() - title.len();
    let is_heading = (1..=6).contains(&level) && indent(line) < 4 && title.starts_with(char::is_whitespace);
    is_heading.then(|| (level, title.trim().trim_end_matches('#').trim_end()))
}

pub(super) fn item(line: &str) -> Option<Item<'_>> {
    let text = line.trim_start();
    let is_numbered = starts_with_digit(text);
    let rest = match is_numbered {
        true => text.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(['.', ')']),
        false => text.strip_prefix(['-', '*', '+']),
    };
    let rest = rest.filter(|rest| rest.starts_with(char::is_whitespace))?.trim();
    let checkbox = rest.strip_prefix('[').and_then(|inside| {
        let mark = inside.chars().next()?;
        let after = inside[mark.len_utf8()..].strip_prefix(']').filter(|after| !after.starts_with('('))?;
        Some((mark, after.trim_start()))
    });
    let (mark, text) = checkbox.map_or((None, rest), |(mark, text)| (Some(mark), text));
    Some(Item { indent: indent(line), is_numbered, mark, text })
}

impl Item<'_> {
    /// `None` with no checkbox, or one such as `[~]`.
    pub fn ticked(&self) -> Option<bool> {
        match self.mark? {
            'x' | 'X' => Some(true),
            mark => mark.is_whitespace().then_some(false),
        }
    }
}

/// The value of `Name: value`, in any letter case and behind any bullet or emphasis.
pub(super) fn field_named<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let text = item(line).map_or(line, |item| item.text);
    let value = unemphasised(after(unemphasised(text), name)?).strip_prefix([':', '：'])?;
    Some(unemphasised(value))
}

/// What follows `word` at the start of `text`, in any letter case. The word must end there.
pub(super) fn after<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    (start.eq_ignore_ascii_case(word) && !rest.starts_with(|c: char| c.is_ascii_alphabetic()))
        .then(|| rest.trim_start())
}

/// Whether `text` holds `words`, which are in lower case, in any case and spacing.
pub(super) fn mentions(text: &str, words: &str) -> bool {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_lowercase().contains(words)
}

pub(super) fn unemphasised(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || EMPHASIS.contains(&c))
}

/// From the first letter or digit.
pub(super) fn undecorated(text: &str) -> &str {
    text.trim_start_matches(|c: char| !c.is_alphanumeric())
}

/// The part of `text` before `rest`, which is its tail.
pub(super) fn before<'a>(text: &'a str, rest: &str) -> &'a str {
    &text[..text.len() - rest.len()]
}

/// Each section whose heading `is_wanted`: that line, and the lines up to the next heading of its level or above.
pub(super) fn sections<'l, 'a>(
    lines: &'l [&'a str],
    is_wanted: impl Fn(usize, &str) -> bool,
) -> impl Iterator<Item = (&'a str, &'l [&'a str])> {
    let mut rest = lines;
    std::iter::from_fn(move || {
        let wanted = |(index, line): (usize, &&str)| {
            heading(line).filter(|(level, title)| is_wanted(*level, title)).map(|(level, _)| (index, level))
        };
        let (start, level) = rest.iter().enumerate().find_map(wanted)?;
        let (title, below) = (rest[start], &rest[start + 1..]);
        let end = below.iter().position(|line| heading(line).is_some_and(|(next, _)| next <= level));
        let body;
        (body, rest) = below.split_at(end.unwrap_or(below.len()));
        Some((title, body))
    })
}

fn indent(line: &str) -> usize {
    line.chars().take_while(|c| c.is_whitespace()).map(|c| if c == '\t' { 4 } else { 1 }).sum()
}
