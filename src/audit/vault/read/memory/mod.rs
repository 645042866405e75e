//! Reads Claude Code's memory of the current repository.

mod directory;
mod signposts;

use super::layout::Layout;
use super::{Repos, View};
use crate::audit::Context;
use crate::audit::vault::files::Files;
use crate::audit::vault::model::Memory;
use crate::audit::vault::settings;
use crate::tree::{ReadError, paths};

/// The error says why the check cannot run.
pub(super) fn read(
    files: &Files<'_>,
    layout: &Layout,
    repos: &Repos,
    view: &View,
    context: &Context<'_>,
) -> Result<Memory, String> {
    let tree = context.tree;
    let named = settings::memory(context);
    // A directory that the user named can only be about the vault's one repo.
    let only = layout.repos.first().filter(|_| layout.repos.len() == 1 && named.is_some());
    let repo = repos.current.clone().or_else(|reason| only.cloned().ok_or(reason))?;
    if !view.touches(&repo) {
        return Err(format!("the scope leaves out this repository, `{repo}`"));
    }
    let folder = named.map_or_else(|| directory::find(context), Ok)?;
    let shown = tree.display(&folder);
    let entries = tree.list(&folder).map_err(|cause| match cause {
        ReadError::Missing => format!("there is no memory directory at {shown}"),
        ReadError::Unreadable(cause) => format!("{shown} cannot be read: {cause}"),
    })?;
    let (mut sources, mut unreadable) = (Vec::new(), Vec::new());
    for entry in entries.into_iter().filter(|entry| !entry.is_dir && paths::is_markdown(&entry.path)) {
        match tree.read(&entry.path) {
            Ok(source) => sources.push(source),
            Err(cause) => unreadable.push((entry.path, cause.to_string())),
        }
    }
    if sources.is_empty() && unreadable.is_empty() {
        return Err(format!("{shown} holds no memory yet"));
    }
    let signposts = signposts::read(&sources, files, layout, tree);
    Ok(Memory { is_in_scope: view.takes_in(&repo), repo, folder, sources, unreadable, signposts })
}
