//! What the sections share: a target's place in the page, and links to its findings.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use maud::{Markup, html};

use crate::finding::Part;
use crate::{Finding, Report, Severity, Target, Verdict};

/// A target, with the number that links to it use.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub report: &'a Report,
    pub target: &'a Target,
    pub number: usize,
    /// The id of each finding.
    pub ids: &'a [String],
}

/// A finding, with its target's number and the id that links to it use.
#[derive(Clone, Copy)]
pub(super) struct LinkedFinding<'a> {
    pub finding: &'a Finding,
    pub target: usize,
    id: &'a str,
}

impl<'a> View<'a> {
    pub fn path(self) -> String {
        self.report.display_path(&self.target.path)
    }

    /// The path for a heading, where a lone dot would be overlooked.
    pub fn title(self) -> String {
        let path = self.path();
        if path == "." { "This folder".into() } else { path }
    }

    /// Worst first.
    pub fn entries(self) -> impl Iterator<Item = LinkedFinding<'a>> {
        let entry = move |(finding, id): (_, &'a String)| LinkedFinding { finding, target: self.number, id };
        self.target.findings.iter().zip(self.ids).map(entry)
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

impl<'a> LinkedFinding<'a> {
    pub fn id(self) -> &'a str {
        self.id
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

pub(super) fn is_healthy(target: &Target) -> bool {
    matches!(target.verdict, Verdict::Healthy | Verdict::Ready)
}

/// The targets that most need the reader come first. Equal ones keep their order.
pub(super) fn worst_first<'a>(views: &[View<'a>]) -> Vec<View<'a>> {
    let mut views = views.to_vec();
    views.sort_by_key(|View { target, .. }| {
        let worst = target.worst().filter(|worst| *worst > Severity::Info);
        Reverse((
            target.error.is_some(),
            !is_healthy(target),
            worst,
            !target.is_complete(),
            !target.findings.is_empty(),
        ))
    });
    views
}

/// The class that colours a thing by its worst finding. With none, it looks well only if every check ran.
pub(super) fn tone(worst: Option<Severity>, target: &Target) -> &'static str {
    match worst {
        Some(severity) if severity > Severity::Info => severity.name(),
        _ if target.is_complete() => "passed",
        _ => "incomplete",
    }
}
