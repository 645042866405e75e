//! The forms in which a vault's names are compared.

use unicode_normalization::UnicodeNormalization;

/// A path or name as Obsidian compares it: composed, in lower case, with a no-break space as a space.
/// macOS puts the narrow one in the name of every screenshot.
pub(super) fn key(text: &str) -> String {
    if text.is_ascii() {
        // With room for the `.md` that most links leave out.
        let mut key = String::with_capacity(text.len() + 3) + text;
        key.make_ascii_lowercase();
        return key;
    }
    let fold = |c| match c {
        '\u{a0}' | '\u{202f}' => ' ',
        'ς' => 'σ',
        _ => c,
    };
    text.nfc().flat_map(char::to_lowercase).map(fold).collect()
}

/// A name without its case and punctuation, so that `Gift Cards` equals `gift-cards`.
pub(super) fn letters(text: &str) -> String {
    let mut name = key(text);
    if name.contains(char::is_alphanumeric) {
        name.retain(char::is_alphanumeric);
    }
    name
}

/// Whether `letters` is what [`letters`] gives for this name. It is asked of every note, so it seldom allocates.
pub(super) fn has_letters(name: &str, letters: &str) -> bool {
    let own = name.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase());
    if name.is_ascii() && own.clone().next().is_some() {
        own.eq(letters.bytes())
    } else {
        self::letters(name) == letters
    }
}

/// Whether two names differ only in letter case, and in the spaces, hyphens or underscores between their words.
pub(super) fn has_same_words(one: &str, other: &str) -> bool {
    words(one, false) == words(other, false) || words(one, true) == words(other, true)
}

/// The name's key with one space between its words. Separators at either end, between two digits or as a minus sign
/// are part of the name, and stay. With `splits_joined`, `TideTables2` is three words.
fn words(name: &str, splits_joined: bool) -> String {
    let (mut words, mut gap, mut previous) = (String::new(), String::new(), None::<char>);
    for next in name.nfc() {
        if next.is_whitespace() || next == '-' || next == '_' {
            gap.push(next);
            continue;
        }
        match previous {
            None => words += &gap,
            Some(last) if next.is_numeric() && (last.is_numeric() || gap.ends_with(" -")) => words += &gap,
            Some(last) => {
                let starts_word =
                    last.is_lowercase() && next.is_uppercase() || last.is_alphabetic() && next.is_numeric();
                if !gap.is_empty() || splits_joined && starts_word {
                    words.push(' ');
                }
            }
        }
        gap.clear();
        words.push(next);
        previous = Some(next);
    }
    key(&(words + &gap))
}
