//! A plan's phases as a dependency graph, and the same facts as a table.

use super::graph::{self, Schedule};
use maud::{Markup, html};

use super::markup::start_of;
use super::parts::{LinkedFinding, View};
use crate::audit::plan::catalogue::DEPENDENCY_CYCLE;
use crate::audit::plan::{Overview, PhaseView};
use crate::words;

/// Past these a drawing is of no use to anyone, and the table stands alone.
const DRAWN_PHASES: usize = 400;
const DRAWN_DEPENDENCIES: usize = 2000;
/// In characters. The table has more of a longer name.
const NAME_IN_NODE: usize = 200;
const NAME_IN_TABLE: usize = 400;
const NAMED_AT_MOST: usize = 12;

/// What a plan's parts are called, and whether they have sizes. Only the phases of a template plan do.
#[derive(Clone, Copy)]
struct Parts {
    noun: &'static str,
    have_sizes: bool,
}

pub(super) fn render(view: View, overview: &Overview) -> Option<Markup> {
    let phases = &overview.phases;
    if phases.is_empty() {
        return None;
    }
    let parts = Parts { noun: overview.step_noun.unwrap_or("Phase"), have_sizes: overview.step_noun.is_none() };
    let schedule = Schedule::new(phases.iter().map(|phase| (weight(phase), phase.depends_on.as_slice())));
    let mut by_phase = view.entries_by_phase();
    let entries: Vec<_> = phases
        .iter()
        .map(|phase| {
            // What is found about a whole phase is shown on its first part.
            let ids = [Some(phase.id.as_str()), phase.part_of.as_deref()];
            ids.into_iter().flatten().filter_map(|id| by_phase.remove(id)).flatten().collect::<Vec<_>>()
        })
        .collect();
    // A cycle is still drawn when its finding is suppressed.
    let has_cycle_finding = view.entries().any(|entry| *entry.finding.rule == DEPENDENCY_CYCLE);
    let is_drawn = phases.len() <= DRAWN_PHASES && schedule.edges.len() <= DRAWN_DEPENDENCIES;
    let nodes = || -> Vec<_> {
        (0..phases.len()).map(|at| node(&phases[at], parts, role(&schedule, at), &entries[at])).collect()
    };
    let names: Vec<_> = phases.iter().map(|phase| start_of(&phase.name, NAME_IN_NODE)).collect();
    Some(html! {
        p.lead {
            @if !overview.title.is_empty() { b { (start_of(&overview.title, NAME_IN_TABLE)) } " " }
            span.outline { (outline(phases, parts, &schedule, has_cycle_finding)) }
        }
        @if is_drawn { div.has-fault[has_cycle_finding] { (graph::draw(&schedule, &nodes(), &names)) (legend(&schedule, parts)) } }
        details open[!is_drawn] {
            summary { @if is_drawn { "As a table" } @else { "Too large to draw, so shown as a table" } }
            div.scroll.whole[is_drawn] tabindex="0" role="group" aria-label={ "Table of " (parts.noun.to_lowercase()) "s" } {
                table {
                    thead { tr { th { (parts.noun) } @if parts.have_sizes { th { "Size" } } th { "Depends on" } th { "Notes" } } }
                    tbody { @for at in 0..phases.len() { (row(phases, parts, at, role(&schedule, at), &entries[at])) } }
                }
            }
        }
    })
}

fn weight(phase: &PhaseView) -> usize {
    match phase.size.as_deref() {
        Some("XL") => 8,
        Some("L") => 4,
        Some("M") => 2,
        _ => 1,
    }
}

/// The phase's class, and the same in words.
fn role(schedule: &Schedule, phase: usize) -> Option<(&'static str, &'static str)> {
    if schedule.in_cycle[phase] {
        Some(("in-cycle", "in a cycle"))
    } else {
        schedule.critical_path.contains(&phase).then_some(("on-path", "on the critical path"))
    }
}

fn outline(phases: &[PhaseView], parts: Parts, schedule: &Schedule, has_cycle_finding: bool) -> String {
    let id = |at: usize| words::excerpt(&phases[at].id, 20);
    let (path, noun) = (&schedule.critical_path, parts.noun.to_lowercase());
    if schedule.has_cycle() {
        let ids = words::list((0..phases.len()).filter(|at| schedule.in_cycle[*at]).map(id), NAMED_AT_MOST);
        if has_cycle_finding {
            format!("No critical path, as a cycle holds up {ids}.")
        } else {
            format!("No critical path, as {ids} depend on one another, in whole or in part.")
        }
    } else if path.is_empty() {
        format!("No {noun} depends on another.")
    } else if path.len() > NAMED_AT_MOST {
        format!("Critical path: {} {noun}s, from {} to {}.", path.len(), id(path[0]), id(path[path.len() - 1]))
    } else {
        format!("Critical path: {}", path.iter().copied().map(id).collect::<Vec<_>>().join(" → "))
    }
}

fn node(phase: &PhaseView, parts: Parts, role: Option<(&str, &str)>, entries: &[LinkedFinding]) -> Markup {
    let name = start_of(&phase.name, NAME_IN_NODE);
    html! {
        div.node.(role.map_or("", |(class, _)| class)) {
            p {
                b { (parts.noun) " " (words::excerpt(&phase.id, 20)) }
                @if let Some(worst) = entries.first() {
                    @let label = format!("{}: {}", worst.finding.severity, worst.finding.rule.name());
                    a.sign.(worst.finding.severity) href={ "#" (worst.id()) } title=(label) aria-label=(label) {}
                }
                @if parts.have_sizes { span.size { (phase.size.as_deref().unwrap_or("no size")) } }
            }
            p.name { (name) }
        }
    }
}

fn row(phases: &[PhaseView], parts: Parts, at: usize, role: Option<(&str, &str)>, entries: &[LinkedFinding]) -> Markup {
    let phase = &phases[at];
    let needs = phase.depends_on.iter().map(|need| words::excerpt(&phases[*need].id, 20));
    html! {
        tr {
            th scope="row" { b { (words::excerpt(&phase.id, 20)) } " " (start_of(&phase.name, NAME_IN_TABLE)) }
            @if parts.have_sizes { td { (phase.size.as_deref().unwrap_or("none")) } }
            td { (words::list(needs, 30)) }
            td {
                (role.map_or("", |(_, words)| words))
                @for entry in entries { " " (entry.link(entry.finding.rule.name())) }
            }
        }
    }
}

fn legend(schedule: &Schedule, parts: Parts) -> Markup {
    html! {
        @if !schedule.edges.is_empty() {
            p.legend {
                span { i.line {} " comes before" } " "
                @if schedule.has_cycle() {
                    span { i.line.in-cycle {} " cycle" }
                } @else {
                    span {
                        i.line.on-path {} " critical path"
                        @if parts.have_sizes { ", counting S or no size as 1, M as 2, L as 4 and XL as 8" }
                    }
                }
            }
        }
    }
}
