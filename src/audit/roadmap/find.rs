//! Finds `.planning/` directories and their workstreams.

use std::path::{Path, PathBuf};

use super::read;
use crate::Error;
use crate::audit::markers::{self, PLANNING};
use crate::audit::{Audit, Found, Search, Walked};
use crate::tree::{Tree, checkout};

const FIXTURE_FOLDERS: [&str; 5] = ["fixtures", "fixture", "__fixtures__", "test-fixtures", "testdata"];
const PROJECT_NAMES: [&str; 5] = ["PROJECT.md", "REQUIREMENTS.md", "ROADMAP.md", "STATE.md", "workstreams"];

pub(super) fn named(folder: Option<&Path>, search: &mut Search<'_>) -> Result<(), Error> {
    let tree = search.tree;
    let folder = folder.map(|folder| tree.locate(folder));
    let planning = match &folder {
        Some(folder) => {
            markers::enclosing_planning(folder).map_or_else(|| tree.real(folder).join(PLANNING), Path::to_owned)
        }
        None => nearest_planning(tree),
    };
    let mut targets = with_workstreams(&planning, tree);
    if let Some(workstream) = folder.filter(|folder| *folder != planning && targets.contains(folder)) {
        targets = vec![workstream];
    }
    match &targets[..] {
        [only] => search.add_named(Found::new(Audit::Roadmap, only)),
        _ => targets.into_iter().try_for_each(|path| search.add_unless_excluded(Found::new(Audit::Roadmap, path))),
    }
}

pub(super) fn in_folder(walked: &Walked, search: &mut Search<'_>) -> Result<(), Error> {
    let tree = search.tree;
    for_file(&walked.start, false, search)?;
    let project = checkout::repository(&walked.start).unwrap_or(&walked.start);
    // Many projects keep this folder out of git, so it is asked for by name.
    for planning in walked.folders.iter().map(|folder| folder.join(PLANNING)).filter(|path| tree.is_dir(path)) {
        if is_stray(&planning, walked, tree) {
            search.pass_over(&planning, "stray .planning folder", "passed over");
        } else if tree.real(&planning).starts_with(project) {
            add(&planning, &planning, search)?;
        } else {
            let message = format!("{} is a symbolic link that leads out of the project", tree.display(&planning));
            let hint = "To follow it, name its folder to `docvitals roadmap`.";
            search.add_unless_excluded(Found::new(Audit::Roadmap, planning).failing(message, hint))?;
        }
    }
    Ok(())
}

/// Whether a `.planning/` below the start of a walk is a test's fixture, an agent's copy, or holds no project.
fn is_stray(planning: &Path, walked: &Walked, tree: &Tree) -> bool {
    let Some(below) = planning.parent().and_then(|folder| folder.strip_prefix(&walked.start).ok()) else {
        return false;
    };
    let is_copy = below.ancestors().any(|folder| {
        folder.ends_with(".claude/worktrees") || FIXTURE_FOLDERS.iter().any(|name| folder.ends_with(name))
    });
    // A folder that cannot be listed may hold a project, and its audit will say that it cannot be read.
    let is_empty = || {
        let is_of_project = |name: &str| PROJECT_NAMES.iter().any(|known| known.eq_ignore_ascii_case(name));
        tree.list(planning).is_ok_and(|entries| !entries.iter().any(|entry| is_of_project(&entry.name)))
    };
    !below.as_os_str().is_empty() && (is_copy || is_empty())
}

pub(super) fn for_file(path: &Path, _is_named: bool, search: &mut Search<'_>) -> Result<(), Error> {
    markers::enclosing_planning(path).map_or(Ok(()), |planning| add(planning, path, search))
}

/// A workstream also rests on the files of the `.planning/` above it.
pub(super) fn includes(target: &Path, file: &Path) -> bool {
    file.starts_with(target) || file.parent() == markers::enclosing_planning(target)
}

/// Adds the workstream that holds `path` or, if there is none, every target in `planning`.
fn add(planning: &Path, path: &Path, search: &mut Search<'_>) -> Result<(), Error> {
    let mut targets = with_workstreams(planning, search.tree);
    if let Some(workstream) = targets[1..].iter().find(|workstream| path.starts_with(workstream)) {
        targets = vec![workstream.clone()];
    }
    let boundary = search.tree.real(planning);
    targets
        .into_iter()
        .try_for_each(|path| search.add_unless_excluded(Found::new(Audit::Roadmap, path).within(&boundary)))
}

fn with_workstreams(planning: &Path, tree: &Tree) -> Vec<PathBuf> {
    std::iter::once(planning.to_owned()).chain(read::workstreams(planning, tree)).collect()
}

/// Outside a repository there is no telling where the project ends, so only the working directory is tried.
fn nearest_planning(tree: &Tree) -> PathBuf {
    if let Some(planning) = markers::enclosing_planning(&tree.cwd) {
        return planning.to_owned();
    }
    let mut candidates = checkout::upward(&tree.cwd).map(|folder| folder.join(PLANNING));
    let found = checkout::repository(&tree.cwd).and_then(|_| candidates.find(|planning| tree.is_dir(planning)));
    found.unwrap_or_else(|| tree.cwd.join(PLANNING))
}
