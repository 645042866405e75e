//! The audit of an Obsidian vault.

mod overview;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub(crate) use overview::{FeatureView, Overview};

use super::{Audited, Citing, Context};
use crate::Error;
use crate::workspace::Workspace;

pub(crate) const DIALECTS: [&str; 2] = ["spine", "obsidian"];

pub(crate) struct Options<'a> {
    pub scope: Option<&'a str>,
    /// Checkouts by their vault folder's name, beside the one that holds the working directory.
    pub repos: &'a BTreeMap<String, PathBuf>,
    pub memory: Option<&'a Path>,
    pub stale_commits: usize,
    pub coverage_days: u16,
    /// When given, only findings in these files are reported, so the others need not be looked for.
    pub focus: Option<&'a [PathBuf]>,
    pub cache: Option<&'a Cache>,
}

/// What a long-lived caller keeps between audits: listings, parsed notes, history. Unsaved buffers always win over it.
#[derive(Debug, Default)]
pub(crate) struct Cache {}

impl Cache {
    /// The file or folder was changed, created or deleted on disk.
    pub fn forget(&self, _path: &Path) {}
}

/// `root` has its symbolic links followed, and may not exist.
pub(crate) fn audit(root: &Path, _context: &Context<'_>, _options: &Options<'_>) -> Result<Audited, Error> {
    Err(Error::new(format!("{} is not read yet", root.display()), ""))
}

/// The user's vault by Spine's chain, and a notice if its config was broken.
pub(crate) fn users_vault(workspace: &Workspace) -> (PathBuf, Option<String>) {
    (workspace.cwd.clone(), None)
}

/// The notes that cite `files`, which are absolute and may have been deleted: one entry for each note and file.
pub(crate) fn citing(_root: &Path, _files: &[PathBuf], _: &Context<'_>, _: &Options<'_>) -> Result<Vec<Citing>, Error> {
    Ok(Vec::new())
}
