//! The rules: plain functions from the model to findings. None parses text or looks anything up.

mod content;
mod cycles;
mod forks;
mod frontmatter;
mod numbering;
mod sections;
mod sequencing;

use super::judging::Judged;
use super::model::Plan;
use super::references::References;
use crate::finding::Finding;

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
    findings.extend(content::vague_criteria(plan, judged));
    findings.extend(references.into_iter().flat_map(|it| content::broken_references(plan, it)));
    findings
}

fn with_related<'a>(plan: &Plan<'_>, finding: Finding, places: impl Iterator<Item = (&'a str, String)>) -> Finding {
    places.take(MOST_RELATED).fold(finding, |finding, (at, message)| finding.with_related(plan.place(at), message))
}
