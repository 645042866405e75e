//! Small questions about words, which the readers share.

use crate::markdown::plain;

const PLACEHOLDERS: [&str; 5] = ["none identified", "none", "n/a", "not applicable", "tbd"];

/// The runs of letters and digits.
pub(in crate::audit::plan) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// What follows `word`, when the text starts with that whole word in any letter case.
pub(in crate::audit::plan) fn strip_word<'t>(text: &'t str, word: &str) -> Option<&'t str> {
    strip_start(text, word).filter(|rest| !rest.starts_with(char::is_alphanumeric))
}

pub(super) fn strip_start<'t>(text: &'t str, start: &str) -> Option<&'t str> {
    text.split_at_checked(start.len()).filter(|(head, _)| head.eq_ignore_ascii_case(start)).map(|(_, rest)| rest)
}

pub(super) fn is_one_of(word: &str, known: &[&str]) -> bool {
    known.iter().any(|it| it.eq_ignore_ascii_case(word))
}

pub(super) fn has_word(text: &str, known: &[&str]) -> bool {
    words(text).any(|word| is_one_of(word, known))
}

/// Whether the words of one of the phrases follow each other in the text, whatever stands between them.
pub(super) fn has_phrase(text: &str, phrases: &[&str]) -> bool {
    let mut rest = words(text);
    while let Some(first) = rest.next() {
        let goes_on = |phrase: &&str| {
            let mut next = rest.clone();
            let is_next = |word| next.next().is_some_and(|it| it.eq_ignore_ascii_case(word));
            strip_word(phrase, first).is_some_and(|others| words(others).all(is_next))
        };
        if phrases.iter().any(goes_on) {
            return true;
        }
    }
    false
}

/// The text from its first letter or digit.
pub(super) fn skip_marks(text: &str) -> &str {
    text.trim_start_matches(|c: char| !c.is_alphanumeric())
}

pub(super) fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
}

pub(super) fn first_line(text: &str) -> &str {
    text.trim_start().lines().next().unwrap_or(text).trim_end()
}

/// At most the first `bytes`, which keeps a look around one spot cheap on a very long line.
pub(super) fn head(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

pub(super) fn tail(text: &str, bytes: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(bytes))..]
}

/// Nothing, a dash or a question mark.
pub(super) fn is_blank(markdown: &str) -> bool {
    plain(markdown).chars().all(|c| c.is_ascii_punctuation() || matches!(c, ' ' | '—' | '–' | '−' | '…'))
}

/// Blank, or one of the phrases that stand in for content.
pub(super) fn is_placeholder(markdown: &str) -> bool {
    is_blank(markdown) || is_one_of(plain(markdown).trim_end_matches('.'), &PLACEHOLDERS)
}

/// A placeholder, or one with a remark after it: "None identified — ask again in May".
pub(super) fn is_dismissal(markdown: &str) -> bool {
    let text = plain(head(markdown, 200));
    let is_remark = |rest: &str| {
        let rest = ["yet", "so far", "for now"].iter().find_map(|it| strip_word(rest.trim_start(), it)).unwrap_or(rest);
        !rest.trim_start().starts_with(char::is_alphanumeric)
    };
    is_blank(markdown) || PLACEHOLDERS.iter().filter_map(|phrase| strip_word(&text, phrase)).any(is_remark)
}

pub(super) fn without_parentheses(text: &str) -> String {
    let mut depth = 0_usize;
    let outside = text.chars().filter(|c| {
        let was_outside = depth == 0;
        match c {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        was_outside && depth == 0
    });
    outside.collect()
}

/// The bold words that open a text.
pub(super) fn bold_lead(markdown: &str) -> Option<&str> {
    let text = markdown.trim_start_matches(|c: char| !c.is_ascii() || c == ' ' || c == '~');
    ["**", "__"].into_iter().find_map(|mark| Some(text.strip_prefix(mark)?.split_once(mark)?.0))
}

/// A title without the separators that tied it to its id.
pub(super) fn trim_separators(text: &str) -> &str {
    text.trim_matches([' ', ':', '.', '-', '—', '–', '·', '|', '_', ',']).trim_start_matches([')', ']', ' '])
}
