//! Picks the paths out of a line or bullet of a file list.

use std::path::Path;

use super::CitedPath;
use crate::text::{Span, is_one_of, span_within};

/// Ways to say that a list is empty.
const NOTHING: [&str; 5] = ["none", "n/a", "tbd", "no", "nothing"];
/// Remarks which say that the doc itself removed the file.
const REMOVED: [&str; 2] = ["deleted", "removed"];

#[derive(Debug)]
pub(crate) struct ListedFile {
    /// The path as written, without backticks, repo, `./` or line numbers.
    pub span: Span,
    /// With `/` between its names, and none at its end.
    pub path: Box<str>,
    /// The repository named in `repo:path`.
    pub repo: Option<Box<str>>,
    pub firmness: Firmness,
    pub is_said_removed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Firmness {
    /// It has the shape of a path, so if git does not know it, a file is missing.
    Firm,
    /// It counts if git knows it, as with `Makefile`, and is otherwise reported as not understood.
    Doubtful,
    /// It counts if git knows it, and is otherwise part of a remark.
    Aside,
}

impl ListedFile {
    /// Its path from the checkout's root.
    pub fn path_in(&self, checkout: &Path) -> &str {
        let within = Path::new(&*self.path).strip_prefix(checkout).ok().and_then(Path::to_str);
        within.unwrap_or(&self.path).trim_start_matches('/')
    }

    pub fn is_glob(&self) -> bool {
        self.path.contains('*')
    }

    fn new(text: &str, token: &str, firmness: Firmness, remark: &str) -> Option<Self> {
        let cited = CitedPath::read(token);
        let is_in_doubt = firmness == Firmness::Firm && !cited.has_form_of_path();
        let firmness = if is_in_doubt { Firmness::Doubtful } else { firmness };
        let path: Box<str> = cited.path.trim_end_matches('/').into();
        let first_word = remark.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty()).unwrap_or("");
        let is_whole_remark = |rest: &str| !rest.trim_start().starts_with(|c: char| c.is_alphanumeric() || c == '`');
        let is_said_removed = is_one_of(first_word, &REMOVED)
            && remark.split_once(first_word).is_some_and(|(_, rest)| is_whole_remark(rest));
        let (span, repo) = (span_within(text, cited.written), cited.repo.map(Into::into));
        (!path.is_empty()).then_some(Self { span, path, repo, firmness, is_said_removed })
    }
}

/// The entries that follow a label: every span in backticks, and unquoted paths between commas or semicolons.
pub(crate) fn in_run(text: &str, run: &str) -> Vec<ListedFile> {
    let has_code = run.contains('`');
    let mut entries = Vec::new();
    let mut depth = 0_usize;
    let mut pieces = pieces(run).peekable();
    while let Some((piece, is_code)) = pieces.next() {
        if is_code {
            let remark = pieces.peek().filter(|(_, is_code)| !is_code).map_or("", |(remark, _)| remark);
            entries.extend(ListedFile::new(text, piece, Firmness::Firm, remark).filter(|_| depth == 0));
            continue;
        }
        for part in piece.split([',', ';', '\n']).filter(|part| !part.trim().is_empty()) {
            // Among paths in backticks, loose words are remarks.
            if depth == 0 {
                entries.extend(unquoted(text, part, if has_code { Firmness::Aside } else { Firmness::Doubtful }));
            }
            depth = (depth + part.matches('(').count()).saturating_sub(part.matches(')').count());
        }
    }
    entries
}

/// The entries of a bullet or a table cell: its first path, and those joined to that by no more than a comma or "and".
pub(crate) fn in_item(text: &str, item: &str) -> Vec<ListedFile> {
    if !item.contains('`') || words(item).next().is_some_and(|word| !word.contains('`') && is_path(word)) {
        let mut parts = item.split('`').next().unwrap_or(item).split([',', ';']);
        let first = parts.next().into_iter().flat_map(|part| unquoted(text, part, Firmness::Doubtful));
        let lone_paths = parts.take_while(|part| is_path(part.trim()));
        return first.chain(lone_paths.flat_map(|part| unquoted(text, part, Firmness::Aside))).collect();
    }
    let mut entries = Vec::new();
    let mut pieces = pieces(item).skip_while(|(_, is_code)| !is_code);
    while let Some((code, _)) = pieces.next() {
        let remark = pieces.next().map_or("", |(remark, _)| remark);
        entries.extend(ListedFile::new(text, code, Firmness::Firm, remark));
        if !remark.split([',', ';', ' ', '\n']).all(|word| matches!(word, "" | "and" | "&" | "+" | "/")) {
            break;
        }
    }
    entries
}

pub(crate) fn opens_with_one(content: &str) -> bool {
    content.trim_start_matches(['*', '[']).starts_with('`') || words(content).next().is_some_and(is_path)
}

/// Text and code in turn, starting with text.
fn pieces(run: &str) -> impl Iterator<Item = (&str, bool)> {
    let mut rest = Some(run);
    let mut is_code = true;
    std::iter::from_fn(move || {
        let current = rest?;
        let (piece, after) = current.split_once('`').map_or((current, None), |(piece, after)| (piece, Some(after)));
        (rest, is_code) = (after.map(|after| after.trim_start_matches('`')), !is_code);
        Some((piece, is_code))
    })
}

/// The paths that open a part. A part that opens with none is one entry of the firmness `otherwise`.
fn unquoted(text: &str, part: &str, otherwise: Firmness) -> Vec<ListedFile> {
    let before_remark = part.split(" (").next().unwrap_or(part).trim();
    let mut words = words(before_remark).filter(|word| !matches!(*word, "and" | "&")).peekable();
    let Some(first) = words.peek().copied().filter(|_| !before_remark.starts_with('(')) else { return Vec::new() };
    let remark = |word: &str| &part[span_within(part, word).end..];
    let paths: Vec<_> = std::iter::from_fn(|| words.next_if(|word| is_path(word))).collect();
    let is_alone = words.nth(usize::from(paths.is_empty())).is_none();
    if paths.is_empty() {
        let says_nothing = !first.contains(char::is_alphanumeric) || is_one_of(first, &NOTHING);
        // `Makefile` and `bin/deploy` are names, but "tests" is prose even where a folder is called so.
        let is_name = is_alone && first.contains(|c: char| c.is_uppercase() || c == '/');
        let is_ignored = says_nothing || otherwise == Firmness::Aside && !is_name;
        let token = if is_alone { first } else { before_remark };
        return ListedFile::new(text, token, otherwise, remark(token)).filter(|_| !is_ignored).into_iter().collect();
    }
    // "Node.js upgrade" and "e.g." are prose.
    let is_sure = |word: &str| word.contains('/') || is_alone && otherwise != Firmness::Aside;
    let entry =
        |word| ListedFile::new(text, word, if is_sure(word) { Firmness::Firm } else { otherwise }, remark(word));
    paths.into_iter().filter_map(entry).collect()
}

/// Words without the emphasis, quotes, link marks and stops around them.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace().map(|word| {
        let word = word.trim_end_matches(['.', ':', ',', ';']);
        let label = word.strip_prefix('[').and_then(|rest| rest.split_once("](")).map(|(label, _)| label);
        let marks = [("**", "**"), ("\"", "\""), ("[[", "]]")];
        label
            .or_else(|| marks.iter().find_map(|(open, close)| word.strip_prefix(open)?.strip_suffix(close)))
            .unwrap_or(word)
    })
}

fn is_path(token: &str) -> bool {
    CitedPath::read(token).has_form_of_path()
}
