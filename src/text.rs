//! Small questions about words and slices of text, which all readers share. It knows nothing of Markdown's blocks.

use std::ops::Range;

/// Byte offsets into a text.
pub(crate) type Span = Range<usize>;

/// Where `part`, a slice of `text`, lies in it. Any other string gives an empty span at the start.
pub(crate) fn span_within(text: &str, part: &str) -> Span {
    let start = (part.as_ptr() as usize).wrapping_sub(text.as_ptr() as usize);
    let inside = start <= text.len() && part.len() <= text.len() - start;
    debug_assert!(inside || part.is_empty(), "{part:?} is not a slice of the text");
    if inside { start..start + part.len() } else { 0..0 }
}

/// The runs of letters and digits.
pub(crate) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// What follows `start`, if the text begins with it in any letter case.
pub(crate) fn strip_start<'t>(text: &'t str, start: &str) -> Option<&'t str> {
    let (head, rest) = text.split_at_checked(start.len())?;
    head.eq_ignore_ascii_case(start).then_some(rest)
}

/// What follows `word`, if the text begins with that whole word in any letter case.
pub(crate) fn strip_word<'t>(text: &'t str, word: &str) -> Option<&'t str> {
    strip_start(text, word).filter(|rest| !rest.starts_with(char::is_alphanumeric))
}

/// Like [`strip_word`], but the spaces before and between the words of the phrase do not matter.
pub(crate) fn strip_phrase<'t>(text: &'t str, phrase: &str) -> Option<&'t str> {
    // Callers try many phrases on each line, and the first letter rules out nearly all of them.
    if let (Some(wanted), Some(found)) = (phrase.trim_ascii_start().bytes().next(), text.trim_start().bytes().next())
        && !wanted.eq_ignore_ascii_case(&found)
    {
        return None;
    }
    let mut rest = text;
    for word in phrase.split_ascii_whitespace() {
        rest = strip_start(rest.trim_start(), word)?;
    }
    (!rest.starts_with(char::is_alphanumeric)).then_some(rest)
}

/// Like [`strip_word`], but a number may follow at once, as in `Phase2`. The spaces after the word are dropped.
pub(crate) fn after_word<'t>(text: &'t str, word: &str) -> Option<&'t str> {
    let rest = strip_start(text, word)?;
    (!rest.starts_with(|c: char| c.is_ascii_alphabetic())).then(|| rest.trim_start())
}

/// The part of `text` before `rest`, which must be its tail.
pub(crate) fn before<'t>(text: &'t str, rest: &str) -> &'t str {
    &text[..text.len() - rest.len()]
}

pub(crate) fn is_one_of(word: &str, known: &[&str]) -> bool {
    known.iter().any(|candidate| candidate.eq_ignore_ascii_case(word))
}

pub(crate) fn has_word(text: &str, known: &[&str]) -> bool {
    words(text).any(|word| is_one_of(word, known))
}

/// Whether the words of one of the phrases follow each other in the text, whatever stands between them.
pub(crate) fn has_phrase(text: &str, phrases: &[&str]) -> bool {
    let mut rest = words(text);
    while let Some(first) = rest.next() {
        for phrase in phrases {
            let Some(others) = strip_word(phrase, first) else { continue };
            let mut following = rest.clone();
            if words(others).all(|word| following.next().is_some_and(|next| next.eq_ignore_ascii_case(word))) {
                return true;
            }
        }
    }
    false
}

/// Whether `text` contains `part`, in any letter case and spacing. `part` must be in lower case.
pub(crate) fn mentions(text: &str, part: &str) -> bool {
    one_line(text).to_ascii_lowercase().contains(part)
}

/// The text with one space between its words, and none around them.
pub(crate) fn one_line(text: &str) -> String {
    join(text.split_whitespace(), text.len())
}

/// The runs of letters and digits, with one space between them.
pub(crate) fn spaced_words(text: &str) -> String {
    join(words(text), text.len())
}

fn join<'t>(words: impl Iterator<Item = &'t str>, capacity: usize) -> String {
    let mut joined = String::with_capacity(capacity);
    for word in words {
        if !joined.is_empty() {
            joined.push(' ');
        }
        joined.push_str(word);
    }
    joined
}

/// The text from its first letter or digit.
pub(crate) fn skip_marks(text: &str) -> &str {
    text.trim_start_matches(|c: char| !c.is_alphanumeric())
}

/// The text without the spaces, emphasis marks and backticks around it.
pub(crate) fn unemphasised(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '*' | '_' | '`'))
}

/// The digits at the start of the text, and what follows them.
pub(crate) fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
}

pub(crate) fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

pub(crate) fn first_line(text: &str) -> &str {
    text.trim_start().lines().next().unwrap_or(text).trim_end()
}

/// At most the first `bytes`. This keeps a look around one spot cheap on a very long line.
pub(crate) fn head(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// At most the last `bytes`.
pub(crate) fn tail(text: &str, bytes: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(bytes))..]
}

pub(crate) fn without_parentheses(text: &str) -> String {
    let mut outside = String::new();
    let mut depth = 0_usize;
    for c in text.chars() {
        match c {
            '(' | '（' => depth += 1,
            ')' | '）' if depth > 0 => depth -= 1,
            _ if depth == 0 => outside.push(c),
            _ => {}
        }
    }
    outside
}

/// The bold words that open a text.
pub(crate) fn bold_lead(markdown: &str) -> Option<&str> {
    let text = markdown.trim_start_matches(|c: char| !c.is_ascii() || c == ' ' || c == '~');
    ["**", "__"].into_iter().find_map(|mark| Some(text.strip_prefix(mark)?.split_once(mark)?.0))
}

/// A title without the separators that tied it to its id.
pub(crate) fn trim_separators(text: &str) -> &str {
    text.trim_matches([' ', ':', '.', '-', '—', '–', '·', '|', '_', ',']).trim_start_matches([')', ']', ' '])
}
