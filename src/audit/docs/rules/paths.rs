//! `stale-path` and `dead-link`.

use rustc_hash::FxHashSet;

use super::{Citation, Inquiry, Results, moves};
use crate::Finding;
use crate::audit::docs::catalogue::{DEAD_LINK, STALE_PATH};
use crate::audit::docs::model::{self, Cited, Form, PathReference};
use crate::audit::docs::past::{GonePath, Past};
use crate::audit::docs::present::Present;
use crate::audit::docs::{kind, names};
use crate::cite::CitedPath;
use crate::text::{has_word, is_one_of, tail};
use crate::tree::paths;

/// So many projects have files with these stems that a bare one seldom means this repository's own.
#[rustfmt::skip]
const COMMON_STEMS: &[&str] = &[
    "index", "main", "mod", "lib", "app", "setup", "__init__", "__main__", "conftest", "utils", "types", "test",
    "config", "settings", "page", "layout", "route", "readme", "changelog", "agents", "claude", "gemini", "skill",
    "package", "package-lock", "pnpm-lock", "yarn", "tsconfig", "requirements", "pyproject", "cargo", "makefile",
    "dockerfile", "docker-compose", "plan", "spec", "tasks", "todo", "notes", "example", "script", "file", "foo",
];
/// How far back a document is read for the name of the folder that a shortened path starts in, in bytes.
const FOLDER_REACH: usize = 1500;

#[derive(Clone, Copy)]
pub(super) struct PathCitation<'a> {
    pub citation: Citation<'a>,
    pub cited: &'a PathReference,
}

pub(super) fn check(inquiry: &Inquiry<'_>, results: &mut Results) {
    let present = inquiry.present;
    let mut missing = Vec::new();
    for citation in inquiry.citations.iter().copied() {
        let Cited::Path(cited) = &citation.reference.cited else { continue };
        let is_wanted = inquiry.wants(&STALE_PATH) || cited.is_link() && inquiry.wants(&DEAD_LINK);
        let path = PathCitation { citation, cited };
        if is_wanted && path.is_missing(present) {
            missing.push(path);
        }
    }
    if missing.is_empty() {
        return;
    }
    let mut dead_links: Vec<_> = missing.iter().copied().filter(|path| path.must_exist(present)).collect();
    inquiry.with_past(&STALE_PATH, results, |past, findings| {
        let mut stale: Vec<_> = missing.iter().filter_map(|path| Some((*path, path.trace(past, present)?))).collect();
        let doubtful = stale.iter().filter_map(|(path, gone)| path.name_for_run_time(gone));
        let run_time_names = present.names_in_strings(&doubtful.collect::<FxHashSet<_>>());
        stale.retain(|(path, gone)| !path.name_for_run_time(gone).is_some_and(|name| run_time_names.contains(name)));
        findings.extend(stale.iter().map(|(path, gone)| moves::stale_path(*path, gone, past)));
        dead_links.retain(|link| link.places().all(|place| past.gone(&place).is_none() && !past.is_left_out(&place)));
    });
    results.findings.extend(dead_links.into_iter().map(|link| link.dead_link(present)));
}

impl<'a> PathCitation<'a> {
    fn places(self) -> impl Iterator<Item = String> {
        self.cited.places(self.citation.document).into_iter().map(|(_, place)| place)
    }

    fn is_bare(self) -> bool {
        !self.cited.path.contains('/')
    }

    fn is_missing(self, present: &Present<'_>) -> bool {
        let Self { citation, cited } = self;
        // A link such as `../../issues` works on the hosting site.
        let leaves_repository = model::join(citation.document.folder(), &cited.path).is_none();
        if cited.path.is_empty() || leaves_repository || self.places().any(|place| present.exists(&place)) {
            return false;
        }
        if cited.is_link() {
            // A site may leave out the ending of a page.
            return !self
                .places()
                .any(|place| [".md", ".mdx"].iter().any(|ending| present.exists(&format!("{place}{ending}"))));
        }
        let stem = cited.path.split('.').next().unwrap_or_default();
        if self.is_bare() && cited.form == Form::Text && !cited.is_folder && is_one_of(stem, COMMON_STEMS) {
            return false;
        }
        !self.tails(present).any(|tail| present.ending_with(tail).any(|whole| self.may_shorten(tail, whole)))
    }

