//! All that the rest of the program knows about an audit.

use std::path::{Path, PathBuf};

use super::{Audited, Citing, Context, Found, Search, Settings, Walked};
use crate::{Error, Finding, Rule, Severity};

pub(crate) struct Description {
    /// The name in commands, rule ids and JSON.
    pub name: &'static str,
    /// What one target is called in a message, such as "plan".
    pub noun: &'static str,
    pub shape: Shape,
    /// The names of its checks, in the order of the report.
    pub checks: &'static [&'static str],
    pub rules: &'static [&'static Rule],
    /// The rules that time and commits can set off with no document touched.
    pub rules_of_time: &'static [&'static Rule],
    /// Each verdict, with the worst severity that still gets it. The best verdict comes first.
    pub verdicts: &'static [(Severity, Verdict)],
    /// The names that `--dialect` takes.
    pub dialects: fn(&Settings) -> Vec<&str>,
    /// A target can be so large that an editor should audit only its open files.
    pub is_large: bool,

    /// Finds the target of the audit's own command, given the path that the user typed.
    pub find_named: fn(Option<&Path>, &mut Search<'_>) -> Result<(), Error>,
    /// Finds the targets in, or around, a folder that was walked.
    pub find_in_folder: fn(&Walked, &mut Search<'_>) -> Result<(), Error>,
    /// Finds the targets that a file is, or is part of. The flag says that the user named the file.
    pub find_for_file: fn(&Path, bool, &mut Search<'_>) -> Result<(), Error>,
    /// Adds the targets that flags or settings bring into a search of these folders, wherever they lie.
    pub find_elsewhere: Option<FindElsewhere>,

    /// The folder that a target belongs to. Fingerprints start at its repository's root, or else at the folder.
    pub project_folder: fn(&Path) -> &Path,
    /// Whether the file in the second path is one of the documents of the target in the first.
    pub includes: fn(&Path, &Path) -> bool,

    pub run: fn(&Found, &Context<'_>) -> Result<Audited, Error>,
    /// `None` if its documents cite no source files.
    pub citations: Option<Citations>,
}

type FindElsewhere = fn(&[PathBuf], &mut Search<'_>) -> Result<(), Error>;
type FindCitations = fn(&Found, &[PathBuf], &Context<'_>) -> Result<Vec<Citing>, Error>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    File,
    /// A folder of the project.
    Folder,
    /// A folder that may lie outside the project, and be shared with others. Fingerprints start at the folder.
    /// If it has no config or baseline of its own, it takes the project's.
    Standalone,
}

/// How `affected` asks an audit which of its documents cite some files.
pub(crate) struct Citations {
    /// What one citing document is called, such as "note".
    pub kind: &'static str,
    /// The files are absolute, and may have been deleted.
    pub find: FindCitations,
}

impl Description {
    pub fn verdict(&self, findings: &[Finding]) -> Verdict {
        let worst = findings.iter().map(Finding::severity).max().unwrap_or(Severity::Info);
        let fitting = self.verdicts.iter().find(|(limit, _)| worst <= *limit);
        fitting.or(self.verdicts.last()).map_or(Verdict::Error, |(_, verdict)| *verdict)
    }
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
