//! Finds the user's vault as Spine does.

use std::path::PathBuf;

use super::settings;
use crate::workspace::Workspace;

/// The user's vault by Spine's chain, and a notice if its config was broken.
pub(crate) fn users_vault(workspace: &Workspace) -> (PathBuf, Option<String>) {
    let expand = |path: &str| workspace.expand(path.trim(), &workspace.cwd);
    if let Some(path) = workspace.variable("SPINE_VAULT_PATH") {
        return (expand(&path), None);
    }
    let default = "~/Documents/SpineVault";
    match settings::read(workspace, &expand("~/.spine/config.json")) {
        Ok(config) => {
            (expand(config["vaultPath"].as_str().filter(|path| !path.trim().is_empty()).unwrap_or(default)), None)
        }
        Err(problem) => (expand(default), Some(format!("{problem}, so the vault is taken to be {default}"))),
    }
}
