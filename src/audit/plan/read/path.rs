//! Tells a path from the other things that have a slash or a dot in them.

use std::path::Path;

use super::text::is_one_of;

const LONGEST_PATH: usize = 400;

/// Endings that make even a bare name a file of the repository.
#[rustfmt::skip]
const SOURCE: &[&str] = &[
    "md", "mdx", "rst", "adoc", "py", "pyi", "rs", "go", "js", "jsx", "mjs", "cjs", "ts", "tsx", "vue", "svelte",
    "java", "kt", "scala", "swift", "c", "h", "cc", "cpp", "hpp", "cs", "rb", "php", "ex", "exs", "erl", "hs", "lua",
    "dart", "zig", "sh", "bash", "bats", "ps1", "sql", "proto", "tf", "css", "scss",
];
/// Endings of files that programs also write as they run, and that methods share: `state.json`, `response.json`.
#[rustfmt::skip]
const DATA: &[&str] = &[
    "json", "jsonl", "yaml", "yml", "toml", "ini", "cfg", "conf", "xml", "html", "txt", "csv", "tsv", "j2", "lock",
    "png", "jpg", "svg", "gif", "pdf", "ipynb", "graphql", "prisma", "service",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// A file with a line number.
    Cited,
    /// A file beyond doubt.
    Path,
    /// A folder, a file of records, or a name such as `NOTES.md` that many repositories have.
    Loose,
    /// As likely a branch, a repository, a method or a file that a program writes.
    Doubtful,
}

/// The path in a word, without its line suffix or anchor, unless it is none or cannot be checked.
pub(super) fn parse(word: &str) -> Option<(String, Shape)> {
    let (path, suffix) = word.split_at(word.find([':', '#', '§']).unwrap_or(word.len()));
    let path = path.replace('\\', "/");
    let is_plain = |c: char| c.is_alphanumeric() || "._-/+ ".contains(c);
    let is_address = suffix.starts_with("://") || path.split_once('/').is_some_and(|(first, _)| is_host(first));
    if path.len() > LONGEST_PATH || !path.chars().all(is_plain) || !path.contains(char::is_alphabetic) || is_address {
        return None;
    }
    if path.starts_with(['/', '-']) || path.contains("...") || path.contains("//") || is_pattern(&path) {
        return None;
    }
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", &path));
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    let is_file = !stem.is_empty() && (SOURCE.contains(&ending) || DATA.contains(&ending));
    let has_line = suffix.trim_start_matches([':', '#', '~', 'L']).starts_with(|c: char| c.is_ascii_digit());
    // "a.py/b.py" is two files, "Node.js" a product, and ".test.ts" an ending.
    let is_odd = folders.split('/').any(has_known_ending)
        || ending == "js"
            && is_one_of(stem, &["node", "next", "vue", "nuxt", "react", "three", "d3", "chart", "express"])
        || folders.is_empty() && stem.starts_with('.');
    let shape = match () {
        () if is_odd => Shape::Doubtful,
        () if is_file && has_line => Shape::Cited,
        () if is_file && !folders.is_empty() && ["jsonl", "csv", "tsv"].contains(&ending) => Shape::Loose,
        () if is_file && folders.is_empty() && !stem.contains(char::is_lowercase) => Shape::Loose,
        () if is_file && (!folders.is_empty() || SOURCE.contains(&ending) && ending.len() > 1) => Shape::Path,
        () if name.is_empty() => Shape::Loose,
        () if !folders.is_empty() || is_file || is_one_of(name, &["Makefile", "Dockerfile"]) => Shape::Doubtful,
        () => return None,
    };
    Some((path.trim_start_matches("./").to_owned(), shape)).filter(|(path, _)| !path.is_empty())
}

/// Whether a file's name says that it is no Markdown.
pub(in crate::audit::plan) fn is_code(path: &Path) -> bool {
    let name = crate::workspace::paths::name(path);
    has_known_ending(&name) && ![".md", ".mdx", ".txt"].iter().any(|ending| name.ends_with(ending))
}

fn has_known_ending(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(stem, it)| !stem.is_empty() && (SOURCE.contains(&it) || DATA.contains(&it)))
}

fn is_host(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, ending)| ["com", "org", "net", "io", "dev", "ai", "app"].contains(&ending))
}

/// A name with a blank to fill in: `NNN_name.sql`, `YYYY-MM-DD.md`, `path/to/x.py`.
fn is_pattern(path: &str) -> bool {
    path.contains("path/to/")
        || super::text::words(path).any(|it| ["NN", "NNN", "NNNN", "XX", "XXX", "XXXX", "YYYY"].contains(&it))
}
