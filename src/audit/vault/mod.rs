//! The audit of an Obsidian vault: readers that build one model, and rules over that model.

mod cache;
mod citing;
mod files;
mod fixes;
mod kind;
mod listed;
mod model;
mod note;
mod overview;
mod read;
mod rules;
mod sections;
mod settings;
mod text;
mod users_vault;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub(crate) use cache::Cache;
pub(crate) use citing::citing;
pub(crate) use overview::{FeatureView, Overview};
pub(crate) use users_vault::users_vault;

use super::{Audited, Context};
use crate::Error;

pub(crate) const DIALECTS: [&str; 2] = [SPINE, OBSIDIAN];

const SPINE: &str = "spine";
const OBSIDIAN: &str = "obsidian";

const COVERAGE: &str = "coverage";
const STALENESS: &str = "staleness";
const DUPLICATES: &str = "duplicates";
const INTEGRITY: &str = "spine_integrity";
const TAGS: &str = "tags";
const MEMORY: &str = "memory_sync";

pub(crate) struct Options<'a> {
    pub scope: Option<&'a str>,
    /// Checkouts by their vault folder's name, beside the one that holds the working directory.
    pub repos: &'a BTreeMap<String, PathBuf>,
    pub memory: Option<&'a Path>,
    pub stale_commits: usize,
    pub coverage_days: u16,
    /// Obsidian shows the notes of a vault within a vault, but a walk audits that one by itself.
    pub takes_inner_vaults: bool,
    /// When given, only findings in these files are reported, so the others need not be looked for.
    pub focus: Option<&'a [PathBuf]>,
    pub cache: Option<&'a Cache>,
}

/// `root` has its symbolic links followed, and may not exist.
pub(crate) fn audit(root: &Path, context: &Context<'_>, options: &Options<'_>) -> Result<Audited, Error> {
    let fresh = Cache::default();
    let audited = audit_with(root, context, options, options.cache.unwrap_or(&fresh));
    // Freeing thousands of notes takes long enough to be worth doing behind the caller's back.
    rayon::spawn(move || drop(fresh));
    audited
}

fn audit_with(root: &Path, context: &Context<'_>, options: &Options<'_>, cache: &Cache) -> Result<Audited, Error> {
    let vault = read::vault(root, context, options, cache)?;
    let rules::Outcome { findings, gaps } = rules::check(&vault);
    let notes = || vault.notes.iter().filter_map(|page| vault.files.note(page.id));
    let suppressing = vault.notes.iter().map(|page| &page.id).chain(&vault.strays).copied();
    let suppressing = suppressing.filter(|id| vault.files.note(*id).is_some_and(|note| note.names_docvitals));
    let memory = vault.memory.iter().flat_map(|memory| &memory.sources);
    let mut counts = vec![("notes", vault.notes.len()), ("links", notes().map(|note| note.links.len()).sum())];
    counts.extend(vault.is_spine.then(|| ("features", vault.features_in_view().count())));
    Ok(Audited {
        dialect: if vault.is_spine { SPINE } else { OBSIDIAN }.into(),
        checks: if vault.is_spine {
            vec![COVERAGE, STALENESS, DUPLICATES, INTEGRITY, TAGS, MEMORY]
        } else {
            vec![INTEGRITY, TAGS]
        },
        gaps,
        counts,
        findings,
        sources: suppressing.filter_map(|id| vault.files.source(id)).chain(memory).cloned().collect(),
        overview: super::Overview::Vault(Overview::of(&vault)),
        notices: vault.notices,
    })
}
