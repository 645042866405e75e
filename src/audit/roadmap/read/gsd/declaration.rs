//! The text of a heading or list item that declares a phase.

use super::Numbering;
use super::numbering::coded_milestone;
use crate::audit::roadmap::language;
use crate::audit::roadmap::phases::Key;
use crate::markdown::plain;
use crate::text;
use crate::text::starts_with_digit;

const SEPARATORS: [char; 8] = [':', '：', '-', '–', '—', '.', '·', '|'];

pub(super) enum Declared {
    Phase {
        key: Key,
        name: String,
        /// A colon or dash follows the number. Without one it may be a remark, such as `Phase 2 notes`.
        is_firm: bool,
    },
    /// It starts as a phase does, but its number is not one.
    Unparsed,
}

/// `None` for other text, a range of phases among it.
pub(super) fn parse(text: &str, numbering: Numbering) -> Option<Declared> {
    let number = number_onward(text)?;
    let Some((run, rest)) = numbering.run(number, false) else {
        let (label, name) = number.split_once([':', '—'])?;
        let label = text::unemphasised(label);
        if starts_with_digit(label) && label.chars().all(|c| c.is_ascii_digit() || c == '.') {
            return Some(Declared::Unparsed);
        }
        let is_label =
            !label.is_empty() && !label.contains(' ') && (label.len() <= 3 || label.contains(char::is_numeric));
        return is_label.then(|| Declared::Phase { key: Key::Name(label.into()), name: title(name), is_firm: true });
    };
    let is_plan = numbering.take(number).is_some_and(|(_, after)| after.len() != rest.len());
    if is_plan {
        return None;
    }
    let is_compound = rest.strip_prefix('-').is_some_and(|after| after.starts_with(char::is_alphabetic));
    let rest = rest.trim_start_matches(['*', '_', ' ', '\t', ']']);
    let after_note = rest.strip_prefix(['(', '[']).and_then(|note| note.split_once([')', ']'])).map_or(rest, |it| it.1);
    let name =
        after_note.trim_start_matches(['*', '_', ' ']).strip_prefix(SEPARATORS).filter(|it| !it.starts_with('>'));

    let is_firm = name.is_some() && !is_compound && !text.trim_start_matches('*').starts_with("~~");
    Some(Declared::Phase { key: Key::Number(run.first), name: title(name.unwrap_or(rest)), is_firm })
}

/// A name without the description, plan count or date that follows it.
pub(super) fn title(text: &str) -> String {
    let text = text.trim_start_matches(['*', '_', ' ']);
    let ends_name = |at: &usize| ["**", " - ", " — ", " – ", " ("].iter().any(|mark| text[*at..].starts_with(mark));
    let end = text.char_indices().map(|(at, _)| at).find(ends_name);
    plain(&text[..end.unwrap_or(text.len())])
        .trim_end_matches(|c: char| !c.is_alphanumeric() && !c.is_ascii())
        .trim()
        .into()
}

/// The text from the number on, past any tick mark, emphasis, bracketed tag and the word "Phase".
fn number_onward(text: &str) -> Option<&str> {
    let words = text::skip_marks(text);
    let after_tag = || {
        let (_, rest) = words.split_once(']').filter(|_| text::before(text, words).ends_with('['))?;
        language::after_singular(text::skip_marks(rest))
    };
    language::after_singular(words).or_else(|| coded_milestone(words).map(|_| words)).or_else(after_tag)
}
