//! Tells a path from the other things that have a slash or a dot in them.

use std::path::Path;

use crate::text::{is_one_of, starts_with_digit, words};
use crate::tree::paths;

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

const PRODUCTS_ENDING_IN_JS: &[&str] = &["node", "next", "vue", "nuxt", "react", "three", "d3", "chart", "express"];

/// A word that may be a path, taken apart: `repo:./src/cart.py:12`.
#[derive(Debug)]
pub(crate) struct CitedPath<'t> {
    /// The other repository that the word names.
    pub repo: Option<&'t str>,
    /// The path as it is written, without a leading `./`, a line number or an anchor.
    pub written: &'t str,
    /// The same with `/` between its names. A folder keeps its closing `/`.
    pub path: String,
    has_line: bool,
}

/// How sure it is that a word in running text names a file of the repository.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Certainty {
    /// A file with a line number.
    FileAndLine,
    /// A file beyond doubt.
    File,
    /// A folder, a file of records, or a name such as `NOTES.md` that many repositories have.
    Likely,
    /// It is as likely a branch, a repository, a method or a file that a program writes.
    Doubtful,
}

impl<'t> CitedPath<'t> {
    pub fn read(word: &'t str) -> Self {
        let (repo, rest) = split_repo(word.trim());
        let (written, suffix) = split_suffix(rest);
        let has_line = starts_with_digit(suffix.trim_start_matches([':', '#', '~', 'L']));
        let written = written.trim_start_matches("./");
        let path = written.replace('\\', "/").trim_start_matches("./").to_owned();
        Self { repo, written, path, has_line }
    }

    /// Whether it has the form of a path where one is expected, as in a list of files: it has no spaces, and it ends
    /// with an extension, a `*` or a `/`.
    pub fn has_form_of_path(&self) -> bool {
        let path = &self.path;
        let name = paths::split(path).1;
        let has_extension = name.rsplit_once('.').is_some_and(|(_, extension)| {
            extension.contains(char::is_alphabetic) && extension.chars().all(char::is_alphanumeric)
        });
        let is_bold =
            path.starts_with("**") && !path.starts_with("**/") || path.ends_with("**") && !path.ends_with("/**");
        (name.is_empty() || name.contains('*') || has_extension)
            && self.is_spelled_out()
            && !is_bold
            && !path.contains(char::is_whitespace)
    }

    /// Judges a word from running text, where most words are not paths. `None` if it is not one, or is not one that
    /// can be looked up in this repository.
    pub fn certainty(&self) -> Option<Certainty> {
        let path = self.path.as_str();
        let is_elsewhere = self.repo.is_some()
            || path.starts_with(['/', '-'])
            || path.split_once('/').is_some_and(|(first, _)| is_host(first));
        let is_literal = self.is_spelled_out() && !path.contains("//") && !has_blank_to_fill(path);
        if path.len() > LONGEST_PATH || is_elsewhere || !is_literal || !path.contains(char::is_alphabetic) {
            return None;
        }
        if !path.split('/').all(|name| is_ordinary_name(name) || is_route_name(name)) {
            return None;
        }
        let (folders, name) = paths::split(path);
        let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
        let is_file = has_known_ending(name);
        let is_bare = folders.is_empty();
        // "a.py/b.py" is two files, "Node.js" is a product, and ".test.ts" is an ending.
        let is_odd = folders.split('/').any(has_known_ending)
            || ending == "js" && is_one_of(stem, PRODUCTS_ENDING_IN_JS)
            || is_bare && stem.starts_with('.');
        // Routes are source code. In `specs/[feature]/plan.md` the brackets are a blank to fill in.
        let may_be_template = path.split('/').any(is_route_name) && (!SOURCE.contains(&ending) || ending == "md");
        if is_odd || may_be_template {
            return Some(Certainty::Doubtful);
        }
        let holds_records = !is_bare && ["jsonl", "csv", "tsv"].contains(&ending);
        let is_common_name = is_bare && !stem.contains(char::is_lowercase);
        if is_file && self.has_line {
            Some(Certainty::FileAndLine)
        } else if name.is_empty() || is_file && (holds_records || is_common_name) {
            Some(Certainty::Likely)
        } else if is_file && (!is_bare || SOURCE.contains(&ending) && ending.len() > 1) {
            Some(Certainty::File)
        } else if !is_bare || is_file || is_one_of(name, &["Makefile", "Dockerfile"]) {
            Some(Certainty::Doubtful)
        } else {
            None
        }
    }

