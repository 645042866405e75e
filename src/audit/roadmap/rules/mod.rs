//! The rules, as functions from the model to findings. One whose input is absent does not run.

mod cursor;
mod directories;
mod drift;
mod fixes;
mod numbering;
mod progress;
mod repository;
mod requirements;
mod tracing;

pub(super) use cursor::is_stale;

use super::model::Project;
use super::phases::{Key, Roadmap};
use crate::finding::Finding;

pub(super) fn check(project: &Project) -> Vec<Finding> {
    let mut findings = Vec::new();
    findings.extend(cursor::status(project));
    findings.extend(cursor::stale(project));
    findings.extend(cursor::range(project));
    findings.extend(requirements::statuses(project));
    findings.extend(requirements::unassigned(project));
    findings.extend(directories::names(project));
    findings.extend(directories::collisions(project));
    findings.extend(directories::orphan_summaries(project));
    findings.extend(directories::plan_gaps(project));
    findings.extend(repository::tracked_trace(project));
    findings.extend(repository::shipped_version(project));
    if let Some(roadmap) = &project.roadmap {
        findings.extend(cursor::total(project, roadmap));
        findings.extend(numbering::gaps(project, roadmap));
        findings.extend(numbering::duplicates(project, roadmap));
        findings.extend(requirements::phases(project, roadmap));
        findings.extend(directories::orphans(project, roadmap));
        findings.extend(drift::statuses_and_skips(project, roadmap));
        findings.extend(progress::check(project, roadmap));
        findings.extend(tracing::check(project, roadmap));
        findings.extend(cursor::behind(project, roadmap));
        findings.extend(drift::unfinished_milestone(project, roadmap));
    }
    findings
}

/// Whether a row or a directory may name this phase.
fn is_accounted_for(project: &Project, roadmap: &Roadmap, key: &Key) -> bool {
    roadmap.knows(key) || project.dialect.numbering_continues && key.id().is_some_and(|id| roadmap.is_earlier(id))
}
