//! What an audit is given.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{docs, plan, vault};
use crate::history::Histories;
use crate::tree::{ReadError, Source, Tree};
use crate::{Error, Rule};

#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub tree: &'a Tree,
    pub options: &'a Options,
    /// From the config that governs the target.
    pub settings: &'a Settings,
    pub configs: &'a dyn Configuration,
    pub cache: &'a Cache,
    /// For a target found by walking: nothing is quoted or written through a symbolic link that leaves this folder.
    pub boundary: Option<&'a Path>,
    /// When given, only findings in these files are reported, so the others need not be looked for.
    pub focus: Option<&'a [PathBuf]>,
    /// Whether a rule's findings will be reported. The policy filters anyway; ask only to save work or to word a gap.
    pub wants: &'a (dyn Fn(&Rule) -> bool + Sync),
    /// Whether the config excludes a file. It may still be a link's target.
    pub excludes: &'a (dyn Fn(&Path) -> bool + Sync),
}

/// What the request says about how to audit.
#[derive(Debug, Clone, Default)]
pub(crate) struct Options {
    pub strict: bool,
    /// The dialect that the user forced. It is one of the audit's own.
    pub dialect: Option<String>,
    pub plan: plan::Options,
    pub vault: vault::Options,
    pub docs: docs::Options,
}

/// The audits' own tables in one `docvitals.toml`.
#[derive(Debug, Default)]
pub(crate) struct Settings {
    /// The config's folder, where its paths and patterns start.
    pub folder: PathBuf,
    pub plan: plan::Settings,
    pub vault: vault::Settings,
    pub docs: docs::Settings,
}

/// The project's config files, as far as audits need them.
pub(crate) trait Configuration: Sync {
    /// The settings of the nearest config in or above a folder.
    fn settings(&self, folder: &Path) -> Result<Arc<Settings>, Error>;

    /// Whether any config above the path excludes it.
    fn excludes(&self, path: &Path, is_folder: bool) -> Result<bool, Error>;
}

/// What is kept from one audit to the next. Unsaved buffers always win over it.
#[derive(Debug, Default)]
pub(crate) struct Cache {
    pub histories: Histories,
    pub vaults: vault::Cache,
}

impl Context<'_> {
    pub fn read(&self, path: &Path) -> Result<Arc<Source>, ReadError> {
        if self.leaves_target(path) {
            return Err(ReadError::Unreadable("it is a symbolic link that leads out of the target".into()));
        }
        self.tree.read(path)
    }

    /// Whether a symbolic link takes this path past the boundary.
    pub fn leaves_target(&self, path: &Path) -> bool {
        self.boundary.is_some_and(|boundary| !self.tree.real(path).starts_with(boundary))
    }
}

impl Cache {
    /// Takes note that a file or folder was changed, created or deleted on disk.
    pub fn forget(&self, path: &Path) {
        self.histories.forget(path);
        self.vaults.forget(path);
    }
}
