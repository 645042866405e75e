//! Recognises the texts that stand in for content, such as a dash or "None identified".

use super::inline::{has_marks, plain};
use crate::text::{head, is_one_of, strip_word};

const PLACEHOLDERS: [&str; 5] = ["none identified", "none", "n/a", "not applicable", "tbd"];

/// Whether it shows nothing but punctuation, such as a dash or a question mark.
pub(crate) fn is_blank(markdown: &str) -> bool {
    let is_filler = |c: char| c.is_ascii_punctuation() || c.is_whitespace() || matches!(c, '—' | '–' | '−' | '…');
    if has_marks(markdown) { plain(markdown).chars().all(is_filler) } else { markdown.chars().all(is_filler) }
}

/// Whether it is blank, or is one of the phrases that stand in for content.
pub(crate) fn is_placeholder(markdown: &str) -> bool {
    is_blank(markdown) || is_one_of(plain(markdown).trim_end_matches('.'), &PLACEHOLDERS)
}

/// Whether it is a placeholder, perhaps with a remark after it: "None identified — ask again in May".
pub(crate) fn is_dismissal(markdown: &str) -> bool {
    let text = plain(head(markdown, 200));
    let is_remark = |rest: &str| {
        let after_qualifier = ["yet", "so far", "for now"].iter().find_map(|word| strip_word(rest.trim_start(), word));
        !after_qualifier.unwrap_or(rest).trim_start().starts_with(char::is_alphanumeric)
    };
    is_blank(markdown) || PLACEHOLDERS.iter().filter_map(|phrase| strip_word(&text, phrase)).any(is_remark)
}
