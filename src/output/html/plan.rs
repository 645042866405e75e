//! A plan's phases as a dependency graph, and the same facts as a table.

use super::graph::{self, Schedule};
use super::markup::{Markup, html};
use super::parts::{Entry, View};
use crate::audit::plan::{Overview, PhaseView};
use crate::finding::catalogue::plan::DEPENDENCY_CYCLE;
use crate::words;

/// Past these a drawing is of no use to anyone, and the table stands alone.
const DRAWN_PHASES: usize = 400;
const DRAWN_DEPENDENCIES: usize = 2000;
const NAMED_AT_MOST: usize = 12;

pub(super) fn render(view: View, overview: &Overview) -> Option<Markup> {
    let phases = &overview.phases;
    if phases.is_empty() {
        return None;
    }
    let schedule = Schedule::new(phases.iter().map(|phase| (weight(phase), phase.depends_on.as_slice())));
    let mut by_phase = view.entries_by_phase();
    let entries: Vec<_> = phases.iter().map(|phase| by_phase.remove(phase.id.as_str()).unwrap_or_default()).collect();
    // Phases whose parts take turns form a cycle here, but are no fault.
    let has_cycle_finding = view.entries().any(|entry| *entry.finding.rule == DEPENDENCY_CYCLE);
    let is_drawn = phases.len() <= DRAWN_PHASES && schedule.edges.len() <= DRAWN_DEPENDENCIES;
    let drawing = is_drawn.then(|| {
        let nodes: Vec<_> = (0..phases.len()).map(|at| node(&phases[at], role(&schedule, at), &entries[at])).collect();
        let class = has_cycle_finding.then_some("has-fault");
        html!("<div class='{}'>{}{}</div>", class, graph::draw(&schedule, &nodes), legend(&schedule))
    });
    let rows = (0..phases.len()).map(|at| row(phases, at, role(&schedule, at), &entries[at]));
    Some(html!(
        "<p class='lead'>{}{}</p>{}<details{}><summary>{}</summary>\
         <div class='scroll' tabindex='0' role='group' aria-label='Table of phases'><table><thead><tr><th>Phase</th>\
         <th>Size</th><th>Depends on</th><th>Notes</th></tr></thead><tbody>\n{}</tbody></table></div></details>",
        (!overview.title.is_empty()).then(|| html!("<b>{}</b> ", words::excerpt(&overview.title, 120))),
        outline(phases, &schedule, has_cycle_finding),
        drawing,
        (!is_drawn).then_some(" open"),
        if is_drawn { "As a table" } else { "Too large to draw, so shown as a table" },
        rows.collect::<Markup>(),
    ))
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

fn outline(phases: &[PhaseView], schedule: &Schedule, has_cycle_finding: bool) -> Markup {
    let id = |at: usize| words::excerpt(&phases[at].id, 20);
    let path = &schedule.critical_path;
    let sentence = if schedule.has_cycle() {
        let ids = words::list((0..phases.len()).filter(|at| schedule.in_cycle[*at]).map(id), NAMED_AT_MOST);
        if has_cycle_finding {
            format!("No critical path, as a cycle holds up {ids}.")
        } else {
            format!("No critical path, as {ids} depend on one another, in whole or in part.")
        }
    } else if path.is_empty() {
        "No phase depends on another.".into()
    } else if path.len() > NAMED_AT_MOST {
        format!("Critical path: {} phases, from {} to {}.", path.len(), id(path[0]), id(path[path.len() - 1]))
    } else {
        format!("Critical path: {}", path.iter().copied().map(id).collect::<Vec<_>>().join(" → "))
    };
    html!("<span class='outline'>{}</span>", sentence)
}

fn node(phase: &PhaseView, role: Option<(&str, &str)>, entries: &[Entry]) -> Markup {
    let worst = entries.first().map(|entry| {
        let label = format!("{}: {}", entry.finding.severity, entry.finding.rule.name());
        html!(
            "<a class='sign {}' href='#{}' title='{2}' aria-label='{2}'></a>",
            entry.finding.severity.name(),
            entry.id(),
            label
        )
    });
    html!(
        "<div class='node {0}'><p><b>Phase {1}</b>{2}<span class='size'>{3}</span></p><p class='name' title='{4}'>{4}</p></div>",
        role.map(|(class, _)| class),
        words::excerpt(&phase.id, 20),
        worst,
        phase.size.as_deref().unwrap_or("no size"),
        words::excerpt(&phase.name, 120),
    )
}

fn row(phases: &[PhaseView], at: usize, role: Option<(&str, &str)>, entries: &[Entry]) -> Markup {
    let phase = &phases[at];
    let needs = phase.depends_on.iter().map(|need| words::excerpt(&phases[*need].id, 20));
    html!(
        "<tr><th scope='row'><b>{}</b> {}</th><td>{}</td><td>{}</td><td>{}{}</td></tr>\n",
        words::excerpt(&phase.id, 20),
        words::excerpt(&phase.name, 120),
        phase.size.as_deref().unwrap_or("none"),
        words::list(needs, 30),
        role.map(|(_, words)| words),
        entries.iter().map(|entry| html!(" {}", entry.link(entry.finding.rule.name()))).collect::<Markup>(),
    )
}

fn legend(schedule: &Schedule) -> Option<Markup> {
    let marked = if schedule.has_cycle() {
        html!("<span><i class='line in-cycle'></i> cycle</span>")
    } else {
        html!(
            "<span><i class='line on-path'></i> critical path, counting S or no size as 1, M as 2, L as 4 and XL as 8</span>"
        )
    };
    (!schedule.edges.is_empty())
        .then(|| html!("<p class='legend'><span><i class='line'></i> comes before</span> {}</p>", marked))
}
