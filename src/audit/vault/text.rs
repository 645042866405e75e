//! The ways in which a vault's names and labels are compared.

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

/// What follows `prefix`, whatever its case.
pub(super) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}

/// What follows the words of `phrase`, whatever their case and spacing. The last must not run on into a longer word.
pub(super) fn after_words<'a>(text: &'a str, phrase: &str) -> Option<&'a str> {
    let rest = phrase.split_ascii_whitespace().try_fold(text, |rest, word| after(rest.trim_start(), word))?;
    (!rest.starts_with(char::is_alphanumeric)).then_some(rest)
}

/// The folder and the last name of a path with `/`.
pub(super) fn split(path: &str) -> (&str, &str) {
    memchr::memrchr(b'/', path.as_bytes()).map_or(("", path), |slash| (&path[..slash], &path[slash + 1..]))
}

/// The folders that hold a path with `/`, innermost first, and last the root as "".
pub(super) fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(slash, _)| &path[..slash]).chain([""])
}

/// Whether `path` is `folder` or lies in it.
pub(super) fn is_within(path: &str, folder: &str) -> bool {
    folder.is_empty() || path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
