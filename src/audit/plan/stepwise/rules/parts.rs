//! A plan has a goal, steps and a check, and no steps wait for each other.

use std::sync::Arc;

use crate::audit::plan::catalogue::{NO_GOAL, NO_STEPS, NO_VALIDATION};
use crate::audit::plan::graph;
use crate::audit::plan::rules::{Member, cycle_finding};
use crate::audit::plan::stepwise::model::{Evidence, StepPlan};
use crate::finding::{Finding, Location};
use crate::tree::Source;

/// What a format would write for each part, to show in the help.
pub(in crate::audit::plan::stepwise) struct Forms {
    pub goal: &'static str,
    pub steps: &'static str,
    pub check: &'static str,
}

pub(in crate::audit::plan::stepwise) fn missing(
    plan: &StepPlan<'_>,
    forms: &Forms,
    source: &Arc<Source>,
) -> Vec<Finding> {
    let parts = [
        (plan.goal, &NO_GOAL, "goal", "does not say what it is for", "State the goal in a sentence", forms.goal),
        (plan.work, &NO_STEPS, "steps", "has no steps", "List the work in order", forms.steps),
        (
            plan.verification,
            &NO_VALIDATION,
            "validation",
            "does not say how to tell that the work is done",
            "Give a command or a result to check",
            forms.check,
        ),
    ];
    let mut findings = Vec::new();
    for (evidence, rule, subject, fault, advice, form) in parts {
        if evidence == Evidence::Absent {
            let (message, help) = (format!("the plan {fault}"), format!("{advice}, {form}."));
            findings.push(Finding::new(rule, Location::of(source, plan.top), subject, message, help));
        }
    }
    findings
}

pub(in crate::audit::plan::stepwise) fn cycles(plan: &StepPlan<'_>, source: &Arc<Source>) -> Vec<Finding> {
    let member = |index: &usize| {
        let step = &plan.steps[*index];
        Member { id: step.id.clone(), location: Location::of(source, step.at) }
    };
    let cycles = graph::cycles(plan.steps.iter().map(|step| step.needs.as_slice()));
    cycles.iter().map(|cycle| cycle_finding(plan.steps[cycle[0]].noun, cycle.iter().map(member).collect(), 0)).collect()
}