    /// The spellings that may be the end of a longer path. A tree whose top line is a real folder keeps that line.
    fn tails(self, present: &Present<'_>) -> impl Iterator<Item = &'a str> {
        let top = self.cited.path.split('/').next().unwrap_or_default();
        let has_real_top = present.ending_with(top).next().is_some();
        self.cited.spellings().filter(move |tail| *tail == self.cited.path || !has_real_top)
    }

    /// Whether `tail` is a fair way to name `whole`. If not, it may be the path from before a move.
    fn may_shorten(self, tail_of_path: &str, whole: &str) -> bool {
        if kind::is_foreign(whole) && !kind::is_foreign(tail_of_path) && tail_of_path.contains('/') {
            return false;
        }
        if !tail_of_path.contains('/') || self.cited.form == Form::Argument {
            return true;
        }
        let left_out = whole[..whole.len() - tail_of_path.len()].trim_end_matches('/');
        let earlier_text =
            tail(&self.citation.document.source.text()[..self.citation.reference.span.start], FOLDER_REACH);
        let folder = paths::split(left_out).1;
        has_word(folder, &["src", "lib"]) || earlier_text.to_lowercase().contains(&folder.to_lowercase())
    }

    /// The proof that it is stale, if history has one.
    fn trace(self, past: &Past<'_>, present: &Present<'_>) -> Option<GonePath> {
        let mut gone: Vec<_> = self.places().filter_map(|place| past.gone(&place)).collect();
        if gone.is_empty() {
            gone = self.gone_by_tail(past, present);
        }
        gone.retain(|gone| gone.is_folder || !self.cited.is_folder);
        if gone.is_empty() || gone.iter().any(|gone| present.may_be_absent(&gone.path) || past.is_left_out(&gone.path))
        {
            return None;
        }
        // A link needs no proof that it once worked.
        if self.cited.is_link() {
            return gone.into_iter().next();
        }
        let since = past.cited_since(self.citation.document, self.citation.reference);
        gone.into_iter().find(|gone| past.existed_since(gone, since))
    }

    /// What a shortened path may have meant, the latest removal first.
    fn gone_by_tail(self, past: &Past<'_>, present: &Present<'_>) -> Vec<GonePath> {
        let cited = self.cited;
        let is_too_short = self.is_bare() && (cited.is_folder || cited.form != Form::Text);
        if cited.is_link() || is_too_short || self.tails(present).any(|tail| present.ending_with(tail).next().is_some())
        {
            return Vec::new();
        }
        let area = area_of(self.citation.document.folder());
        let tails = self.tails(present).filter(|tail| *tail == cited.path || tail.contains('/'));
        let fitting = tails.flat_map(|tail| past.ending_with(tail));
        let ours = fitting.filter(|path| paths::is_within(path, area) && !kind::is_foreign(path));
        let mut gone: Vec<_> = ours.filter_map(|path| past.gone(path)).collect();
        gone.sort_by(|a, b| (b.commit, &a.path).cmp(&(a.commit, &b.path)));
        gone
    }

    /// The name of a file that may be one that the program reads or writes, with only a sample of it once committed.
    fn name_for_run_time(self, gone: &GonePath) -> Option<&'a str> {
        let name = paths::split(&self.cited.path).1;
        let is_doubtful = self.is_bare() || self.cited.path.starts_with('.') && !self.cited.path.starts_with(".github");
        (is_doubtful && !self.cited.is_link() && !names::is_program(&gone.path)).then_some(name)
    }

    /// Whether it is a link that can only mean a file of the repository, and not a page of a site or a placeholder.
    fn must_exist(self, present: &Present<'_>) -> bool {
        let path = self.cited.path.as_str();
        let name = paths::split(path).1;
        let is_file = CitedPath::read(name).certainty().is_some() && !name.ends_with(".html")
            || names::is_program(name)
            || name.starts_with("LICENSE");
        let is_literal = CitedPath::read(&path.replace(' ', "-")).certainty().is_some() || !path.contains('/');
        self.cited.is_link()
            && is_file
            && is_literal
            && !self.cited.is_from_root
            && !kind::is_part_of_installed_skill(&self.citation.document.path)
            && !self.places().any(|place| present.may_be_absent(&place))
    }

    fn dead_link(self, present: &Present<'_>) -> Finding {
        let mut namesakes = present.ending_with(paths::split(&self.cited.path).1);
        let help = match (namesakes.next(), namesakes.next()) {
            (Some(only), None) => format!("The only file with this name is {only}. Link to that, or remove the link."),
            _ => "Correct the link, add the file, or remove the link.".into(),
        };
        let message = format!("the link leads to `{}`, which does not exist", self.cited.path);
        Finding::new(&DEAD_LINK, self.citation.location(), self.citation.text(), message, help)
    }
}

/// The part of the repository that a document in this folder describes. `web/docs/api` describes `web`.
fn area_of(folder: &str) -> &str {
    let holds_docs = |name: &&str| name.starts_with('.') || is_one_of(name, &["doc", "docs", "memory-bank", "skills"]);
    match folder.split('/').find(holds_docs) {
        Some(name) => folder[..crate::text::span_within(folder, name).start].trim_end_matches('/'),
        None => folder,
    }
}
