//! Fixes that can be tried with one audit, because none of them changes what another one should write.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::splice;
use crate::text::Span;
use crate::tree::{Tree, disk};
use crate::{Finding, Fix, Target, output};

/// Fixes of one rule that were tried together in memory: their findings were gone, and no new one appeared.
/// It is taken or left as a whole.
#[derive(Debug)]
pub struct Batch {
    pub(super) selection: Selection,
    /// The target after the fixes.
    pub(super) result: Target,
    /// How many batches had been taken when it was tried.
    pub(super) after: usize,
}

/// The fixes that are chosen for a trial.
#[derive(Debug, Default)]
pub(super) struct Selection {
    /// The target's index.
    pub target: usize,
    /// Each has a fix.
    pub findings: Vec<Finding>,
    pub files: BTreeMap<PathBuf, FileChange>,
    real_paths: FxHashSet<PathBuf>,
}

/// All that a selection does to one file.
#[derive(Debug)]
pub(super) struct FileChange {
    /// The path as messages show it.
    pub shown: String,
    pub fixes: Vec<Fix>,
    /// The end of each edit, by its start.
    claimed: BTreeMap<usize, usize>,
}

impl Batch {
    /// How many fixes it holds, which is at least one.
    pub fn count(&self) -> usize {
        self.selection.findings.len()
    }

    /// Each finding with its fix, and that fix as a unified diff against the text that the fixes before it leave.
    pub fn diffs(&self) -> impl Iterator<Item = (&Finding, &Fix, String)> {
        let mut drafts = BTreeMap::<&Path, Draft>::new();
        self.selection.findings.iter().filter_map(move |finding| {
            let fix = finding.fix()?;
            let draft = drafts.entry(fix.path()).or_insert_with(|| Draft::new(fix));
            let old = draft.text.clone();
            draft.apply(fix);
            let shown = &self.selection.files[fix.path()].shown;
            Some((finding, fix, output::diff(shown, (!fix.creates_file()).then_some(&old), &draft.text)))
        })
    }
}

impl Selection {
    pub fn new(target: usize) -> Self {
        Self { target, ..Self::default() }
    }

    /// Takes the finding's fix, unless that must wait to see the result of one that is already chosen.
    pub fn add(&mut self, finding: &Finding, tree: &Tree) {
        let Some(fix) = finding.fix() else { return };
        let is_independent = match self.files.get(fix.path()) {
            Some(file) => file.has_room_for(fix),
            // Through a symbolic link, one file has two paths.
            None => self.real_paths.insert(disk::real(fix.path())),
        };
        if !is_independent {
            return;
        }
        let new_file = || FileChange { shown: tree.display(fix.path()), fixes: Vec::new(), claimed: BTreeMap::new() };
        let file = self.files.entry(fix.path().to_owned()).or_insert_with(new_file);
        file.claimed.extend(fix.edits().iter().map(|edit| (edit.span().start, edit.span().end)));
        file.fixes.push(fix.clone());
        self.findings.push(finding.clone());
    }
}

impl FileChange {
    /// Its fixes as one.
    pub fn combined(&self) -> Fix {
        match &self.fixes[..] {
            [only] => only.clone(),
            fixes => {
                let edits = fixes.iter().flat_map(Fix::edits).map(|edit| (edit.span(), edit.text().to_owned()));
                Fix::edit("", &fixes[0].source, edits)
            }
        }
    }

    pub fn new_text(&self) -> String {
        splice::text(&self.combined())
    }

    /// Two fixes that only insert may each bring the same missing part, such as a section, so they do not share a file.
    fn has_room_for(&self, fix: &Fix) -> bool {
        let first = &self.fixes[0];
        if first.extends_list || fix.extends_list {
            return first.extends_list && fix.extends_list;
        }
        let replaces_text = |fix: &Fix| fix.edits().iter().any(|edit| !edit.span().is_empty());
        replaces_text(first) && replaces_text(fix) && !fix.edits().iter().any(|edit| self.touches(&edit.span()))
    }

    fn touches(&self, span: &Span) -> bool {
        self.claimed.range(..=span.end).next_back().is_some_and(|(_, end)| *end >= span.start)
    }
}

/// A file's text part of the way through a batch.
struct Draft {
    text: String,
    /// Each applied edit's start in the original text, and how much longer it made the text.
    growth: Vec<(usize, isize)>,
}

impl Draft {
    fn new(fix: &Fix) -> Self {
        Self { text: fix.source.text().to_owned(), growth: Vec::new() }
    }

    fn apply(&mut self, fix: &Fix) {
        for edit in fix.edits() {
            let span = edit.span();
            let shift = self.growth.iter().filter(|(start, _)| *start <= span.start).map(|(_, bytes)| bytes).sum();
            let start = span.start.saturating_add_signed(shift);
            self.text.replace_range(start..start + span.len(), edit.text());
            self.growth.push((span.start, edit.text().len() as isize - span.len() as isize));
        }
    }
}
