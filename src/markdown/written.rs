//! Gives a name back the characters that Markdown took for marks, so that it can be shown as its author meant it.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::plain;
use crate::text::{first_line, head};

const LINE_BYTES_AT_MOST: usize = 2000;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// What a name is found by.
    Word,
    Space,
    /// A backtick or an underscore. It belongs to the word that it touches.
    Mark,
    /// A part of a tag that is being talked about.
    Tag,
}

/// `name` is a part of `markdown`, with or without its formatting. The result has no formatting, but has its
/// backticks, its double spaces, a tag such as `<Dialog>` and the underscores of `__init__`.
/// Subjects come from `plain`, and must not change, so this is for display.
pub(crate) fn as_written(name: &str, markdown: &str) -> String {
    let characters = characters(head(first_line(markdown), LINE_BYTES_AT_MOST));
    let Some(found) = find(name, &characters).or_else(|| find(&plain(name), &characters)) else { return name.into() };
    let kinds = |range: Range<usize>| characters[range].iter().map(|(_, kind)| *kind);
    let start = found.start - margin(kinds(0..found.start).rev());
    let end = found.end + margin(kinds(found.end..characters.len()));
    characters[start..end].iter().map(|(c, _)| c).collect::<String>().trim().into()
}

/// A name with no word was nothing but a tag.
fn find(name: &str, characters: &[(char, Kind)]) -> Option<Range<usize>> {
    let wanted: Vec<_> = name.chars().filter(|c| kind_of(*c) == Kind::Word).collect();
    if wanted.is_empty() {
        return characters.iter().position(|(_, kind)| *kind == Kind::Tag).map(|start| start..start);
    }
    let places: Vec<_> = (0..characters.len()).filter(|at| characters[*at].1 == Kind::Word).collect();
    let spells_name = |run: &&[usize]| run.iter().map(|at| characters[*at].0).eq(wanted.iter().copied());
    places.windows(wanted.len()).find(spells_name).map(|run| run[0]..run[run.len() - 1] + 1)
}

/// How many of the characters beside a name's words belong to it.
fn margin(outwards: impl Iterator<Item = Kind> + Clone) -> usize {
    let marks = outwards.clone().take_while(|kind| *kind == Kind::Mark).count();
    marks + outwards.skip(marks).take_while(|kind| matches!(kind, Kind::Space | Kind::Tag)).count()
}

/// Each character to show.
fn characters(line: &str) -> Vec<(char, Kind)> {
    // Prefix a full stop, so that "1. Store" is not parsed as a list item.
    let paragraph = format!(". {line}");
    let mut characters = Vec::new();
    for (event, span) in Parser::new_ext(&paragraph, Options::ENABLE_STRIKETHROUGH).into_offset_iter() {
        let text = match event {
            Event::Text(text) => text.into_string(),
            Event::Code(code) => format!("`{code}`"),
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) if is_dunder(&paragraph[span.clone()]) => {
                "__".into()
            }
            Event::InlineHtml(tag) if tag.to_ascii_lowercase().starts_with("<br") => " ".into(),
            Event::InlineHtml(tag) if !is_formatting(&tag, line) => {
                characters.extend(tag.chars().map(|c| (c, Kind::Tag)));
                continue;
            }
            _ => continue,
        };
        characters.extend(text.chars().map(|c| (c, kind_of(c))));
    }
    characters
}

fn kind_of(c: char) -> Kind {
    match c {
        '`' | '_' => Kind::Mark,
        _ if c.is_whitespace() => Kind::Space,
        _ => Kind::Word,
    }
}

fn is_dunder(strong: &str) -> bool {
    strong.chars().all(|c| c == '_' || c.is_ascii_lowercase() || c.is_ascii_digit())
}

/// A comment, a picture, or a tag that is closed again. Any other tag is being talked about.
fn is_formatting(tag: &str, line: &str) -> bool {
    let name = tag[1..].split([' ', '>']).next().unwrap_or_default();
    name.starts_with(['!', '/']) || line.contains(&format!("</{name}>")) || name == "img" && tag.contains("src=")
}
