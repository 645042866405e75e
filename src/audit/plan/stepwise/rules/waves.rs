//! GSD plans that run at the same time share no file, and a plan runs after those that it depends on.

use std::collections::BTreeMap;

use crate::audit::plan::catalogue::{WAVE_CONFLICT, WAVE_ORDER};
use crate::audit::plan::rules::{Member, cycle_finding};
use crate::audit::plan::stepwise::waves::{Schedule, Scheduled};
use crate::finding::{Finding, Location};
use crate::text::Span;
use crate::words;

/// The faults of the plan at `own` in the schedule.
pub(in crate::audit::plan::stepwise) fn all(schedule: &Schedule, own: usize) -> Vec<Finding> {
    let mut findings = conflicts(schedule, own);
    findings.extend(order(schedule, own));
    findings.extend(cycle(schedule, own));
    findings
}

fn place(plan: &Scheduled, span: &Span) -> Location {
    Location::of(&plan.source, &plan.source.text()[span.clone()])
}

/// A plan that has already run cannot get in the way of one that has not.
fn is_out_of_the_way(other: &Scheduled, plan: &Scheduled) -> bool {
    other.has_run && !plan.has_run
}

fn conflicts(schedule: &Schedule, own: usize) -> Vec<Finding> {
    let plan = &schedule.plans[own];
    let Some((wave, _)) = plan.wave.as_ref().filter(|_| !plan.closes_gaps) else { return Vec::new() };
    let mut shared: BTreeMap<usize, Vec<&(String, Span)>> = BTreeMap::new();
    for file in &plan.files {
        let mut writers = schedule.writers.get(&(*wave, file.0.clone())).into_iter().flatten();
        if let Some(other) = writers.find(|other| **other != own && !is_out_of_the_way(&schedule.plans[**other], plan))
        {
            shared.entry(*other).or_default().push(file);
        }
    }
    let mut findings = Vec::new();
    for (other, files) in shared {
        let other = &schedule.plans[other];
        let names = words::list(files.iter().map(|(path, _)| format!("`{path}`")), 3);
        let message = format!("plan {} also changes {names}, and both run at the same time in wave {wave}", other.id);
        let help =
            "Move one of the two to a later wave and add the other to its `depends_on`, or give the file to one plan.";
        let mut finding = Finding::new(&WAVE_CONFLICT, place(plan, &files[0].1), &other.id, message, help)
            .with_faults(files.iter().map(|(path, _)| path));
        if let Some((_, span)) = other.files.iter().find(|(path, _)| *path == files[0].0) {
            finding = finding.with_related(place(other, span), "the other plan lists it here");
        }
        findings.push(finding);
    }
    findings
}

fn order(schedule: &Schedule, own: usize) -> Vec<Finding> {
    let plan = &schedule.plans[own];
    let Some((wave, _)) = &plan.wave else { return Vec::new() };
    let mut findings = Vec::new();
    for (other, span) in &plan.needs {
        let other = &schedule.plans[*other];
        let Some((other_wave, other_span)) = &other.wave else { continue };
        // No order of waves can cure a cycle, and plans that close gaps count their waves from 1 again.
        let is_in_cycle = plan.cycle.is_some() && plan.cycle == other.cycle;
        if other_wave < wave || is_in_cycle || plan.closes_gaps && !other.closes_gaps || is_out_of_the_way(other, plan)
        {
            continue;
        }
        let when = if other_wave == wave { "the same wave".to_owned() } else { format!("the later wave {other_wave}") };
        let message = format!("this plan is in wave {wave}, but depends on plan {}, which is in {when}", other.id);
        let help = format!("Set `wave: {}`, or remove the dependency.", other_wave.saturating_add(1));
        let finding = Finding::new(&WAVE_ORDER, place(plan, span), &other.id, message, help);
        findings.push(finding.with_related(place(other, other_span), "its wave is set here"));
    }
    findings
}

fn cycle(schedule: &Schedule, own: usize) -> Option<Finding> {
    let cycle = schedule.plans[own].cycle?;
    let members = &schedule.cycles[cycle];
    let member = |index: &usize| {
        let plan = &schedule.plans[*index];
        let (_, span) = plan.needs.iter().find(|(other, _)| schedule.plans[*other].cycle == Some(cycle))?;
        Some(Member { id: plan.id.clone(), location: place(plan, span) })
    };
    Some(cycle_finding("Plan", members.iter().map(member).collect::<Option<_>>()?, members.binary_search(&own).ok()?))
}
