//! Gives a name back the characters that Markdown took for marks, so that it can be shown as its author meant it.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::text::{first_line, head};

const LINE_BYTES_AT_MOST: usize = 2000;

/// `name` is a part of `plain(markdown)`. The result also has its backticks, its double spaces, a tag such as
/// `<Dialog>` and the underscores of `__init__`. Subjects come from `plain`, and must not change, so this is for display.
pub(crate) fn as_written(name: &str, markdown: &str) -> String {
    let characters = characters(head(first_line(markdown), LINE_BYTES_AT_MOST));
    let is_word = |&(c, is_restored): &(char, bool)| !is_restored && !c.is_whitespace();
    let places: Vec<_> = (0..characters.len()).filter(|at| is_word(&characters[*at])).collect();
    let wanted: Vec<_> = name.chars().filter(|c| !c.is_whitespace()).collect();
    let (mut start, mut end) = (characters.len(), characters.len());
    if !wanted.is_empty() {
        let spells_name = |run: &&[usize]| run.iter().map(|at| characters[*at].0).eq(wanted.iter().copied());
        let Some(run) = places.windows(wanted.len()).find(spells_name) else { return name.into() };
        (start, end) = (run[0], run[run.len() - 1] + 1);
    }
    start -= characters[..start].iter().rev().take_while(|c| !is_word(c)).count();
    end += characters[end..].iter().take_while(|c| !is_word(c)).count();
    characters[start..end].iter().map(|(c, _)| c).collect::<String>().trim().into()
}

/// Each character to show, with whether `plain` drops it.
fn characters(line: &str) -> Vec<(char, bool)> {
    // Prefix a full stop, so that "1. Store" is not parsed as a list item.
    let paragraph = format!(". {line}");
    let mut characters = Vec::new();
    let mut push = |text: &str, is_restored| characters.extend(text.chars().map(|c| (c, is_restored)));
    for (event, span) in Parser::new_ext(&paragraph, Options::ENABLE_STRIKETHROUGH).into_offset_iter() {
        match event {
            Event::Text(text) => push(&text, false),
            Event::Code(code) => {
                push("`", true);
                push(&code, false);
                push("`", true);
            }
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) if is_dunder(&paragraph[span.clone()]) => {
                push("__", true)
            }
            Event::InlineHtml(tag) if tag.to_ascii_lowercase().starts_with("<br") => push(" ", false),
            Event::InlineHtml(tag) if !is_formatting(&tag, line) => push(&tag, true),
            _ => {}
        }
    }
    characters
}

fn is_dunder(strong: &str) -> bool {
    strong.chars().all(|c| c == '_' || c.is_ascii_lowercase() || c.is_ascii_digit())
}

/// A comment, a picture, or a tag that is closed again. Any other tag is being talked about.
fn is_formatting(tag: &str, line: &str) -> bool {
    let name = tag[1..].split([' ', '>']).next().unwrap_or_default();
    name.starts_with(['!', '/']) || line.contains(&format!("</{name}>")) || name == "img" && tag.contains("src=")
}
