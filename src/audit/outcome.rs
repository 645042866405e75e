//! What an audit gives back.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Found, Overview, Shape};
use crate::tree::{Source, conflict};
use crate::{Finding, Location, Severity, Verdict};

/// An audit's result, before the policy has selected, suppressed or ordered anything.
#[derive(Debug)]
pub(crate) struct Audited {
    pub dialect: String,
    pub findings: Vec<Finding>,
    pub gaps: Vec<Gap>,
    pub counts: Vec<(&'static str, usize)>,
    /// The checks that do not apply to this target, and so are not listed.
    pub inapplicable_checks: Vec<&'static str>,
    /// The Markdown that was audited. Suppression comments count there.
    pub sources: Vec<Arc<Source>>,
    /// Facts for the reader that are neither faults nor gaps, such as "12 notes are link targets only".
    pub notices: Vec<String>,
    pub overview: Overview,
    /// The severity of a merge conflict in this target, in place of the rule's own.
    pub general_severity: Option<Severity>,
    /// Gives the verdict in place of the audit's own scale.
    pub verdict: Option<fn(&[Finding]) -> Verdict>,
    /// The user limited the audit to a part of the target.
    pub is_scoped: bool,
    /// Every document in the target is this audit's, so a walk drops the single-file targets within it.
    pub owns_documents: bool,
    /// A file in which the time of a full audit should be recorded.
    pub timestamp_file: Option<PathBuf>,
}

impl Audited {
    /// A result with nothing in it yet.
    pub fn new(dialect: impl Into<String>, overview: Overview) -> Self {
        Self {
            dialect: dialect.into(),
            findings: Vec::new(),
            gaps: Vec::new(),
            counts: Vec::new(),
            inapplicable_checks: Vec::new(),
            sources: Vec::new(),
            notices: Vec::new(),
            overview,
            general_severity: None,
            verdict: None,
            is_scoped: false,
            owns_documents: false,
            timestamp_file: None,
        }
    }

    /// If the target is one file and holds an unresolved merge, that is its only finding and no check counts as run.
    pub fn unless_conflicted(mut self, found: &Found) -> Self {
        let description = found.audit.description();
        let Some(source) = self.sources.first().filter(|_| description.shape == Shape::File) else { return self };
        if let Some(marker) = conflict::first_marker(source) {
            self.findings = vec![Finding::unreadable(Location::of(source, marker), conflict::cause(source, marker))];
            if let Some(severity) = self.general_severity {
                self.findings[0].severity = severity;
            }
            let not_run = |check| Gap::new(check, Extent::Whole, "the file holds an unresolved merge conflict");
            self.gaps = description.checks.iter().copied().map(not_run).collect();
        }
        self
    }
}

/// Work that a check could not do.
#[derive(Debug, Clone)]
pub(crate) struct Gap {
    pub check: &'static str,
    pub extent: Extent,
    pub reason: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    /// None of it ran.
    Whole,
    /// Some input was not examined. What it found stands, so it can fail but not pass.
    Part,
    /// Its findings themselves lack the confirmation that was asked for.
    Unconfirmed,
}

impl Gap {
    pub fn new(check: &'static str, extent: Extent, reason: impl Into<String>) -> Self {
        Self { check, extent, reason: reason.into() }
    }
}

/// A document's mention of a source file.
#[derive(Debug, Clone)]
pub(crate) struct Citing {
    pub file: PathBuf,
    pub location: Location,
    /// Commits to the file since a dated note was written.
    pub commits_behind: Option<usize>,
}
