//! What the sections share: a target's place in the page, and links to its findings.

use std::collections::BTreeMap;

use super::markup::{Markup, html};
use crate::{Finding, Report, Severity, Target};

/// A target, with the number that links to it use.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub report: &'a Report,
    pub target: &'a Target,
    pub number: usize,
}

/// A finding, with the numbers that links to it use.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub finding: &'a Finding,
    pub target: usize,
    index: usize,
}

impl<'a> View<'a> {
    pub fn path(self) -> String {
        self.report.display_path(&self.target.path)
    }

    /// Worst first.
    pub fn entries(self) -> impl Iterator<Item = Entry<'a>> {
        let entry = move |(index, finding)| Entry { finding, target: self.number, index };
        self.target.findings.iter().enumerate().map(entry)
    }

    /// The findings about each phase, by its id.
    pub fn entries_by_phase(self) -> BTreeMap<&'a str, Vec<Entry<'a>>> {
        let mut phases = BTreeMap::<_, Vec<_>>::new();
        for entry in self.entries() {
            if let Some(id) = entry.finding.subject.strip_prefix("Phase ") {
                phases.entry(id).or_default().push(entry);
            }
        }
        phases
    }
}

impl Entry<'_> {
    pub fn id(self) -> String {
        format!("finding-{}-{}", self.target, self.index)
    }

    /// A link to the finding, in the colour and shape of its severity.
    pub fn link(self, label: &str) -> Markup {
        html!("<a class='sign {}' href='#{}'>{}</a>", self.finding.severity.name(), self.id(), label)
    }
}

/// "2 major, 1 minor", for findings of one target, worst first. Each count is a link that sets the filters.
pub(super) fn tally(entries: &[Entry], path_filter: &str) -> Markup {
    let link = |group: &[Entry]| {
        html!(
            "<a class='sign {0}' href='#{1}' data-severity='{0}' data-target='{2}' data-path='{3}'>{4} {0}</a> ",
            group[0].finding.severity.name(),
            group[0].id(),
            group[0].target,
            path_filter,
            group.len(),
        )
    };
    entries.chunk_by(|a, b| a.finding.severity == b.finding.severity).map(link).collect()
}

/// The class that colours a thing by its worst finding. With none, it looks well only if every check ran.
pub(super) fn tone(worst: Option<Severity>, target: &Target) -> &'static str {
    match worst {
        Some(severity) if severity > Severity::Info => severity.name(),
        _ if target.is_complete() => "passed",
        _ => "incomplete",
    }
}
