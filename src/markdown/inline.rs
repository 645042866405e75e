//! The words of a piece of Markdown, without its marks.

use pulldown_cmark::{Event, Options, Parser};

/// Drops emphasis, backticks, link destinations and tags, decodes entities, and leaves one space between words.
pub(crate) fn plain(markdown: &str) -> String {
    let one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    if !markdown.contains(['*', '_', '`', '[', '<', '&', '\\', '~']) {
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
