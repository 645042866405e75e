//! A fix as a unified diff.

use similar::TextDiff;

use super::text;

/// `old` is `None` for a new file.
pub(crate) fn diff(path: &str, old: Option<&str>, new: &str) -> String {
    let path = text::safe(path);
    let lines = TextDiff::from_lines(old.unwrap_or(""), new);
    let diff = lines.unified_diff().header(if old.is_some() { &path } else { "/dev/null" }, &path).to_string();
    let line = |line: &str| line.split('\t').map(text::safe).collect::<Vec<_>>().join("\t") + "\n";
    diff.lines().map(line).collect()
}
