//! Finds the vaults in a project, and the user's own vault.

use std::path::{Path, PathBuf};

use super::json_file;
use crate::Error;
use crate::audit::{Audit, Found, Search, Walked, markers};
use crate::tree::Tree;

pub(super) fn named(_: Option<&Path>, search: &mut Search<'_>) -> Result<(), Error> {
    search.add_named(chosen(search)?)
}

pub(super) fn in_folder(walked: &Walked, search: &mut Search<'_>) -> Result<(), Error> {
    for vault in walked.vaults.keys() {
        let found = Found::new(Audit::Vault, vault);
        let is_named = walked.is_named && *vault == walked.start;
        search.add_unless_excluded(if is_named { found } else { found.within(vault) })?;
    }
    Ok(())
}

pub(super) fn for_file(file: &Path, is_named: bool, search: &mut Search<'_>) -> Result<(), Error> {
    if markers::enclosing_planning(file).is_some() {
        return Ok(());
    }
    let enclosing = markers::enclosing_vault(file, search.tree);
    if let Some(vault) = enclosing {
        search.add_unless_excluded(Found::new(Audit::Vault, vault).within(vault))?;
    }
    // The user's vault may have no marker. For a named file, `elsewhere` adds it.
    if search.options.vault.users_vault && !is_named {
        let vault = chosen(search)?;
        if file.starts_with(&vault.path) && enclosing.is_none_or(|enclosing| enclosing == vault.path) {
            search.add_unless_excluded(vault)?;
        }
    }
    Ok(())
}

/// A search of the whole project takes in the vault that its config names. A search of one corner does not.
pub(super) fn elsewhere(folders: &[PathBuf], search: &mut Search<'_>) -> Result<(), Error> {
    let mut is_wanted = search.options.vault.folder.is_some();
    for folder in folders {
        let project = search.configs.settings(&search.tree.cwd)?;
        is_wanted |= project.vault.path.is_some() && project.folder.starts_with(folder);
    }
    if is_wanted || search.options.vault.users_vault {
        let vault = chosen(search)?;
        if is_wanted || search.tree.is_dir(&vault.path) {
            search.add_unless_excluded(vault)?;
        }
    }
    Ok(())
}

/// The vault of the flag, or else of the config, or else the one that Spine would use.
fn chosen(search: &Search<'_>) -> Result<Found, Error> {
    let tree = search.tree;
    if let Some(folder) = &search.options.vault.folder {
        return Ok(Found::new(Audit::Vault, tree.locate_folder(folder)));
    }
    let project = search.configs.settings(&tree.cwd)?;
    let (path, notice) = match &project.vault.path {
        Some(path) => (tree.expand(path, &project.folder), None),
        None => users_vault(tree),
    };
    Ok(Found { notice, ..Found::new(Audit::Vault, tree.real(&path)) })
}

/// The user's vault by Spine's chain, and a notice if its config was broken.
fn users_vault(tree: &Tree) -> (PathBuf, Option<String>) {
    let expand = |path: &str| tree.expand(path.trim(), &tree.cwd);
    if let Some(path) = tree.variable("SPINE_VAULT_PATH") {
        return (expand(&path), None);
    }
    let default = "~/Documents/SpineVault";
    match json_file::read(tree, &expand("~/.spine/config.json")) {
        Ok(config) => {
            (expand(config["vaultPath"].as_str().filter(|path| !path.trim().is_empty()).unwrap_or(default)), None)
        }
        Err(problem) => (expand(default), Some(format!("{problem}, so the vault is taken to be {default}"))),
    }
}
