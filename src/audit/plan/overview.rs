//! A plan as the reports and pictures show it.

use super::graph;
use super::judging::Judged;
use super::model::Plan;
use crate::finding::Finding;

#[derive(Debug, Clone, Default)]
pub(crate) struct Overview {
    pub title: String,
    /// What a step plan calls its steps, such as "Task". `None` for a plan with a template, which has phases.
    pub step_noun: Option<&'static str>,
    pub phases: Vec<PhaseView>,
    /// What the template asks for.
    pub required_fields: usize,
    pub required_sections: usize,
    pub concrete_phases: usize,
    pub complete_forks: usize,
    /// The checks that found something, whether or not the policy then shows it.
    pub faulty_checks: Vec<&'static str>,
}

#[derive(Debug, Clone)]
pub(crate) struct PhaseView {
    /// Such as `2` or `4a`. A finding about the phase has the subject `Phase 2`.
    pub id: String,
    pub name: String,
    /// `S`, `M`, `L` or `XL`; of a range or of several rows, the largest.
    pub size: Option<String>,
    /// Indices into `Overview::phases`. They may form a cycle.
    pub depends_on: Vec<usize>,
    /// The id of its phase, if it is a part with a row of its own in the sequencing table.
    pub part_of: Option<String>,
}

impl Overview {
    pub(super) fn new(plan: &Plan<'_>, judged: &Judged, findings: &[Finding]) -> Self {
        let mut faulty_checks: Vec<_> = findings.iter().map(|finding| finding.rule.check).collect();
        faulty_checks.dedup();
        Self {
            title: crate::markdown::as_written(&plan.title, plan.top),
            step_noun: None,
            phases: phases(plan),
            required_fields: plan.template.frontmatter.iter().filter(|field| !field.optional).count(),
            required_sections: plan.required_sections().count(),
            concrete_phases: judged.concrete_phases(),
            complete_forks: plan.forks.iter().filter(|fork| fork.is_complete()).count(),
            faulty_checks,
        }
    }
}

fn phases(plan: &Plan<'_>) -> Vec<PhaseView> {
    let view = |node: graph::Node<'_>| {
        let phase = &plan.phases[node.phase];
        let is_part = *node.id != phase.id;
        let own_size = node.row.filter(|_| is_part).and_then(|row| plan.rows[row].size);
        PhaseView {
            id: node.id.to_string(),
            name: crate::markdown::as_written(&phase.name, phase.at),
            size: own_size.or(phase.size).map(|size| format!("{size:?}")),
            depends_on: node.needs,
            part_of: is_part.then(|| phase.id.to_string()),
        }
    };
    graph::of_phases(plan).into_iter().map(view).collect()
}
