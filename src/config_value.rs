//! Values in `docvitals.toml` that are written as text and checked as they are read.

use std::cmp::Ordering;
use std::fmt;
use std::path::Path;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde::de::{self, Deserialize, Deserializer, Visitor};

use crate::{Error, ErrorKind};

/// Reads a text and parses it. With serde's `try_from`, a bad item would be reported at the start of its array.
pub(crate) fn parse_text<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    parse: fn(&str) -> Result<T, Error>,
) -> Result<T, D::Error> {
    deserializer.deserialize_str(TextVisitor(parse))
}

struct TextVisitor<T>(fn(&str) -> Result<T, Error>);

impl<T> Visitor<'_> for TextVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text in quotes")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        self.0(text).map_err(|error| E::custom(format!("{}\n{}", error.message(), error.hint())))
    }
}

/// A pattern, written as in .gitignore.
#[derive(Debug)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline, with = "String"))]
pub(crate) struct Pattern {
    pub text: String,
    matcher: Gitignore,
}

impl Pattern {
    fn parse(written: &str) -> Result<Self, Error> {
        let text = written.strip_prefix("./").map_or_else(|| written.to_owned(), |rest| format!("/{rest}"));
        let mut builder = GitignoreBuilder::new("");
        match builder.allow_unclosed_class(false).add_line(None, &text).and_then(|builder| builder.build()) {
            Ok(matcher) => Ok(Self { text, matcher }),
            Err(error) => {
                let hint = "Write patterns as in .gitignore, with `/` between names.";
                Err(Error::new(ErrorKind::Config, error.to_string(), hint))
            }
        }
    }

    pub fn matches(&self, path: &Path, base: &Path) -> bool {
        any_matches(std::slice::from_ref(self), path, base, false)
    }
}

/// Whether patterns that start at `base` take in a path or a folder above it. A later pattern overrides an earlier one.
pub(crate) fn any_matches(patterns: &[Pattern], path: &Path, base: &Path, is_folder: bool) -> bool {
    if patterns.is_empty() {
        return false;
    }
    let Some(relative) = path.strip_prefix(base).ok().filter(|relative| !relative.has_root()) else { return false };
    for start in relative.ancestors().filter(|start| !start.as_os_str().is_empty()) {
        let mut matches =
            patterns.iter().rev().map(|pattern| pattern.matcher.matched(start, is_folder || start != relative));
        if let Some(found) = matches.find(|found| !found.is_none()) {
            return found.is_ignore();
        }
    }
    false
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        parse_text(deserializer, Self::parse)
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Pattern {}

impl PartialOrd for Pattern {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Pattern {
    fn cmp(&self, other: &Self) -> Ordering {
        self.text.cmp(&other.text)
    }
}
