//! A roadmap's phases, each beside its requirements. Drift is marked only where a finding reports it.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::parts::{LinkedFinding, View};
use crate::audit::roadmap::catalogue::STATUS_DRIFT;
use crate::audit::roadmap::{Overview, PhaseView, RequirementView};
use crate::finding::Part;
use crate::words;

const REQUIREMENTS_AT_MOST: usize = 200;

pub(super) fn render(view: View, overview: &Overview) -> Option<Markup> {
    let entries = view.entries_by_phase();
    // A shipped phase is history, and is drawn only if something is wrong with it.
    let shipped = overview.shipped.iter().filter(|phase| entries.contains_key(phase.id.as_str()));
    let phases: Vec<_> = shipped.chain(&overview.phases).collect();
    if phases.is_empty() {
        return None;
    }
    let drawn: BTreeSet<_> = phases.iter().map(|phase| phase.id.as_str()).collect();
    let mut by_phase = BTreeMap::<_, Vec<_>>::new();
    let mut others = Vec::new();
    for requirement in &overview.requirements {
        let phases: BTreeSet<_> =
            requirement.phases.iter().map(String::as_str).filter(|id| drawn.contains(id)).collect();
        if phases.is_empty() {
            others.push(requirement);
        }
        for id in phases {
            by_phase.entry(id).or_default().push(requirement);
        }
    }
    Some(html! {
        ol.phases {
            @for own in phases {
                @let id = own.id.as_str();
                (phase(own, overview, by_phase.get(id).map_or(&[], Vec::as_slice), entries.get(id).map_or(&[], Vec::as_slice)))
            }
            @if !others.is_empty() {
                li.phase.other { div { p.muted { "In none of these phases" } } (chips(&others, &BTreeSet::new())) }
            }
        }
        p.legend {
            span.sign.passed { "done" } " " span.sign.open { "open" } " " span.sign.skipped { "another status" } " "
            span.chip.drift { "disagrees with its phase" }
        }
    })
}

fn phase(
    phase: &PhaseView,
    overview: &Overview,
    requirements: &[&RequirementView],
    entries: &[LinkedFinding],
) -> Markup {
    let drift = entries.iter().find(|entry| *entry.finding.rule == STATUS_DRIFT);
    let mut drifting = BTreeSet::new();
    for part in drift.into_iter().flat_map(|entry| &entry.finding.parts) {
        if let Part::Requirement(id) = part {
            drifting.insert(id.as_str());
        }
    }
    let (class, state) = match phase.ticked {
        Some(true) => ("passed", "ticked"),
        Some(false) => ("open", "open"),
        None if phase.is_done => ("passed", "done"),
        None => ("skipped", "no checkbox"),
    };
    let is_shipped = overview.shipped.iter().any(|shipped| shipped.id == phase.id);
    let done = requirements.iter().filter(|requirement| requirement.done == Some(true)).count();
    html! {
        li.phase.drifts[drift.is_some()] {
            span.stop.sign.(class) {}
            div {
                p {
                    b { "Phase " (words::excerpt(&phase.id, 20)) } " " bdi { (super::markup::start_of(&phase.name(), 250)) }
                    @if phase.has_cursor { " " span.tag { "current" } }
                    @if is_shipped { " " span.tag { "shipped" } }
                }
                p.facts {
                    span.muted { (state) @if !requirements.is_empty() { " · " (done) " of " (requirements.len()) " done" } }
                    @for entry in entries { " " (entry.link(&entry.finding.rule.name().replace('-', " "))) }
                }
            }
            @if requirements.is_empty() {
                ul.requirements { li.muted { (without_rows(phase, overview)) } }
            } @else {
                (chips(requirements, &drifting))
            }
        }
    }
}

/// What is known of a phase's requirements when no row names the phase.
fn without_rows(phase: &PhaseView, overview: &Overview) -> String {
    let listed = words::list(phase.listed.iter().map(|id| words::excerpt(id, 40)), 12);
    match (overview.has_table, phase.listed.is_empty()) {
        (true, true) => "No requirements".into(),
        (true, false) => format!("The roadmap lists {listed}, but no row names this phase"),
        (false, true) => "No traceability table could be read".into(),
        (false, false) => format!("The roadmap lists {listed}. No traceability table could be read"),
    }
}

fn chips(requirements: &[&RequirementView], drifting: &BTreeSet<&str>) -> Markup {
    let rest = requirements.len().saturating_sub(REQUIREMENTS_AT_MOST);
    html! {
        ul.requirements {
            @for requirement in requirements.iter().take(REQUIREMENTS_AT_MOST) {
                (chip(requirement, drifting.contains(requirement.id.as_str())))
            }
            @if rest > 0 { li.muted { "and " (rest) " more" } }
        }
    }
}

fn chip(requirement: &RequirementView, drifts: bool) -> Markup {
    let class = requirement.done.map_or("skipped", |done| if done { "passed" } else { "open" });
    let status = words::excerpt(&requirement.status, 30);
    html! {
        li.chip.sign.(class).drift[drifts] {
            (words::excerpt(&requirement.id, 40)) " "
            @if drifts || requirement.done.is_none() { em { (status) } } @else { span.unseen { (status) } }
        }
    }
}
