//! Finds names in text: the identifiers of source code, and the anchors of a page.

use std::path::PathBuf;

use rustc_hash::FxHashSet;

use crate::markdown::{self, Kind};
use crate::text::is_one_of;
use crate::tree::{Source, paths};

/// The endings of programs. Scripts and settings are left out, because they are full of other tools' names.
#[rustfmt::skip]
const PROGRAMS: &[&str] = &[
    "py", "pyi", "rs", "go", "js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "vue", "svelte", "astro", "java", "kt",
    "scala", "groovy", "swift", "m", "mm", "c", "h", "cc", "cpp", "hpp", "cs", "fs", "rb", "php", "ex", "exs", "erl",
    "hs", "ml", "lua", "dart", "zig", "nim", "clj", "cljs", "cljc", "el", "jl", "r", "pl", "sol", "sql", "proto",
];

pub(super) fn is_program(path: &str) -> bool {
    let name = paths::split(path).1;
    !name.ends_with(".min.js") && name.rsplit_once('.').is_some_and(|(_, ending)| is_one_of(ending, PROGRAMS))
}

/// The runs of ASCII letters, digits and underscores.
pub(super) fn identifiers(code: &[u8]) -> impl Iterator<Item = &[u8]> {
    code.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_').filter(|word| !word.is_empty())
}

/// The identifiers of a program, but for those on lines of comment, which also speak of other programs.
pub(super) fn outside_comments(code: &[u8]) -> impl Iterator<Item = &[u8]> {
    const OPENINGS: [&[u8]; 5] = [b"//", b"/*", b"* ", b"# ", b"-- "];
    let is_comment = |line: &[u8]| OPENINGS.iter().any(|opening| line.trim_ascii_start().starts_with(opening));
    code.split(|byte| *byte == b'\n').filter(move |line| !is_comment(line)).flat_map(identifiers)
}

/// An anchor without its case and punctuation. Sites differ in how they turn a heading into an anchor, and all of
/// their ways agree on this much.
pub(super) fn anchor_key(anchor: &str) -> String {
    anchor.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The keys of a page's headings and of its explicit ids.
pub(super) fn anchors(source: &Source) -> FxHashSet<String> {
    let mut anchors = FxHashSet::default();
    let mut repeats = rustc_hash::FxHashMap::<String, usize>::default();
    let headings = source.document().all_blocks().filter(|block| matches!(block.kind(), Kind::Heading(_)));
    let in_html = (1..=6).flat_map(|level| html_headings(source.text(), level));
    for title in headings.map(|heading| heading.content()).chain(in_html) {
        let key = anchor_key(&markdown::plain(title.split("{#").next().unwrap_or(title)));
        // The second heading with one title has the anchor `title-1`.
        let earlier = repeats.entry(key.clone()).or_default();
        anchors.insert(if *earlier == 0 { key } else { format!("{key}{earlier}") });
        *earlier += 1;
    }
    for opening in ["id=\"", "id='", "name=\"", "name='", "{#", "\n("] {
        let ids =
            source.text().split(opening).skip(1).filter_map(|rest| rest.split(['"', '\'', '}', ')', '\n']).next());
        anchors.extend(ids.map(anchor_key));
    }
    anchors
}

/// The same for an old version of a page.
pub(super) fn anchors_in_bytes(page: &[u8]) -> FxHashSet<String> {
    anchors(&Source::new(PathBuf::new(), encoding_rs::UTF_8.decode(page).0.into_owned()))
}

fn html_headings(text: &str, level: u8) -> Vec<&str> {
    let (opening, closing) = (format!("<h{level}"), format!("</h{level}>"));
    text.split(&opening).skip(1).filter_map(|rest| Some(rest.split_once(&closing)?.0.split_once('>')?.1)).collect()
}