    /// False for a web address, and for shorthand such as `{a,b}.py`, `<name>.md` or `src/.../x.py`.
    fn is_spelled_out(&self) -> bool {
        let path = &self.path;
        let leaves_out = |name: &str| name.contains("...") && !is_route_name(name);
        let is_shorthand =
            path.contains(['{', '<', '…', '?', '`', '=']) || path.contains("...") && path.split('/').any(leaves_out);
        path.contains(char::is_alphanumeric) && !is_shorthand && !path.contains("://")
    }
}

/// Whether a file's name says that it is not Markdown.
pub(crate) fn is_code(path: &Path) -> bool {
    let name = paths::name(path);
    has_known_ending(&name) && ![".md", ".mdx", ".txt"].iter().any(|ending| name.ends_with(ending))
}

/// Splits `repo:path`. A colon may also come before a line number or a symbol, or belong to an address or a drive.
fn split_repo(word: &str) -> (Option<&str>, &str) {
    let Some((repo, rest)) = word.split_once(':').filter(|_| has_separating_colon(word)) else { return (None, word) };
    let is_line_number = rest.trim_start_matches('L').chars().all(|c| c.is_ascii_digit() || "-–,:L".contains(c));
    let is_symbol = !rest.contains('/') && (has_known_ending(repo) || repo.contains('.') && !rest.contains('.'));
    if repo.is_empty() || repo.contains(['/', '\\']) || is_line_number || is_symbol {
        (None, word)
    } else {
        (Some(repo), rest)
    }
}

/// Splits off `:12-30`, `::function`, `#L12`, `#anchor` or `§2`. A `#` may also be part of a name, as in `C#/`.
fn split_suffix(word: &str) -> (&str, &str) {
    let starts_suffix = |(at, mark): &(usize, &str)| match *mark {
        ":" => has_separating_colon(word),
        _ => {
            word[*at..].starts_with("#L")
                || paths::split(&word[..*at]).1.contains('.') && !word[*at..].starts_with("#/")
        }
    };
    word.split_at(word.match_indices([':', '#', '§']).find(starts_suffix).map_or(word.len(), |(at, _)| at))
}

fn has_separating_colon(word: &str) -> bool {
    !word.contains("://") && !word.contains(":\\") && !word.contains(char::is_whitespace)
}

fn is_ordinary_name(name: &str) -> bool {
    name.chars().all(|c| c.is_alphanumeric() || "._-+ ".contains(c))
}

/// Web frameworks give files and folders names such as `[id]`, `[[...slug]].tsx` and `(shop)`.
fn is_route_name(name: &str) -> bool {
    [('[', ']'), ('(', ')')].into_iter().any(|(open, close)| {
        let Some((inside, rest)) = name.strip_prefix(open).and_then(|rest| rest.rsplit_once(close)) else {
            return false;
        };
        let is_whole_stem = rest.is_empty() || rest.starts_with('.');
        is_whole_stem && is_ordinary_name(inside.trim_matches([open, close])) && is_ordinary_name(rest)
    })
}

fn has_known_ending(name: &str) -> bool {
    let Some((stem, ending)) = name.rsplit_once('.') else { return false };
    !stem.is_empty() && (SOURCE.contains(&ending) || DATA.contains(&ending))
}

fn is_host(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, ending)| ["com", "org", "net", "io", "dev", "ai", "app"].contains(&ending))
}

/// `NNN_name.sql`, `YYYY-MM-DD.md` or `path/to/x.py`.
fn has_blank_to_fill(path: &str) -> bool {
    let blanks = ["NN", "NNN", "NNNN", "XX", "XXX", "XXXX", "YYYY"];
    path.contains("path/to/") || words(path).any(|word| blanks.contains(&word))
}
