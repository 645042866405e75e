//! The audit of a `.planning/` directory: a reader for each dialect, one model, and rules over that model.

pub(crate) mod catalogue;
mod dialect;
mod evidence;
mod find;
mod id;
mod language;
mod model;
mod overview;
mod phases;
mod read;
mod rules;

pub(crate) use overview::{Overview, PhaseView, RequirementView};

use super::{Audited, Context, Description, Found, Shape, Verdict, markers};
use crate::{Error, Severity};

const PRESENCE: &str = "presence";
const CURSOR: &str = "cursor";
const ROADMAP: &str = "roadmap";
const REQUIREMENTS: &str = "requirements";
const CONSISTENCY: &str = "consistency";

pub(super) static DESCRIPTION: Description = Description {
    name: "roadmap",
    noun: ".planning directory",
    shape: Shape::Folder,
    checks: &[PRESENCE, CURSOR, ROADMAP, REQUIREMENTS, CONSISTENCY],
    rules: catalogue::ALL,
    rules_of_time: &[&catalogue::CURSOR_STALE, &catalogue::SHIPPED_VERSION],
    verdicts: &[(Severity::Info, Verdict::Healthy), (Severity::Critical, Verdict::Issues)],
    dialects: |_| vec![dialect::CADENCE.name, dialect::GSD.name],
    is_large: false,
    find_named: find::named,
    find_in_folder: find::in_folder,
    find_for_file: find::for_file,
    find_elsewhere: None,
    project_folder: markers::folder_around,
    includes: find::includes,
    run,
    citations: None,
};

fn run(found: &Found, context: &Context<'_>) -> Result<Audited, Error> {
    let (project, log) = read::project(&found.path, context)?;
    let read::Log { mut findings, gaps, sources, notices } = log;
    findings.extend(rules::check(&project));
    for finding in findings.iter_mut().filter(|finding| project.dialect.minor_rules.contains(&finding.rule)) {
        finding.severity = Severity::Minor;
    }
    let overview = Overview::of(&project);
    let needs_roadmap = [CURSOR, ROADMAP, REQUIREMENTS, CONSISTENCY];
    Ok(Audited {
        inapplicable_checks: if project.only_shared_files { needs_roadmap.into() } else { Vec::new() },
        counts: vec![("phases", overview.phases.len()), ("requirements", overview.requirements.len())],
        findings,
        gaps,
        sources,
        notices,
        ..Audited::new(project.dialect.name, super::Overview::Roadmap(overview))
    })
}
