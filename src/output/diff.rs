//! A fix as a unified diff.

use diffy::PatchFormatter;

use super::text;

/// `old` is `None` for a new file.
pub(crate) fn diff(path: &str, old: Option<&str>, new: &str) -> String {
    let path = text::safe(path);
    let patch = diffy::create_patch(old.unwrap_or(""), new);
    let hunks = PatchFormatter::new().suppress_blank_empty(false).fmt_patch(&patch).to_string();
    let header = format!("--- {}\n+++ {path}\n", if old.is_some() { &path } else { "/dev/null" });
    let line = |line: &str| line.split('\t').map(text::safe).collect::<Vec<_>>().join("\t") + "\n";
    header + &hunks.lines().skip(2).map(line).collect::<String>()
}
