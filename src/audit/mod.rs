//! The three audits, and what they take and give. An audit never prints, writes or imports another.

pub(crate) mod plan;
pub(crate) mod roadmap;
pub(crate) mod vault;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::finding::{Finding, Location, Rule};
use crate::workspace::{ReadError, Source, Workspace, paths};

/// The kind of a target.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Audit {
    /// A `.planning/` directory.
    Roadmap,
    /// A plan document.
    Plan,
    /// An Obsidian vault.
    Vault,
}

impl Audit {
    /// The name in commands, rule ids and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Roadmap => "roadmap",
            Self::Plan => "plan",
            Self::Vault => "vault",
        }
    }
}

/// What every audit is given.
pub(crate) struct Context<'a> {
    pub workspace: &'a Workspace,
    pub strict: bool,
    /// The dialect that the user forced.
    pub dialect: Option<&'a str>,
    /// For a target found by walking: nothing is quoted or written through a symbolic link that leaves this folder.
    pub boundary: Option<&'a Path>,
    /// Whether a rule's findings will be reported. The policy filters anyway; ask only to save work or to word a gap.
    pub wants: &'a (dyn Fn(&Rule) -> bool + Sync),
    /// Whether the config excludes a file. It may still be a link's target.
    pub excludes: &'a (dyn Fn(&Path) -> bool + Sync),
}

impl Context<'_> {
    pub fn read(&self, path: &Path) -> Result<Arc<Source>, ReadError> {
        if self.boundary.is_some_and(|boundary| !paths::real(path).starts_with(boundary)) {
            return Err(ReadError::Unreadable("it is a symbolic link that leads out of the target".into()));
        }
        self.workspace.read(path)
    }
}

/// What an audit gives, before the policy has selected, suppressed or ordered anything.
#[derive(Debug)]
pub(crate) struct Audited {
    pub dialect: String,
    /// The checks that apply, in the report's order.
    pub checks: Vec<&'static str>,
    pub gaps: Vec<Gap>,
    pub counts: Vec<(&'static str, usize)>,
    pub findings: Vec<Finding>,
    /// The Markdown that was audited, where suppression comments count.
    pub sources: Vec<Arc<Source>>,
    /// Facts for the reader that are neither faults nor gaps, such as "12 notes are link targets only".
    pub notices: Vec<String>,
    pub overview: Overview,
}

/// What the reports and pictures show beside the findings.
#[derive(Debug, Clone)]
pub(crate) enum Overview {
    Roadmap(roadmap::Overview),
    Plan(plan::Overview),
    Vault(vault::Overview),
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
