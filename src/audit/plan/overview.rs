//! A plan as the reports and pictures show it.

use rustc_hash::FxHashMap;

use super::judging::Judged;
use super::model::{PhaseId, Plan};
use crate::finding::Finding;

#[derive(Debug, Clone, Default)]
pub(crate) struct Overview {
    pub title: String,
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
}

impl Overview {
    pub(super) fn new(plan: &Plan<'_>, judged: &Judged, findings: &[Finding]) -> Self {
        let mut faulty_checks: Vec<_> = findings.iter().map(|finding| finding.rule.check).collect();
        faulty_checks.dedup();
        Self {
            title: plan.title.clone(),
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
    // A phase's number alone leads to its last part, unless it is a phase itself.
    let numbered = || plan.phases.iter().enumerate();
    let mut index: FxHashMap<PhaseId, usize> = numbered().map(|(at, phase)| (phase.id.parent(), at)).collect();
    index.extend(numbered().rev().map(|(at, phase)| (phase.id.clone(), at)));
    let find = |id: &PhaseId| index.get(id).or_else(|| index.get(&id.parent())).copied();
    let mut depends_on = vec![Vec::new(); plan.phases.len()];
    for row in &plan.rows {
        let Some(phase) = find(&row.id) else { continue };
        let earlier = row.depends_on.iter().flat_map(|item| &item.known).filter_map(find);
        depends_on[phase].extend(earlier.filter(|other| *other != phase));
    }
    let views = plan.phases.iter().zip(depends_on).map(|(phase, mut depends_on)| {
        depends_on.sort_unstable();
        depends_on.dedup();
        let size = phase.size.map(|size| format!("{size:?}"));
        PhaseView { id: phase.id.to_string(), name: phase.name.clone(), size, depends_on }
    });
    views.collect()
}
