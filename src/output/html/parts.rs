//! What the sections share: a target's place in the page, and links to its findings.

use std::collections::BTreeMap;

use maud::{Markup, html};

use crate::finding::Part;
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
pub(super) struct LinkedFinding<'a> {
    pub finding: &'a Finding,
    pub target: usize,
    index: usize,
}

impl<'a> View<'a> {
    pub fn path(self) -> String {
        self.report.display_path(&self.target.path)
    }

    /// Worst first.
    pub fn entries(self) -> impl Iterator<Item = LinkedFinding<'a>> {
        let entry = move |(index, finding)| LinkedFinding { finding, target: self.number, index };
        self.target.findings.iter().enumerate().map(entry)
    }

    /// The findings about each phase, by its id.
    pub fn entries_by_phase(self) -> BTreeMap<&'a str, Vec<LinkedFinding<'a>>> {
        let mut phases = BTreeMap::<_, Vec<_>>::new();
        for entry in self.entries() {
            for part in &entry.finding.parts {
                if let Part::Phase(id) = part {
                    phases.entry(id.as_str()).or_default().push(entry);
                }
            }
        }
        phases
    }
}

impl LinkedFinding<'_> {
    pub fn id(self) -> String {
        format!("finding-{}-{}", self.target, self.index)
    }

    /// A link to the finding, in the colour and shape of its severity.
    pub fn link(self, label: &str) -> Markup {
        html! { a.sign.(self.finding.severity) href={ "#" (self.id()) } { (label) } }
    }
}

/// "2 major, 1 minor", for findings of one target, worst first. Each count is a link that sets the filters.
pub(super) fn tally(entries: &[LinkedFinding], path_filter: &str) -> Markup {
    html! {
        @for group in entries.chunk_by(|a, b| a.finding.severity == b.finding.severity) {
            @let (first, severity) = (group[0], group[0].finding.severity);
            a.sign.(severity) href={ "#" (first.id()) } data-severity=(severity) data-target=(first.target)
                data-path=(path_filter) { (group.len()) " " (severity) }
            " "
        }
    }
}

/// The class that colours a thing by its worst finding. With none, it looks well only if every check ran.
pub(super) fn tone(worst: Option<Severity>, target: &Target) -> &'static str {
    match worst {
        Some(severity) if severity > Severity::Info => severity.name(),
        _ if target.is_complete() => "passed",
        _ => "incomplete",
    }
}
