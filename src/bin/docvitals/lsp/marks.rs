//! Decides in which files each finding, failure and gap is shown.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use docvitals::{Finding, Location, Outcome, Target, printable};
use gen_lsp_types::Range;
use rustc_hash::FxHashSet;

use super::auditor::{self, Audited};
use super::documents::Documents;

/// Editors slow down long before a reader would get this far.
const MAX_MARKS: usize = 200;

/// What one file shows.
#[derive(Default)]
pub struct Page {
    /// Worst first.
    pub marks: Vec<Mark>,
    pub left_out: usize,
    /// Why the file's target could not be checked.
    pub failures: BTreeSet<String>,
    /// The checks that did not run in full.
    pub gaps: BTreeSet<String>,
}

/// A finding at one of its places.
pub struct Mark {
    pub finding: Rc<Finding>,
    /// Which of the finding's related places this is; `None` is its own.
    pub related: Option<usize>,
    /// The place is a folder or a missing file, and this file stands in for it.
    pub stands_in: bool,
    pub range: Range,
}

pub type Pages = BTreeMap<PathBuf, Page>;

pub fn place(audited: &Audited, documents: &Documents) -> Pages {
    let mut pages = Pages::new();
    for (file, cause) in &audited.failures {
        pages.entry(file.clone()).or_default().failures.insert(cause.clone());
    }
    // Files that were audited one by one bring their shared target, and some of its findings, more than once.
    let mut placed = FxHashSet::default();
    for target in &audited.targets {
        let members: Vec<_> = documents.iter().map(|(file, _)| file).filter(|file| target.includes(file)).collect();
        for file in &members {
            let page = pages.entry(file.to_path_buf()).or_default();
            page.failures.extend(target.error().map(auditor::describe));
            page.gaps.extend(gaps(target).filter(|_| target.has_gaps()));
        }
        for finding in target.findings().iter().filter(|it| placed.insert(identity(it))) {
            place_finding(finding, target, &members, documents, &mut pages);
        }
    }
    for (file, page) in &mut pages {
        page.marks.sort_by_key(|mark| std::cmp::Reverse(mark.finding.severity()));
        page.left_out = page.marks.len().saturating_sub(MAX_MARKS);
        page.marks.truncate(MAX_MARKS);
        // Measured only now, as a column costs the length of its line.
        for mark in &mut page.marks {
            mark.range = if mark.stands_in { documents.first_line(file) } else { documents.range_of(mark.location()) };
        }
    }
    pages
}

fn place_finding(finding: &Finding, target: &Target, members: &[&Path], documents: &Documents, pages: &mut Pages) {
    let shared = Rc::new(finding.clone());
    let mut mark = |file: &Path, related, stands_in| {
        let mark = Mark { finding: Rc::clone(&shared), related, stands_in, range: Range::default() };
        pages.entry(file.to_owned()).or_default().marks.push(mark);
    };
    // If the target was audited in part, a closed file would show some of its findings and seem free of the rest.
    let is_shown =
        |place: &Location| documents.get(place.path()).is_some() || !target.is_partial() && place.range().is_some();
    let own = finding.location();
    if is_shown(own) {
        mark(own.path(), None, false);
    } else if own.range().is_none() {
        let stand_ins = members.iter().filter(|file| !target.is_partial() || file.parent() == Some(own.path()));
        let is_related = |file: &Path| finding.related().any(|(place, _)| place.path() == file);
        stand_ins.filter(|file| !is_related(file)).for_each(|file| mark(file, None, true));
    }
    for (index, (place, _)) in finding.related().enumerate().filter(|(_, (place, _))| is_shown(place)) {
        mark(place.path(), Some(index), false);
    }
}

fn gaps(target: &Target) -> Option<String> {
    let mut groups: Vec<(String, Vec<&str>)> = Vec::new();
    for check in target.checks() {
        let Some(reason) = check.reason() else { continue };
        let state = if check.outcome() == Outcome::Skipped { "not run" } else { "incomplete" };
        let why = printable(&format!("{state}: {reason}"));
        match groups.iter_mut().find(|(other, _)| *other == why) {
            Some((_, names)) => names.push(check.name()),
            None => groups.push((why, vec![check.name()])),
        }
    }
    let lines: Vec<_> = groups.iter().map(|(why, names)| format!("{} {why}", names.join(", "))).collect();
    (!lines.is_empty()).then(|| lines.join("\n"))
}

/// Tells a finding from its twins, which share its fingerprint, and is the same in two runs over one text.
pub fn identity(finding: &Finding) -> (&str, &Path, Option<(usize, usize)>, &str) {
    let start = finding.location().range().map(|(start, _)| (start.line, start.column));
    (finding.fingerprint(), finding.location().path(), start, finding.message())
}

impl Mark {
    pub fn location(&self) -> &Location {
        self.related_place().map_or(self.finding.location(), |(place, _)| place)
    }

    pub fn related_place(&self) -> Option<(&Location, &str)> {
        self.finding.related().nth(self.related?)
    }
}
