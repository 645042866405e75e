//! Users' text on the page. The templates escape markup, and `super::render` escapes control characters.

use maud::{Markup, html};

/// Characters of any one string that reach the page.
const SHOWN_AT_MOST: usize = 2000;

/// A sentence of the report, with its `quoted` parts set as code. The backticks stay, as they may be part of a name.
pub(super) fn prose(sentence: &str) -> Markup {
    let sentence = bounded(sentence);
    if sentence.matches('`').count() % 2 == 1 || sentence.contains("``") {
        return html! { (sentence) };
    }
    html! {
        @for (index, part) in sentence.split('`').enumerate() {
            @if index % 2 == 1 { code { "`" (part) "`" } } @else { (part) }
        }
    }
}

pub(super) fn bounded(text: &str) -> String {
    start_of(text, SHOWN_AT_MOST)
}

/// The first `most` characters, and an ellipsis if there are more.
pub(super) fn start_of(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}
