//! The result of a run, which every format and front end reads.

use std::path::{Path, PathBuf};

use crate::audit::{Audit, Overview, Shape, Verdict};
use crate::finding::{Finding, Severity};
use crate::tree::Tree;
use crate::{Error, words};

/// Every target of a run, in a stable order.
#[derive(Debug, Clone)]
pub struct Report {
    pub(crate) targets: Vec<Target>,
    /// Facts about the run as a whole, such as finished plans that were passed over.
    pub(crate) notices: Vec<String>,
    /// Set when there was nothing to audit and the caller did not allow that.
    pub(crate) error: Option<Error>,
    pub(crate) exit_status: u8,
    /// The files and the clock that the run saw.
    pub(crate) tree: Tree,
}

/// One audited thing, such as a `.planning/` directory, a plan or a vault.
#[derive(Debug, Clone)]
pub struct Target {
    pub(crate) audit: Audit,
    pub(crate) path: PathBuf,
    pub(crate) dialect: Option<String>,
    pub(crate) verdict: Verdict,
    pub(crate) error: Option<Error>,
    pub(crate) checks: Vec<Check>,
    pub(crate) counts: Vec<(&'static str, usize)>,
    pub(crate) findings: Vec<Finding>,
    pub(crate) suppressed: usize,
    pub(crate) baselined: usize,
    pub(crate) preexisting: usize,
    pub(crate) fail_on: Severity,
    pub(crate) notices: Vec<String>,
    /// `None` with an error.
    pub(crate) overview: Option<Overview>,
    pub(crate) is_partial: bool,
    /// A search found it for an advisory audit that was not asked for, so it never causes exit status 2.
    pub(crate) is_incidental: bool,
    /// See `Audited::owns_documents`.
    pub(crate) owns_documents: bool,
    /// Where to record the time of this audit, if it was a full one.
    pub(crate) timestamp_file: Option<PathBuf>,
}

/// One part of an audit, such as `cursor` or `staleness`.
#[derive(Debug, Clone)]
pub struct Check {
    pub(crate) name: &'static str,
    pub(crate) outcome: Outcome,
    pub(crate) reason: Option<String>,
    /// The user turned off all of its rules.
    pub(crate) deselected: bool,
}

/// How a check ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It ran in full and found nothing above `info`.
    Passed,
    /// It found something above `info`.
    Failed,
    /// It did not run.
    Skipped,
    /// It ran on part of its input.
    Incomplete,
}

impl Report {
    /// The targets, by audit and then by path.
    pub fn targets(&self) -> &[Target] {
        &self.targets
    }

    /// The findings of all targets.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.targets.iter().flat_map(|target| &target.findings)
    }

    /// Facts about the run as a whole, such as how many finished plans were passed over.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// Why there are no targets, unless the request allowed that.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    /// 0 when nothing reaches the gate, 1 when a finding does, 2 when something could not be checked.
    pub fn exit_status(&self) -> u8 {
        self.exit_status
    }

    /// A path as the formats show it: with `/`, and relative to the working directory when under it.
    pub fn display_path(&self, path: &Path) -> String {
        self.tree.display(path)
    }
}

impl Target {
    /// Which audit it had.
    pub fn audit(&self) -> Audit {
        self.audit
    }

    /// The absolute path of the directory or file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// How it was read, such as `gsd` or `epic`.
    pub fn dialect(&self) -> Option<&str> {
        self.dialect.as_deref()
    }

    /// Its health. See also [`Target::is_complete`].
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Why it could not be checked.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    /// The audit's checks, each with its outcome.
    pub fn checks(&self) -> &[Check] {
        &self.checks
    }

    /// Whether every check ran in full.
    pub fn is_complete(&self) -> bool {
        self.error.is_none() && self.checks.iter().all(|check| check.reason.is_none())
    }

    /// Whether a check fell short for any other reason than that the user turned it off.
    pub fn has_gaps(&self) -> bool {
        self.checks.iter().any(|check| check.reason.is_some() && !check.deselected)
    }

    /// Whether only a part of it was looked at, because the request had a scope or named some files.
    pub fn is_partial(&self) -> bool {
        self.is_partial
    }

    /// Whether it is of a kind that may lie outside the project and be shared with other projects, as a vault is.
    pub fn is_standalone(&self) -> bool {
        self.audit.description().shape == Shape::Standalone
    }

    /// Whether the file at this absolute path is one of the documents that it rests on.
    pub fn includes(&self, file: &Path) -> bool {
        (self.audit.description().includes)(&self.path, file)
    }

    /// How many findings suppression comments hide.
    pub fn suppressed(&self) -> usize {
        self.suppressed
    }

    /// How many findings the baseline hides.
    pub fn baselined(&self) -> usize {
        self.baselined
    }

    /// How many findings are hidden because the base of [`Request::since`](crate::Request::since) had them too.
    pub fn preexisting(&self) -> usize {
        self.preexisting
    }

    /// The least severity with which one of its findings fails the run.
    pub fn fail_on(&self) -> Severity {
        self.fail_on
    }

    /// Facts for the reader that are neither faults nor gaps.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// All the figures that JSON has under `counts`.
    pub fn counts(&self) -> impl Iterator<Item = (&'static str, usize)> {
        self.counts.iter().copied()
    }

    /// One of the figures that JSON has under `counts`, such as `phases`.
    pub fn count(&self, name: &str) -> Option<usize> {
        self.counts.iter().find(|(key, _)| *key == name).map(|(_, count)| *count)
    }

    /// The findings, worst first and then by place.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    pub(crate) fn worst(&self) -> Option<Severity> {
        self.findings.first().map(Finding::severity)
    }

    /// The verdict with what it does not cover: `healthy (2 checks not run)`.
    pub fn qualified_verdict(&self) -> String {
        let with_gap = self.checks.iter().filter(|check| check.reason.is_some());
        let (skipped, partial): (Vec<_>, Vec<_>) = with_gap.partition(|check| check.outcome == Outcome::Skipped);
        let gaps = [(skipped.len(), "not run"), (partial.len(), "incomplete")].into_iter().filter(|(n, _)| *n > 0);
        let gaps: Vec<_> = gaps.map(|(n, state)| format!("{} {state}", words::count(n, "check"))).collect();
        if gaps.is_empty() {
            self.verdict.name().into()
        } else {
            format!("{} ({})", self.verdict.name(), gaps.join(", "))
        }
    }
}

impl Check {
    /// The name in JSON.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// How it ended.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// Whether the user turned off all of its rules.
    pub fn is_deselected(&self) -> bool {
        self.deselected
    }

    /// What it could not examine, and why. A failed check may have a reason too.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }
}

impl Outcome {
    /// The name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Skipped => "skipped",
            Self::Incomplete => "incomplete",
        }
    }
}
