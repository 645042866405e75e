//! The rules, as functions from the model to findings, and to gaps where their input is lacking.

mod canvas;
mod coverage;
mod duplicates;
mod hubs;
mod links;
mod memory;
mod staleness;
mod tags;

use rayon::prelude::*;

use super::files::FileId;
use super::model::{AuditedNote, Feature, Vault};
use super::{COVERAGE, DUPLICATES, INTEGRITY, MEMORY, STALENESS, TAGS};
use crate::audit::{Extent, Gap};
use crate::finding::general::UNREADABLE_FILE;
use crate::finding::{Finding, Location};
use crate::words;

#[derive(Default)]
pub(super) struct Outcome {
    pub findings: Vec<Finding>,
    pub gaps: Vec<Gap>,
}

pub(super) fn check(vault: &Vault<'_>) -> Outcome {
    let mut outcome = Outcome::default();
    let of_note = |audited: &AuditedNote| links::check(vault, *audited).into_iter().chain(tags::check(vault, *audited));
    let features: Vec<_> = vault.features_in_view().collect();
    let of_feature =
        |feature: &Feature| hubs::check(vault, feature).into_iter().chain(duplicates::check(vault, feature));
    // A large feature is one thread's work, so the others check the notes meanwhile.
    let (of_features, ()) = rayon::join(
        || features.into_par_iter().flat_map_iter(of_feature).collect::<Vec<_>>(),
        || outcome.findings.par_extend(vault.notes.par_iter().flat_map_iter(of_note)),
    );
    outcome.findings.extend(of_features);
    outcome.findings.extend(vault.strays.iter().filter_map(|id| tags::missing_in_stray(vault, *id)));
    canvas::check(vault, &mut outcome);
    if vault.has_check(COVERAGE) && vault.wants_coverage {
        coverage::check(vault, &mut outcome);
    }
    if vault.has_check(STALENESS) {
        staleness::check(vault, &mut outcome);
    }
    if vault.has_check(MEMORY) {
        memory::check(vault, &mut outcome);
    }
    unreadable(vault, &mut outcome);
    outcome
}

fn unreadable(vault: &Vault<'_>, outcome: &mut Outcome) {
    let files = &vault.files;
    let ids = vault.notes.iter().map(|audited| audited.id).chain(vault.strays.iter().copied());
    let notes = ids.filter_map(|id| Some((files.file(id).path.clone(), files.read(id).as_ref().err()?)));
    let folders = files.listing().unlisted.iter().map(|(address, cause)| (vault.folder(address), cause));
    let findings = notes.chain(folders).map(|(path, cause)| Finding::unreadable(Location::whole(path), cause));
    outcome.findings.extend(findings);
    // YAML past a limit is among these too.
    let unread = outcome
        .findings
        .iter()
        .filter(|it| it.rule == &UNREADABLE_FILE && it.location.path().starts_with(vault.root()));
    let names = words::list(unread.map(Finding::subject), 3);
    if !names.is_empty() {
        let reason = format!("{names} cannot be read");
        let checks = [COVERAGE, STALENESS, DUPLICATES, INTEGRITY, TAGS];
        outcome.gaps.extend(checks.map(|check| Gap::new(check, Extent::Part, &reason)));
    }
}

/// Why a check that needs history has none at all.
fn lack_of_history(vault: &Vault<'_>) -> Option<String> {
    let errors: Option<Vec<_>> = vault.checkouts.values().map(|it| Some(&*it.history.as_ref().err()?.0)).collect();
    let errors = errors?;
    let advice = "(run from a repo that the vault documents, or pass --repo NAME=DIR)";
    let unknown = || format!("{} {advice}", vault.unknown_repo.as_deref().unwrap_or_default());
    Some(if errors.is_empty() { unknown() } else { errors.join("; ") })
}

/// A note's name, to quote in a message.
fn title(vault: &Vault<'_>, id: FileId) -> String {
    format!("`{}`", vault.files.file(id).title())
}
