//! Unicode has two ways to store a letter such as `é`: composed, or as `e` and an accent. People type the first, and
//! macOS often saves the second. Both look alike, so a path in either form means the same file.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

pub(crate) fn is_same(one: &str, other: &str) -> bool {
    one == other || !one.is_ascii() && one.nfc().eq(other.nfc())
}

/// The text as it is written, and then in its other forms.
pub(super) fn all(text: &str) -> Vec<Cow<'_, str>> {
    let mut forms = vec![Cow::Borrowed(text)];
    if !text.is_ascii() {
        let others = [text.nfc().collect::<String>(), text.nfd().collect()];
        forms.extend(others.into_iter().filter(|form| form != text).map(Cow::Owned));
    }
    forms
}

/// The path with each of its names in the form for which the path so far exists, or else as it is written.
pub(crate) fn as_stored(path: &str, exists: impl Fn(&str) -> bool) -> Cow<'_, str> {
    if path.is_ascii() {
        return path.into();
    }
    let mut stored = String::new();
    for name in path.split('/') {
        let forms = all(name);
        stored += forms.iter().find(|form| forms.len() > 1 && exists(&format!("{stored}{form}"))).unwrap_or(&forms[0]);
        stored.push('/');
    }
    stored.pop();
    stored.into()
}
