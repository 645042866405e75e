//! Finds the targets that a request means. It walks each folder once, and asks every audit what it makes of that.

use std::path::{Path, PathBuf};

use crate::audit::{Audit, Configuration, Discovery, Found, Origin, Search, Shape, Walked, markers};
use crate::policy::Configs;
use crate::request::{Subject, TEXT_NAME};
use crate::since::Untracked;
use crate::tree::{Step, Tree, checkout, paths};
use crate::{Error, ErrorKind, Request};

/// A path that does not exist has no audit of its own, but every target in a report must name one.
const AUDIT_OF_MISSING_PATH: Audit = Audit::Plan;

pub(crate) fn targets(
    request: &Request,
    tree: &Tree,
    configs: &Configs,
    untracked: &Untracked,
) -> Result<Discovery, Error> {
    let mut search = Search { tree, options: &request.options, configs, discovery: Discovery::default() };
    match &request.subject {
        Subject::Paths(given) if given.is_empty() => {
            search_paths(&[PathBuf::from(".")], &request.audits, configs, &mut search)?
        }
        Subject::Paths(given) => search_paths(given, &request.audits, configs, &mut search)?,
        Subject::Documents(files) => {
            for file in files {
                search_file(&tree.locate(file), false, &mut search)?;
            }
        }
        Subject::Named(audit, path) => (audit.description().find_named)(path.as_deref(), &mut search)?,
        Subject::Text(audit) => {
            search.add(Found { origin: Origin::Text, ..Found::new(*audit, tree.cwd.join(TEXT_NAME)) })
        }
    }
    let left_out: Vec<_> = search.discovery.found.extract_if(.., |found| untracked.holds(&found.path)).collect();
    for found in left_out {
        search.pass_over(&found.path, "untracked target", "passed over");
    }
    let mut discovery = search.discovery;
    let is_wanted = |found: &Found| request.audits.contains(&found.audit);
    let files =
        discovery.found.iter().filter(|found| is_wanted(found) && found.audit.description().shape == Shape::File);
    let files: Vec<_> = files.map(|found| found.path.clone()).collect();
    discovery.found.retain(|found| is_wanted(found) || files.iter().any(|file| file.starts_with(&found.path)));
    // If a target was both named and met, the named one has no boundary. It sorts first, and is the one that is kept.
    discovery.found.sort_by(|a, b| (a.audit, &a.path, &a.boundary).cmp(&(b.audit, &b.path, &b.boundary)));
    discovery.found.dedup_by(|a, b| (a.audit, &a.path) == (b.audit, &b.path));
    discovery.unseen.sort();
    Ok(discovery)
}

pub(crate) fn nothing_found() -> Error {
    let mut nouns: Vec<_> = Audit::all().map(|audit| audit.description().noun).collect();
    let last = nouns.pop().unwrap_or_default();
    Error::new(
        ErrorKind::NoTarget,
        format!("found no {} or {last} to audit", nouns.join(", ")),
        "Name a folder that holds one, list your plans under [plan] in docvitals.toml, or pass --allow-empty.",
    )
}

fn search_paths(given: &[PathBuf], wanted: &[Audit], configs: &Configs, search: &mut Search<'_>) -> Result<(), Error> {
    let tree = search.tree;
    let mut folders = Vec::new();
    for spelling in given {
        let path = tree.locate(spelling);
        if tree.is_dir(&path) {
            let start = if path.ends_with(markers::PLANNING) { path } else { tree.real(&path) };
            let walked = Walked { is_named: spelling.file_name().is_some(), ..walk(&start, configs, search)? };
            // A vault is looked for in any case, because it may own a wanted document.
            for audit in
                Audit::all().filter(|audit| wanted.contains(audit) || audit.description().shape == Shape::Standalone)
            {
                (audit.description().find_in_folder)(&walked, search)?;
            }
            folders.push(start);
        } else if tree.exists(&path) {
            search_file(&path, true, search)?;
        } else {
            let message = format!("{} does not exist", tree.display(&path));
            search.add(Found::new(AUDIT_OF_MISSING_PATH, path).failing(message, "Check the path."));
        }
    }
    for find_elsewhere in wanted.iter().filter_map(|audit| audit.description().find_elsewhere) {
        find_elsewhere(&folders, search)?;
    }
    Ok(())
}

fn search_file(file: &Path, is_named: bool, search: &mut Search<'_>) -> Result<(), Error> {
    if search.configs.excludes(file, false)? {
        search.exclude(file);
        return Ok(());
    }
    Audit::all().try_for_each(|audit| (audit.description().find_for_file)(file, is_named, search))
}

fn walk(start: &Path, configs: &Configs, search: &mut Search<'_>) -> Result<Walked, Error> {
    let tree = search.tree;
    let mut walked = Walked { start: start.to_owned(), ..Walked::default() };
    if markers::enclosing_planning(start).is_some() {
        return Ok(walked);
    }
    walked.folders.push(start.to_owned());
    let unlisted = tree.walk(start, |entry| {
        if entry.is_symlink {
            log::debug!("passed over {}: it is a symbolic link", tree.display(&entry.path));
            return Step::Skip;
        }
        if !entry.is_dir {
            walked.markdown.extend(paths::is_markdown(&entry.path).then(|| entry.path.clone()));
            return Step::Continue;
        }
        // A config that does not load is reported below.
        if configs.excludes(&entry.path, true).unwrap_or(false) {
            search.exclude(&entry.path);
            return Step::Skip;
        }
        if markers::STATE_FOLDERS.contains(&&*entry.name) {
            return Step::Skip;
        }
        if is_submodule(&entry.path, tree) {
            search.pass_over(&entry.path, "submodule", "passed over; name one to audit it");
            return Step::Skip;
        }
        walked.folders.push(entry.path.clone());
        Step::Continue
    });
    for (folder, cause) in unlisted {
        search.could_not_look_into(&folder, cause);
    }
    for folder in &walked.folders {
        configs.load(folder)?;
    }
    let inner_vaults = walked.folders.iter().map(PathBuf::as_path).filter(|folder| markers::is_vault(folder, tree));
    for vault in markers::enclosing_vault(start, tree).into_iter().chain(inner_vaults) {
        walked.vaults.insert(vault.to_owned(), markers::is_spine(vault, tree));
    }
    Ok(walked)
}

/// A submodule is another project, with checks of its own. A clone that merely lies in the folder is not one.
fn is_submodule(folder: &Path, tree: &Tree) -> bool {
    if !tree.is_saved(&folder.join(".git")) {
        return false;
    }
    let Some(parent) = folder.parent().and_then(checkout::repository) else { return false };
    tree.submodules(parent).iter().any(|submodule| parent.join(submodule) == folder)
}
