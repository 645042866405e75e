//! Walks a folder for targets, as git would see it and without following symbolic links.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use ignore::{DirEntry, WalkBuilder};

use super::markers::{self, PLANNING};
use crate::Error;
use crate::run::Run;
use crate::workspace::paths;

const NEVER_ENTERED: [&str; 7] = [PLANNING, ".git", ".obsidian", ".spine", ".trash", ".venv", "node_modules"];

#[derive(Default)]
pub(super) struct Walked {
    pub plannings: Vec<PathBuf>,
    /// Those below the folder itself.
    pub vaults: Vec<PathBuf>,
    /// Files that may be plans: none is in a vault that is marked as Spine's.
    pub markdown: Vec<PathBuf>,
    pub excluded: usize,
    pub unseen: Vec<String>,
}

pub(super) fn walk(folder: &Path, run: &Run) -> Result<Walked, Error> {
    let (configs, excluded) = (Arc::clone(&run.configs), Arc::new(AtomicUsize::new(0)));
    let counter = Arc::clone(&excluded);
    let enters = move |entry: &DirEntry| {
        if !is_folder(entry) {
            return paths::is_markdown(entry.path());
        }
        // A config that does not load is reported below, when its folder comes up.
        let is_excluded = configs.exclude(entry.path(), true).unwrap_or(false);
        counter.fetch_add(usize::from(is_excluded), Ordering::Relaxed);
        !is_excluded && !NEVER_ENTERED.iter().any(|name| entry.file_name() == *name)
    };
    // The user's global ignore file is left out, so that every machine finds the same targets.
    let entries = WalkBuilder::new(folder).hidden(false).ignore(false).git_global(false).filter_entry(enters).build();

    let mut walked = Walked::default();
    let enclosing = markers::enclosing_vault(folder, &run.workspace);
    let mut vaults: Vec<_> = enclosing.map(|vault| (vault.to_owned(), markers::is_spine(vault))).into_iter().collect();
    for entry in entries {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                walked.unseen.push(format!("could not look into {error}"));
                continue;
            }
        };
        let path = entry.path();
        while vaults.pop_if(|(vault, _)| !path.starts_with(vault)).is_some() {}
        if is_folder(&entry) {
            run.configs.load(path)?;
            // Asked by name, since many projects keep these folders out of git.
            walked.plannings.extend(Some(path.join(PLANNING)).filter(|planning| planning.is_dir()));
            if entry.depth() > 0 && markers::is_vault(path, &run.workspace) {
                vaults.push((path.to_owned(), markers::is_spine(path)));
                walked.vaults.push(path.to_owned());
            }
        } else if !entry.path_is_symlink() && !vaults.last().is_some_and(|(_, is_spine)| *is_spine) {
            walked.markdown.push(entry.into_path());
        }
    }
    Ok(Walked { excluded: excluded.load(Ordering::Relaxed), ..walked })
}

fn is_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_dir())
}
