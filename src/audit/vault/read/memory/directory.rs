//! Finds the memory directory as Claude Code does.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::audit::Context;
use crate::audit::vault::json_file;
use crate::tree::{Tree, checkout};

const MANAGED_SETTINGS: &str = if cfg!(target_os = "macos") {
    "/Library/Application Support/ClaudeCode/managed-settings.json"
} else if cfg!(windows) {
    r"C:\Program Files\ClaudeCode\managed-settings.json"
} else {
    "/etc/claude-code/managed-settings.json"
};

/// A longer name is cut here, and gets a hash.
const LONGEST_NAME: usize = 200;

/// The folder need not exist. The error says why there can be none.
pub(super) fn find(context: &Context<'_>) -> Result<PathBuf, String> {
    let tree = context.tree;
    let own_config = tree.variable("CLAUDE_CONFIG_DIR");
    let config = tree.expand(own_config.as_deref().unwrap_or("~/.claude"), &tree.cwd);
    let root = checkout::repository(&tree.cwd).unwrap_or(&tree.cwd);

    // Claude Code heeds a project's settings only once it is trusted. A vault that was merely come upon is not.
    let project = ["settings.local.json", "settings.json"].map(|name| root.join(".claude").join(name));
    let project = project.into_iter().filter(|_| context.boundary.is_none());
    let files = [MANAGED_SETTINGS.into()].into_iter().chain(project).chain([config.join("settings.json")]);
    let settings: Vec<Value> = files.map(|file: PathBuf| json_file::read(tree, &file)).collect::<Result<_, _>>()?;

    let is_off = tree.variable("CLAUDE_CODE_DISABLE_AUTO_MEMORY").is_some_and(|it| it == "1" || it == "true");
    if is_off || settings.iter().find_map(|it| it["autoMemoryEnabled"].as_bool()) == Some(false) {
        return Err("Claude Code's auto memory is turned off".into());
    }
    let mut folders = settings.iter().filter_map(|it| it["autoMemoryDirectory"].as_str());
    if let Some(folder) = folders.find(|folder| folder.starts_with("~/") || Path::new(folder).is_absolute()) {
        return Ok(tree.real(&tree.expand(folder, root)));
    }
    let is_legal =
        |name: &String| name.len() <= 64 && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    let name = own_config.and(tree.variable("CLAUDE_CODE_PROJECT_DIR_NAME")).filter(is_legal);
    let projects = config.join("projects");
    let name = name.unwrap_or_else(|| project_name(&checkout::main(root), &projects, tree));
    Ok(tree.real(&projects.join(name).join("memory")))
}

fn project_name(root: &Path, projects: &Path, tree: &Tree) -> String {
    let letter = |unit| u8::try_from(unit).ok().filter(u8::is_ascii_alphanumeric).map_or('-', char::from);
    let mut name: String = root.to_string_lossy().encode_utf16().map(letter).collect();
    if name.len() <= LONGEST_NAME {
        return name;
    }
    name.truncate(LONGEST_NAME);
    let mut names = tree.list(projects).into_iter().flatten().map(|entry| entry.name);
    names.find(|it| it.starts_with(&name)).unwrap_or(name)
}
