//! The rules: plain functions from the model to findings. None parses text or looks anything up.

mod content;
mod cycles;
mod forks;
mod frontmatter;
mod numbering;
mod sections;
mod sequencing;

use std::sync::Arc;

pub(super) use content::{broken_references, vague_criteria};
pub(super) use cycles::{Member, cycle_finding};

use super::judging::Judged;
use super::model::Plan;
use super::references::References;
use crate::finding::{Finding, Location};
use crate::tree::Source;

/// A finding shows this many other places at most.
const MOST_RELATED: usize = 20;

pub(super) fn all(plan: &Plan<'_>, judged: &Judged, references: Option<&References<'_>>) -> Vec<Finding> {
    let structural: [fn(&Plan<'_>) -> Vec<Finding>; 14] = [
        frontmatter::frontmatter,
        sections::missing,
        sections::ambiguous,
        sections::without_entries,
        sections::placeholders,
        sections::leftovers,
        numbering::numbering,
        sequencing::unsized_phases,
        sequencing::mismatches,
        cycles::cycles,
        forks::layout,
        forks::options,
        forks::fields,
        content::risks,
    ];
    let mut findings: Vec<Finding> = structural.iter().flat_map(|rule| rule(plan)).collect();
    findings.extend(content::abstract_phases(plan, judged));
    findings.extend(vague_criteria(plan.source, &plan.criteria, judged));
    findings.extend(references.into_iter().flat_map(|it| broken_references(plan.source, it)));
    findings
}

pub(super) fn with_related<'a>(
    source: &Arc<Source>,
    finding: Finding,
    places: impl Iterator<Item = (&'a str, String)>,
) -> Finding {
    places
        .take(MOST_RELATED)
        .fold(finding, |finding, (at, message)| finding.with_related(Location::of(source, at), message))
}
