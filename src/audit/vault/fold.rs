//! The forms in which a vault's names are compared.

use unicode_normalization::UnicodeNormalization;

/// A path or name as Obsidian compares it: composed, in lower case, with a no-break space as a space.
pub(super) fn key(text: &str) -> String {
    if text.is_ascii() {
        // With room for the `.md` that most links leave out.
        let mut key = String::with_capacity(text.len() + 3) + text;
        key.make_ascii_lowercase();
        return key;
    }
    let fold = |c| match c {
        '\u{a0}' => ' ',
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
