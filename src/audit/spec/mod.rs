//! The audit of Kiro and spec-kit features: do the tasks and the requirements agree?

mod catalogue;
mod find;
mod id;
mod model;
mod read;
mod rules;

pub(crate) use model::{Feature, Overview, Requirement, State};
use rayon::prelude::*;

use super::{Audited, Context, Description, Found, Shape, Verdict};
use crate::{Error, Severity};
use model::Dialect;

const PRESENCE: &str = "presence";
const IDS: &str = "ids";
const TRACING: &str = "tracing";
const PROGRESS: &str = "progress";

pub(super) static DESCRIPTION: Description = Description {
    name: "spec",
    noun: "folder of features",
    shape: Shape::Folder,
    checks: &[PRESENCE, IDS, TRACING, PROGRESS],
    rules: catalogue::ALL,
    rules_of_time: &[],
    verdicts: &[(Severity::Info, Verdict::Healthy), (Severity::Critical, Verdict::Issues)],
    dialects: |_| Dialect::ALL.map(Dialect::name).into(),
    is_large: false,
    find_named: find::named,
    find_in_folder: find::in_folder,
    find_for_file: find::for_file,
    find_elsewhere: None,
    project_folder: find::project_folder,
    includes: |target, file| file.starts_with(target),
    run,
    citations: None,
};

fn run(found: &Found, context: &Context<'_>) -> Result<Audited, Error> {
    let mut folders = find::features(&found.path, context.tree);
    let forced = Dialect::ALL.into_iter().find(|dialect| Some(dialect.name()) == context.options.dialect.as_deref());
    let dialect = forced.unwrap_or_else(|| find::dialect(&found.path, &folders));
    let names = folders.iter().map(|folder| folder.name.clone()).collect();
    folders.retain(|folder| !(context.excludes)(&folder.first_document()));

    let scope = found.asked_for.first().map(|folder| folder.as_path());
    let is_in_scope = |folder: &&find::Folder| scope.is_none_or(|scope| folder.path.starts_with(scope));
    let audit_feature = |folder: &find::Folder| {
        let dialect = forced.or(folder.dialect()).unwrap_or(dialect);
        let (feature, mut log) = read::feature(folder, dialect, context);
        log.findings.extend(rules::check(&feature, dialect, &names));
        (feature, log)
    };
    let (features, logs): (Vec<_>, Vec<_>) = folders.par_iter().filter(is_in_scope).map(audit_feature).unzip();

    let mut log = read::Log::default();
    for own in logs {
        log.findings.extend(own.findings);
        log.sources.extend(own.sources);
        log.unread.extend(own.unread);
    }
    if dialect == Dialect::SpecKit {
        log.findings.extend(rules::duplicate_numbers(&folders, scope, context));
    }
    let counts = vec![
        ("features", features.len()),
        ("requirements", features.iter().map(Feature::requirement_count).sum()),
        ("tasks", features.iter().map(|feature| feature.numbered_tasks().count()).sum()),
    ];
    Ok(Audited {
        counts,
        gaps: log.gaps(),
        findings: log.findings,
        sources: log.sources,
        is_scoped: scope.is_some(),
        ..Audited::new(dialect.name(), super::Overview::Spec(Overview { features }))
    })
}
