//! A fix as a unified diff.

use diffy::{HunkRange, Line};

use super::text;

/// More lines around a change than a hunk shows.
const MARGIN: usize = 8;

/// `old` is `None` for a new file.
pub(crate) fn diff(path: &str, old: Option<&str>, new: &str) -> String {
    let path = text::safe(path);
    let mut diff = format!("--- {}\n+++ {path}\n", if old.is_some() { &path } else { "/dev/null" });
    // A long file may get thousands of fixes, so only the lines near the change are compared.
    let old = old.unwrap_or("");
    let (start, end) = equal_ends(old.as_bytes(), new.as_bytes());
    let lines_before = memchr::memchr_iter(b'\n', &old.as_bytes()[..start]).count();
    let range = |range: HunkRange| match (lines_before + range.start(), range.len()) {
        (first, 1) => first.to_string(),
        (first, count) => format!("{first},{count}"),
    };
    for hunk in diffy::create_patch(&old[start..old.len() - end], &new[start..new.len() - end]).hunks() {
        diff += &format!("@@ -{} +{} @@\n", range(hunk.old_range()), range(hunk.new_range()));
        for line in hunk.lines() {
            let (sign, line) = match line {
                Line::Context(line) => (' ', line),
                Line::Delete(line) => ('-', line),
                Line::Insert(line) => ('+', line),
            };
            let parts: Vec<_> = line.trim_end_matches('\n').split('\t').map(text::safe).collect();
            let remark = if line.ends_with('\n') { "" } else { "\\ No newline at end of file\n" };
            diff += &format!("{sign}{}\n{remark}", parts.join("\t"));
        }
    }
    diff
}

/// How many bytes at the start and at the end of both texts are whole, equal lines, far from any difference.
fn equal_ends(old: &[u8], new: &[u8]) -> (usize, usize) {
    const CHUNK: usize = 64;
    let equal_start = old.chunks_exact(CHUNK).zip(new.chunks_exact(CHUNK)).take_while(|(a, b)| a == b).count() * CHUNK;
    let from_end = old[equal_start..].rchunks_exact(CHUNK).zip(new[equal_start..].rchunks_exact(CHUNK));
    let equal_end = from_end.take_while(|(a, b)| a == b).count() * CHUNK;
    let start = memchr::memrchr_iter(b'\n', &old[..equal_start]).nth(MARGIN).map_or(0, |at| at + 1);
    let end = memchr::memchr_iter(b'\n', &old[old.len() - equal_end..]).nth(MARGIN).map_or(0, |at| equal_end - at - 1);
    (start, end)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_change_anywhere_in_a_long_text_has_the_diff_of_the_whole_text() {
        let old: String = (0..60).map(|line| format!("the {line}th line é\n")).collect::<String>() + "no end";
        for (at, _) in old.char_indices().step_by(7) {
            for inserted in ["x", "a new\nline"] {
                let new = format!("{}{inserted}{}", &old[..at], &old[at..]);
                let whole = diffy::create_patch(&old, &new).to_string();
                assert!(super::diff("a", Some(&old), &new).lines().skip(2).eq(whole.lines().skip(2)), "{whole}");
            }
        }
    }
}
