//! The audit of a repository's own guides: what they cite, what exists today, and what history proves to be gone.

pub(crate) mod catalogue;
mod citing;
mod documents;
mod find;
mod kind;
mod manifest;
mod model;
mod names;
mod overview;
mod past;
mod present;
mod read;
mod rules;
mod settings;

pub(crate) use overview::Overview;
pub(crate) use settings::{Options, Settings};

use super::{Audited, Citations, Context, Description, Found, Shape, Verdict};
use crate::{Error, Severity};
use documents::Documents;
use present::Present;

const DIALECT: &str = "repository";

const PATHS: &str = "paths";
const LINKS: &str = "links";
const COMMANDS: &str = "commands";
const SYMBOLS: &str = "symbols";
const CHECKS: [&str; 4] = [PATHS, LINKS, COMMANDS, SYMBOLS];

pub(super) static DESCRIPTION: Description = Description {
    name: "docs",
    noun: "guide",
    shape: Shape::Folder,
    checks: &CHECKS,
    rules: catalogue::ALL,
    rules_of_time: &[],
    verdicts: &[(Severity::Info, Verdict::Healthy), (Severity::Critical, Verdict::Issues)],
    dialects: |_| vec![DIALECT],
    is_large: true,
    find_named: find::named,
    find_in_folder: find::in_folder,
    find_for_file: find::for_file,
    find_elsewhere: None,
    project_folder: |root| root,
    includes: find::includes,
    run,
    citations: Some(Citations { kind: "guide", find: citing::find }),
};

fn run(found: &Found, context: &Context<'_>) -> Result<Audited, Error> {
    let present = Present::new(&found.path, context.tree);
    let documents = Documents::read(found, &present, context)?;
    let (mut findings, mut gaps) = rules::check(&documents.audited, &present, context);
    findings.extend(documents.unreadable_findings());
    gaps.extend(documents.gaps(&present));
    let references = documents.audited.iter().map(|document| document.references.len()).sum();
    Ok(Audited {
        findings,
        gaps,
        counts: vec![
            ("documents", documents.audited.len()),
            ("references", references),
            ("documents_not_audited", documents.other_pages + documents.records),
        ],
        sources: documents.audited.iter().map(|document| document.source.clone()).collect(),
        notices: vec![documents.notice()],
        is_scoped: !found.asked_for.contains(&found.path),
        ..Audited::new(DIALECT, super::Overview::Docs(Overview::of(&documents.audited)))
    })
}
