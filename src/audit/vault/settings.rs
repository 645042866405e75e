//! What the request and the config say about vaults.

use std::collections::BTreeMap;
use std::num::{NonZeroU16, NonZeroUsize};
use std::path::PathBuf;

use serde::Deserialize;

use crate::audit::Context;

#[derive(Debug, Clone, Default)]
pub(crate) struct Options {
    pub folder: Option<PathBuf>,
    /// A search takes in the user's vault, although nothing names it.
    pub users_vault: bool,
    pub scope: Option<String>,
    /// Checkouts, by the name of their folder in the vault.
    pub repos: BTreeMap<String, PathBuf>,
    pub memory: Option<PathBuf>,
}

/// The project's vault.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[cfg_attr(test, schemars(rename = "Vault"))]
pub(crate) struct Settings {
    /// The vault's folder; `~` is the home directory. `check` then audits it too.
    pub(super) path: Option<String>,
    /// A doc is stale when one of its files has this many later commits. The default is 3.
    pub(super) stale_commits: Option<NonZeroUsize>,
    /// How many days of commits need a doc. The default is 14.
    pub(super) coverage_days: Option<NonZeroU16>,
    /// The checkout for each of the vault's repo folders, beside the current one.
    pub(super) repos: BTreeMap<String, String>,
    /// The folder of Claude's memory files for this repository, if it is not where Claude Code keeps it.
    pub(super) memory: Option<String>,
}

/// The memory directory that the flag names, or else the config.
pub(super) fn memory(context: &Context<'_>) -> Option<PathBuf> {
    let (tree, settings) = (context.tree, context.settings);
    match &context.options.vault.memory {
        Some(folder) => Some(tree.locate_folder(folder)),
        None => settings.vault.memory.as_ref().map(|folder| tree.real(&tree.expand(folder, &settings.folder))),
    }
}

/// The checkouts from the project's config, then the vault's own config, then the flags. A later one wins.
pub(super) fn checkouts(context: &Context<'_>) -> BTreeMap<String, PathBuf> {
    let tree = context.tree;
    let project = context.configs.settings(&tree.cwd).unwrap_or_default();
    let mut checkouts = BTreeMap::new();
    for settings in [&*project, context.settings] {
        for (name, path) in &settings.vault.repos {
            checkouts.insert(name.clone(), tree.real(&tree.expand(path, &settings.folder)));
        }
    }
    for (name, path) in &context.options.vault.repos {
        checkouts.insert(name.clone(), tree.locate_folder(path));
    }
    checkouts
}
