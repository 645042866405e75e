//! Headings and list items as single lines. These count even where Markdown hides them, as inside `<details>`.

use crate::text::starts_with_digit;

/// A list item.
pub(crate) struct ListItem<'a> {
    pub indent: usize,
    pub is_numbered: bool,
    /// What stands between the brackets of its checkbox.
    pub mark: Option<char>,
    pub text: &'a str,
}

/// The level and the title.
pub(crate) fn heading(line: &str) -> Option<(usize, &str)> {
    let text = line.trim_start();
    let title = text.trim_start_matches('#');
    let level = text.len() - title.len();
    let is_heading = (1..=6).contains(&level) && indent(line) < 4 && title.starts_with(char::is_whitespace);
    is_heading.then(|| (level, title.trim().trim_end_matches('#').trim_end()))
}

pub(crate) fn item(line: &str) -> Option<ListItem<'_>> {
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
    Some(ListItem { indent: indent(line), is_numbered, mark, text })
}

impl ListItem<'_> {
    /// `None` with no checkbox, or one such as `[~]`.
    pub fn ticked(&self) -> Option<bool> {
        match self.mark? {
            'x' | 'X' => Some(true),
            mark => mark.is_whitespace().then_some(false),
        }
    }
}

fn indent(line: &str) -> usize {
    line.chars().take_while(|c| c.is_whitespace()).map(|c| if c == '\t' { 4 } else { 1 }).sum()
}
