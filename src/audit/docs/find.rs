//! Finds the repositories that have guides. Each is one target, narrowed to the paths that were asked for.

use std::path::{Path, PathBuf};

use super::kind::{self, DocumentKind};
use crate::Error;
use crate::audit::{Audit, Found, Origin, Search, Walked, markers};
use crate::config_value::any_matches;
use crate::tree::{Step, checkout, paths};

pub(super) fn named(_: Option<&Path>, search: &mut Search<'_>) -> Result<(), Error> {
    let tree = search.tree;
    let mut given: Vec<_> = search.options.docs.paths.iter().map(|path| tree.real(&tree.locate(path))).collect();
    if given.is_empty() {
        given.push(checkout::repository(&tree.cwd).unwrap_or(&tree.cwd).to_owned());
    }
    for path in given {
        if !tree.exists(&path) {
            let message = format!("{} does not exist", tree.display(&path));
            search.add_named(Found::new(Audit::Docs, path).failing(message, "Check the path."))?;
            continue;
        }
        let own_folder = if tree.is_dir(&path) { &path } else { path.parent().unwrap_or(&path) };
        let without_git = if path.starts_with(&tree.cwd) { &tree.cwd } else { own_folder };
        let root = checkout::repository(&path).unwrap_or(without_git).to_owned();
        add(&root, path, Origin::Command, search);
    }
    Ok(())
}

/// Within a repository, another checkout is a submodule or a copy, and is left alone.
pub(super) fn in_folder(walked: &Walked, search: &mut Search<'_>) -> Result<(), Error> {
    let mut starts = Vec::new();
    if let Some(root) = checkout::repository(&walked.start) {
        starts.push((root, &walked.start));
    } else {
        for folder in walked.folders.iter().filter(|folder| search.tree.exists(&folder.join(".git"))) {
            if folder.parent().and_then(checkout::repository).is_none() {
                starts.push((folder, folder));
            }
        }
    }
    for (root, start) in starts {
        if has_guide(root, start, search) {
            add(root, start.clone(), Origin::Search, search);
        }
    }
    Ok(())
}

pub(super) fn for_file(file: &Path, _is_named: bool, search: &mut Search<'_>) -> Result<(), Error> {
    let Some(root) = checkout::repository(file) else { return Ok(()) };
    let real = search.tree.real(file);
    if real.starts_with(root) && is_guide(root, file, search) {
        add(root, real, Origin::Search, search);
    }
    Ok(())
}

pub(super) fn includes(root: &Path, file: &Path) -> bool {
    file.starts_with(root) && kind::is_document(&paths::name(file))
}

fn add(root: &Path, path: PathBuf, origin: Origin, search: &mut Search<'_>) {
    let mut found = search.discovery.found.iter_mut();
    match found.find(|found| (found.audit, found.path.as_path()) == (Audit::Docs, root)) {
        Some(found) => found.asked_for.push(path),
        None => search.add(Found { origin, asked_for: vec![path], ..Found::new(Audit::Docs, root).within(root) }),
    }
}

fn has_guide(root: &Path, start: &Path, search: &Search<'_>) -> bool {
    let tree = search.tree;
    if markers::enclosing_vault(start, tree).is_some() {
        return false;
    }
    let mut has_guide = false;
    tree.walk(start, |entry| {
        if entry.is_dir {
            let is_foreign = markers::is_vault(&entry.path, tree) || tree.exists(&entry.path.join(".git"));
            return if is_foreign { Step::Skip } else { Step::Continue };
        }
        has_guide = is_guide(root, &entry.path, search) && tree.real(&entry.path).starts_with(root);
        if has_guide { Step::Stop } else { Step::Continue }
    });
    has_guide
}

/// A config that does not load is reported by the search itself.
fn is_guide(root: &Path, file: &Path, search: &Search<'_>) -> bool {
    let path = paths::relative(file, root);
    let Some(kind) = DocumentKind::by_path(&path) else { return false };
    let settings = search.configs.settings(root).unwrap_or_default();
    let is_included = any_matches(&settings.docs.include, file, &settings.folder, false);
    let is_living = || {
        markers::enclosing_vault(file, search.tree).is_none()
            && !search.tree.read(file).is_ok_and(|source| kind::reads_as_record(&path, &source))
    };
    (is_included || kind == DocumentKind::Guide && is_living())
        && !search.configs.excludes(file, false).unwrap_or(false)
}
