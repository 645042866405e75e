//! Each feature's progress, and the tasks that cover each of its requirements.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::markup::bounded;
use super::parts::{LinkedFinding, View};
use crate::audit::spec::{Feature, Overview, Requirement, State};
use crate::words;

const REQUIREMENTS_AT_MOST: usize = 100;
const TASKS_AT_MOST: usize = 60;
/// In a larger target, every feature starts folded.
const UNFOLDED_UP_TO: usize = 2;

pub(super) fn render(view: View, overview: &Overview) -> Option<Markup> {
    let mut by_folder = BTreeMap::<_, Vec<_>>::new();
    for entry in view.entries() {
        let places = std::iter::once(&entry.finding.location).chain(entry.finding.related().map(|(place, _)| place));
        let mut folders: Vec<_> = places.filter_map(|place| place.path().parent()).collect();
        folders.dedup();
        for folder in folders {
            by_folder.entry(folder).or_default().push(entry);
        }
    }
    let is_open = overview.features.len() <= UNFOLDED_UP_TO;
    (!overview.features.is_empty()).then(|| {
        html! {
            @for own in &overview.features {
                (feature(own, by_folder.get(own.path.as_path()).map_or(&[], Vec::as_slice), is_open))
            }
            p.legend {
                span.sign.passed { "task done" } " " span.sign.incomplete { "running" } " " span.sign.open { "open" }
            }
        }
    })
}

fn feature(feature: &Feature, entries: &[LinkedFinding], is_open: bool) -> Markup {
    let total = feature.numbered_tasks().count();
    let done = feature.numbered_tasks().filter(|task| task.state == State::Done).count();
    let headed: Vec<_> = feature.requirements.iter().filter(|requirement| requirement.heading.is_some()).collect();
    let mut by_rule = BTreeMap::<_, Vec<_>>::new();
    for entry in entries {
        by_rule.entry(entry.finding.rule.name()).or_default().push(entry);
    }
    html! {
        details.spec open[is_open] {
            summary {
                b { (bounded(&feature.name)) }
                span.progress {
                    @if total > 0 {
                        progress max=(total) value=(done) aria-hidden="true" {}
                        (done) " of " (words::count(total, "task"))
                    } @else if feature.tasks_file.is_some() {
                        "Its tasks could not be read"
                    } @else {
                        "No tasks yet"
                    }
                }
                span.faults { @if !entries.is_empty() {
                    span.sign.(entries[0].finding.severity) { (words::count(entries.len(), "finding")) }
                } }
            }
            p.facts {
                @for (rule, entries) in &by_rule {
                    (entries[0].link(&format!("{} ({})", rule.replace('-', " "), entries.len()))) " "
                }
            }
            @if headed.is_empty() {
                p.muted { "No requirement or story has a numbered heading, so there is no coverage to show." }
            } @else {
                table {
                    thead { tr { th scope="col" { "Requirement" } th scope="col" { "Tasks that cite it" } } }
                    tbody { @for own in headed.iter().take(REQUIREMENTS_AT_MOST) { (row(feature, own, entries)) } }
                }
                @if headed.len() > REQUIREMENTS_AT_MOST { p.muted { "And " (headed.len() - REQUIREMENTS_AT_MOST) " more." } }
            }
        }
    }
}

fn row(feature: &Feature, requirement: &Requirement, entries: &[LinkedFinding]) -> Markup {
    let links: Vec<_> = feature.links_to(requirement).collect();
    let mut tasks: Vec<_> = links.iter().filter_map(|link| link.task).collect();
    tasks.dedup();
    let place = (requirement.place.path(), requirement.place.range());
    let own = entries.iter().filter(|entry| (entry.finding.location.path(), entry.finding.location.range()) == place);
    html! {
        tr {
            th scope="row" { bdi { (requirement.heading.as_deref().unwrap_or_default()) } }
            td { ul.requirements {
                @for task in tasks.iter().take(TASKS_AT_MOST).map(|index| &feature.tasks[*index]) {
                    @let (class, state) = match task.state {
                        State::Done => ("passed", "done"),
                        State::Running => ("incomplete", "running"),
                        State::Open => ("open", "open"),
                    };
                    li.chip.sign.(class) { (words::excerpt(&task.name, 40)) " " span.unseen { (state) } }
                }
                @if tasks.len() > TASKS_AT_MOST { li.muted { "and " (tasks.len() - TASKS_AT_MOST) " more" } }
                @if tasks.is_empty() { li.muted { @if links.is_empty() { "None" } @else { "Cited outside any task" } } }
                @for entry in own { li { (entry.link(&entry.finding.rule.name().replace('-', " "))) } }
            } }
        }
    }
}
