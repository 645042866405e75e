//! Reads what a plan claims about each path that it mentions.

use std::path::Path;

use super::cues::{Cues, Setting, is_marked_new};
use super::repositories::Repositories;
use crate::audit::plan::model::{Claim, Mention};
use crate::cite::mentions::{PathMention, paths_in};
use crate::cite::{Certainty, CitedPath};
use crate::markdown::page::{Page, heading_level, is_prose};
use crate::markdown::{Kind, Link, Node, cells};
use crate::text::span_within;
use crate::text::{bold_lead, has_word, head, tail, words};

struct Finder<'p, 'd> {
    page: &'p Page<'d>,
    cues: Cues,
    links: Vec<Link<'d>>,
    part: Part,
    found: Vec<Mention<'d>>,
}

/// The kind of section that is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    /// A list of files here may be a list of work.
    Phases,
    /// An option's files exist only if it is chosen.
    Forks,
    /// Everything named here is a reference.
    Companions,
    Other,
}

/// In the order of the text.
pub(in crate::audit::plan) fn mentions<'d>(page: &Page<'d>, root: &Path) -> Vec<Mention<'d>> {
    let cues = Cues { repositories: Repositories::read(page, root), is_finished: super::is_finished(&page.document) };
    let mut finder = Finder { page, cues, links: page.document.links(), part: Part::Other, found: Vec::new() };
    // What the headings above, and the label or item over a list, say; each until its level or its end.
    let mut headings: Vec<(u8, Option<Setting>)> = Vec::new();
    let mut lists: Vec<(usize, Option<Setting>)> = Vec::new();
    let mut label = None;
    for block in page.document.all_blocks() {
        while lists.pop_if(|(end, _)| *end <= block.span().start).is_some() {}
        let setting = lists.last().map_or(headings.last().and_then(|it| it.1), |it| it.1);
        let introduced = std::mem::take(&mut label).or(setting);
        match (block.kind(), heading_level(block)) {
            (_, Some(level)) => {
                while headings.pop_if(|(above, _)| *above >= level).is_some() {}
                finder.heading(block, level, &mut headings);
            }
            (Kind::List, _) => lists.push((block.span().end, introduced)),
            (Kind::Table, _) => finder.table(block, introduced),
            (Kind::Code { .. }, _) => finder.code(block.raw()),
            _ if is_prose(block) => {
                let prose = page.prose_of(block.content());
                let is_label = prose.trim_end_matches(['*', '_']).ends_with(':') || prose.ends_with("**");
                label = is_label.then(|| finder.cues.setting(prose.lines().last().unwrap_or(prose))).flatten();
                finder.text(block.content(), setting, !lists.is_empty());
            }
            _ => {}
        }
    }
    finder.found.extend(made_at_run_time(page));
    finder.found.sort_by_key(|mention| page.span_of(mention.at).start);
    finder.found
}

/// A program writes `runs/<month>/totals.md`, so a later `totals.md` need not be a file of the repository.
fn made_at_run_time<'d>(page: &Page<'d>) -> impl Iterator<Item = Mention<'d>> {
    page.document.code_in(0..page.prose.len()).filter_map(|code| {
        let (folders, name) = code.rsplit_once('/').filter(|_| !code.contains(char::is_whitespace))?;
        let cited = Some(CitedPath::read(name))
            .filter(|cited| folders.contains(['<', '{', '$']) && cited.certainty().is_some())?;
        Some(Mention { path: cited.path, at: name, claim: Claim::Elsewhere })
    })
}

