//! The audit of an Obsidian vault: readers that build one model, and rules over that model.

mod cache;
pub(crate) mod catalogue;
mod citing;
mod dialect;
mod files;
mod find;
mod fixes;
mod fold;
mod json_file;
mod kind;
mod model;
mod note;
mod overview;
mod read;
mod rules;
mod sections;
mod settings;

pub(crate) use cache::Cache;
use catalogue::{COVERAGE_GAP, FUTURE_DATE, MISSING_FILE, RENAMED_FILE, STALE_DOC};
pub(crate) use overview::{FeatureView, Overview};
pub(crate) use settings::{Options, Settings};

use super::{Audited, Citations, Context, Description, Found, Shape, Verdict};
use crate::{Error, Severity};

const COVERAGE: &str = "coverage";
const STALENESS: &str = "staleness";
const DUPLICATES: &str = "duplicates";
const INTEGRITY: &str = "spine_integrity";
const TAGS: &str = "tags";
const MEMORY: &str = "memory_sync";

pub(super) static DESCRIPTION: Description = Description {
    name: "vault",
    noun: "vault",
    shape: Shape::Standalone,
    checks: dialect::SPINE.checks,
    rules: catalogue::ALL,
    rules_of_time: &[&COVERAGE_GAP, &STALE_DOC, &MISSING_FILE, &RENAMED_FILE, &FUTURE_DATE],
    verdicts: &[
        (Severity::Info, Verdict::Healthy),
        (Severity::Major, Verdict::Warning),
        (Severity::Critical, Verdict::Critical),
    ],
    dialects: |_| vec![dialect::SPINE.name, dialect::OBSIDIAN.name],
    is_large: true,
    find_named: find::named,
    find_in_folder: find::in_folder,
    find_for_file: find::for_file,
    find_elsewhere: Some(find::elsewhere),
    project_folder: |vault| vault,
    includes: |vault, file| file.starts_with(vault),
    run,
    citations: Some(Citations { kind: "note", find: citing::citing }),
};

fn run(found: &Found, context: &Context<'_>) -> Result<Audited, Error> {
    let vault = read::vault(found, context)?;
    let rules::Outcome { findings, gaps } = rules::check(&vault);
    let notes = vault.notes.iter().filter_map(|note| vault.files.note(note.id));
    let mut counts = vec![("notes", vault.notes.len()), ("links", notes.map(|note| note.links.len()).sum())];
    counts.extend(vault.dialect.has_features.then(|| ("features", vault.features_in_view().count())));

    // Only a note that names docvitals can hold a suppression, so the others are not read again.
    let audited = vault.notes.iter().map(|note| note.id).chain(vault.strays.iter().copied());
    let suppressing = audited.filter(|id| vault.files.note(*id).is_some_and(|note| note.names_docvitals));
    let memory = vault.memory.iter().flat_map(|memory| &memory.sources);
    let overview = super::Overview::Vault(Overview::of(&vault));
    Ok(Audited {
        findings,
        gaps,
        counts,
        inapplicable_checks: DESCRIPTION.checks.iter().copied().filter(|check| !vault.has_check(check)).collect(),
        sources: suppressing.filter_map(|id| vault.files.source(id)).chain(memory).cloned().collect(),
        is_scoped: context.options.vault.scope.is_some(),
        owns_documents: vault.dialect.has_features,
        timestamp_file: vault.has_whole_history().then(|| found.path.join(".spine/last-health-timestamp")),
        notices: vault.notices.clone(),
        ..Audited::new(vault.dialect.name, overview)
    })
}
