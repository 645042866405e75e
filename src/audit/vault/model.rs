//! A vault as the rules see it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;

use super::dialect::Dialect;
use super::files::{FileId, Files};
use super::kind::Kind;
use crate::cite::Groups;
use crate::history::LoadedHistory;
use crate::text::Span;
use crate::tree::Source;
use crate::tree::paths;

pub(super) struct Vault<'a> {
    pub files: Files<'a>,
    /// The vault around one that a walk came upon. Its `.obsidian/` may be a leftover, and its links meant for this.
    pub outer: Option<Files<'a>>,
    pub dialect: &'static Dialect,
    /// The notes to audit: those in the scope and the focus.
    pub notes: Vec<AuditedNote>,
    /// Notes outside the repo folders, whose tags `--strict` checks.
    pub strays: Vec<FileId>,
    /// The canvases to audit, chosen as the notes are.
    pub canvases: Vec<FileId>,
    /// All of them, whatever the scope, in the order of their addresses.
    pub features: Vec<Feature>,
    /// By the name of the repo's folder. Empty when no rule wants history.
    pub checkouts: BTreeMap<String, Checkout>,
    /// Coverage needs the size of each recent change, which is slow to get.
    pub wants_coverage: bool,
    /// Why the working directory's repository is not among the checkouts.
    pub unknown_repo: Option<String>,
    /// That repository, if all of its work counts as undocumented.
    pub newcomer: Option<(String, Checkout)>,
    /// The error says why there is none.
    pub memory: Result<Memory, String>,
    pub limits: Limits,
    pub notices: Vec<String>,
}

pub(super) struct Limits {
    pub is_strict: bool,
    pub now: Timestamp,
    pub stale_commits: usize,
    pub coverage_days: u16,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct AuditedNote {
    pub id: FileId,
    pub role: Role,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Hub,
    /// Any other note of a feature.
    Doc,
    /// A note in no feature: at the root, directly in a repo folder, or in a plain vault.
    Loose,
}

#[derive(Debug)]
pub(super) struct Feature {
    /// Its folder, such as `shop/Refunds`.
    pub address: String,
    /// The proper one first.
    pub hubs: Vec<FileId>,
    pub docs: Vec<FileId>,
    pub is_in_scope: bool,
    /// It is in the scope and, if there is a focus, holds part of that.
    pub is_in_view: bool,
}

pub(super) struct Checkout {
    pub folder: PathBuf,
    pub history: LoadedHistory,
    pub groups: Groups,
    /// The scope takes in the whole repo, and so work that belongs to no feature.
    pub is_in_scope: bool,
}

/// Claude Code's memory of one repository.
pub(super) struct Memory {
    pub repo: String,
    /// The scope takes in the whole repo, and so signposts to features that are gone.
    pub is_in_scope: bool,
    pub folder: PathBuf,
    pub sources: Vec<Arc<Source>>,
    pub unreadable: Vec<(PathBuf, String)>,
    pub signposts: Vec<Signpost>,
}

pub(super) struct Signpost {
    pub source: Arc<Source>,
    /// The path as written.
    pub span: Span,
    /// Where that leads, with symbolic links followed.
    pub target: PathBuf,
    pub leads_to_a_file: bool,
    /// What a leading `~` stands for, if it has one.
    pub home: Option<PathBuf>,
    /// The line of MEMORY.md that holds it or leads to it, if that is past the part that loads.
    pub unloaded_line: Option<usize>,
}

impl Vault<'_> {
    pub fn root(&self) -> &Path {
        &self.files.listing().root
    }

    pub fn folder(&self, address: &str) -> PathBuf {
        address.split('/').fold(self.root().to_owned(), |path, name| path.join(name))
    }

    pub fn has_check(&self, check: &str) -> bool {
        self.dialect.checks.contains(&check)
    }

    /// Whether there is a git history to check against, and none is cut off.
    pub fn has_whole_history(&self) -> bool {
        let histories: Vec<_> = self.checkouts.values().filter_map(|checkout| checkout.history.as_ref().ok()).collect();
        !histories.is_empty() && histories.iter().all(|history| history.cut_off.is_none())
    }

    pub fn features_in_view(&self) -> impl Iterator<Item = &Feature> {
        self.features.iter().filter(|feature| feature.is_in_view)
    }

    /// A doc's type by its name, or else by its tag.
    pub fn kind(&self, id: FileId) -> Option<Kind> {
        Kind::of_name(self.files.file(id).title()).map(|(kind, _)| kind).or_else(|| self.files.note(id)?.tags.kind())
    }
}

impl Feature {
    pub fn repo(&self) -> &str {
        self.address.split('/').next().unwrap_or_default()
    }

    pub fn name(&self) -> &str {
        paths::split(&self.address).1
    }

    pub fn is_nested(&self) -> bool {
        paths::split(&self.address).0.contains('/')
    }

    pub fn notes(&self) -> impl Iterator<Item = FileId> {
        self.hubs.iter().chain(&self.docs).copied()
    }

    /// Where Spine would put its hub.
    pub fn hub_address(&self) -> String {
        format!("{}/{}.md", self.address, self.name())
    }
}