impl<'d> Finder<'_, 'd> {
    fn heading(&mut self, block: Node<'d>, level: u8, above: &mut Vec<(u8, Option<Setting>)>) {
        let prose = self.page.prose_of(block.content());
        if level <= 2 {
            let parts: [(&[&str], Part); 3] = [
                (&["phases", "phase", "implementation"], Part::Phases),
                (&["forks"], Part::Forks),
                (&["companion", "related", "dependencies"], Part::Companions),
            ];
            self.part = parts.iter().find(|(known, _)| has_word(prose, known)).map_or(Part::Other, |it| it.1);
        }
        // "Add caching" titles work, while "New files" titles files.
        let is_of_files = has_word(prose, &["file", "files", "deliverables", "exist"]);
        let own = self.cues.setting(prose).filter(|it| level > 1 && (is_of_files || *it == Setting::Elsewhere));
        let is_foreign = level > 2 && self.cues.repositories.is_title(prose);
        let setting = own.or(is_foreign.then_some(Setting::Elsewhere)).or(above.last().and_then(|it| it.1));
        above.push((level, setting));
        self.text(block.content(), setting, true);
    }

    fn table(&mut self, table: Node<'d>, setting: Option<Setting>) {
        let mut rows = table.children().map(|row| cells(row.raw()));
        let of_cell = |finder: &Self, cell: &str| finder.cues.setting(finder.page.prose_of(cell));
        let header = rows.next().unwrap_or_default();
        let columns: Vec<_> =
            header.iter().map(|cell| of_cell(self, cell).filter(|it| *it != Setting::Existing)).collect();
        let is_action: Vec<bool> = header.iter().map(|cell| has_word(cell, &["action", "op", "operation"])).collect();
        for row in rows {
            let actions = row.iter().enumerate().filter_map(|(column, cell)| {
                let first = words(cell).next()?;
                let is_terse = words(cell).count() == 1 || has_word(head(cell, 12), &["file"]);
                // "Add a flag" in an Action cell changes a file that exists.
                let is_verb = is_action.get(column) == Some(&true) && !first.eq_ignore_ascii_case("add");
                (is_terse || is_verb).then(|| of_cell(self, first)).flatten()
            });
            let action = actions.min_by_key(|it| *it != Setting::New);
            for (column, cell) in row.iter().enumerate() {
                self.text(cell, action.or(columns.get(column).copied().flatten()).or(setting), false);
            }
        }
    }

    /// Code claims nothing, but a tree of files may mark one as new.
    fn code(&mut self, code: &'d str) {
        for line in code.lines().filter(|line| has_word(line, &["new"])) {
            let marked = line.split_whitespace().take(12).find_map(|word| {
                let after = &line[span_within(line, word).end..];
                let path = Some(CitedPath::read(word)).filter(|cited| cited.certainty().is_some())?.path;
                let is_new = is_marked_new(after) || words(after).any(|it| it == "NEW");
                is_new.then_some(Mention { path, at: word, claim: Claim::Planned })
            });
            self.found.extend(marked);
        }
    }

    fn text(&mut self, text: &'d str, setting: Option<Setting>, is_entry: bool) {
        let span = self.page.span_of(text);
        let prose = &self.page.prose;
        for PathMention { span: at, path, certainty } in paths_in(self.page, &self.links, span.clone()) {
            let (before, after) = (&prose[span.start..at.start], &prose[at.end.min(span.end)..span.end]);
            let claim = match (self.cues.claim(before, after, setting), certainty) {
                // A line number is of a file that is there already.
                (Some(Claim::Planned), Certainty::FileAndLine) => Claim::Exists,
                (Some(Claim::Planned), _) => Claim::Planned,
                (_, Certainty::Doubtful) => Claim::Unsure,
                _ if self.cues.repositories.holds(&path) => Claim::Elsewhere,
                (Some(claim @ (Claim::Unsure | Claim::Elsewhere)), _) => claim,
                (_, Certainty::FileAndLine) => Claim::Exists,
                _ if self.part == Part::Forks && is_in_option(before) => Claim::Unsure,
                (None, _) if self.part == Part::Phases && is_entry && is_listed(before, after) => Claim::Unsure,
                (_, Certainty::Likely) if self.part != Part::Companions => Claim::Likely,
                _ => Claim::Exists,
            };
            self.found.push(Mention { path, at: self.page.text(at), claim });
        }
    }
}

/// "- `src/cache.py` — the store" may as well name a deliverable, and so may "1. **The store** in `src/cache.py`".
fn is_listed(before: &str, after: &str) -> bool {
    let untitled = bold_lead(head(before, 200)).map_or(before, |title| &before[span_within(before, title).end..]);
    let is_first = untitled.len() < 20 && words(untitled).all(|it| it.starts_with(char::is_numeric) || it == "in");
    is_first && !after.trim_start_matches(['`', '*', ' ', '\n']).starts_with(char::is_alphanumeric)
}

fn is_in_option(before: &str) -> bool {
    let label =
        words(tail(before, 2000)).rfind(|word| ["Options", "Context", "Lean", "Decision", "Evidence"].contains(word));
    label.map_or_else(|| before.trim_start_matches('*').starts_with('('), |label| label == "Options")
}
