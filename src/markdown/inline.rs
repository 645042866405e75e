//! The words of a piece of Markdown, without its marks.

use pulldown_cmark::{Event, Options, Parser};

use crate::text::one_line;

/// Drops emphasis, backticks, link destinations and tags, decodes entities, and leaves one space between words.
pub(crate) fn plain(markdown: &str) -> String {
    if !has_marks(markdown) {
        return one_line(markdown);
    }
    // Prefix a full stop, so that "1. Store" is not parsed as a list item.
    let paragraph = format!(". {}", one_line(markdown));
    let mut words = String::new();
    for event in Parser::new_ext(&paragraph, Options::ENABLE_STRIKETHROUGH) {
        match event {
            Event::Text(text) | Event::Code(text) => words.push_str(&text),
            Event::InlineHtml(tag) if tag.to_ascii_lowercase().starts_with("<br") => words.push(' '),
            _ => {}
        }
    }
    one_line(words.strip_prefix('.').unwrap_or(&words))
}

/// Whether `plain` may drop more than spaces from this text.
pub(super) fn has_marks(markdown: &str) -> bool {
    markdown.bytes().any(|byte| matches!(byte, b'*' | b'_' | b'`' | b'[' | b'<' | b'&' | b'\\' | b'~'))
}
