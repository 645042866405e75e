//! The audit of a `.planning/` directory: a reader for each dialect, one model, and rules over that model.

mod dialect;
mod id;
mod model;
mod overview;
mod phases;
mod read;
mod rules;

use std::path::{Path, PathBuf};

pub(crate) use overview::{Overview, PhaseView, RequirementView};

use super::{Audited, Context};
use crate::Error;
use crate::finding::Severity;
use crate::workspace::Workspace;

pub(crate) const DIALECTS: [&str; 2] = [dialect::CADENCE.name, dialect::GSD.name];

const PRESENCE: &str = "presence";
const CURSOR: &str = "cursor";
const ROADMAP: &str = "roadmap";
const REQUIREMENTS: &str = "requirements";
const CONSISTENCY: &str = "consistency";

/// `folder` is one that `targets` gave.
pub(crate) fn audit(folder: &Path, context: &Context<'_>) -> Result<Audited, Error> {
    let (project, log) = read::project(folder, context)?;
    let read::Log { mut findings, gaps, sources, notices } = log;
    findings.extend(rules::check(&project));
    for finding in findings.iter_mut().filter(|finding| project.dialect.minor_rules.contains(&finding.rule)) {
        finding.severity = Severity::Minor;
    }
    let overview = Overview::of(&project);
    Ok(Audited {
        dialect: project.dialect.name.into(),
        checks: if project.only_shared_files {
            vec![PRESENCE]
        } else {
            vec![PRESENCE, CURSOR, ROADMAP, REQUIREMENTS, CONSISTENCY]
        },
        gaps,
        counts: vec![("phases", overview.phases.len()), ("requirements", overview.requirements.len())],
        findings,
        sources,
        notices,
        overview: super::Overview::Roadmap(overview),
    })
}

/// The targets in a `.planning/` directory: itself and its workstreams. Never empty.
pub(crate) fn targets(planning: &Path, workspace: &Workspace) -> Vec<PathBuf> {
    std::iter::once(planning.to_owned()).chain(read::workstreams(planning, workspace)).collect()
}
