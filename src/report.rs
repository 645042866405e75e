//! The result of a run, which every format and front end reads.

use std::path::{Path, PathBuf};

use jiff::Timestamp;

use crate::audit::{Audit, Overview};
use crate::finding::{Finding, Severity};
use crate::workspace::paths;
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
    pub(crate) cwd: PathBuf,
    pub(crate) now: Timestamp,
}

/// One audited `.planning/` directory, plan or vault.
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
    pub(crate) notices: Vec<String>,
    /// `None` with an error.
    pub(crate) overview: Option<Overview>,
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

/// A target's health, in its own audit's words.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// A roadmap or vault with nothing above `info`.
    Healthy,
    /// A roadmap with any finding above `info`.
    Issues,
    /// A plan with nothing above `minor`.
    Ready,
    /// A plan with a major finding and no critical one.
    NeedsWork,
    /// A plan with a critical finding.
    Blocked,
    /// A vault with a finding above `info` and no critical one.
    Warning,
    /// A vault with a critical finding.
    Critical,
    /// It could not be checked.
    Error,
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
        paths::relative(path, &self.cwd)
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

impl Verdict {
    /// The name in every format.
    pub fn name(self) -> &'static str {
        match self {
            Self::Healthy => "healthy",
            Self::Issues => "issues",
            Self::Ready => "ready",
            Self::NeedsWork => "needs-work",
            Self::Blocked => "blocked",
            Self::Warning => "warning",
            Self::Critical => "critical",
            Self::Error => "error",
        }
    }
}
