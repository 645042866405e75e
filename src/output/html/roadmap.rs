//! A roadmap's phases, each beside its requirements. Drift is marked only where a finding reports it.

use std::collections::{BTreeMap, BTreeSet};

use super::markup::{Markup, html};
use super::parts::{Entry, View};
use crate::audit::roadmap::{Overview, PhaseView, RequirementView};
use crate::finding::catalogue::roadmap::STATUS_DRIFT;
use crate::words;

const REQUIREMENTS_AT_MOST: usize = 200;

pub(super) fn render(view: View, overview: &Overview) -> Option<Markup> {
    if overview.phases.is_empty() {
        return None;
    }
    let live: BTreeSet<_> = overview.phases.iter().map(|phase| phase.id.as_str()).collect();
    let mut by_phase = BTreeMap::<_, Vec<_>>::new();
    let mut others = Vec::new();
    for requirement in &overview.requirements {
        let phases: BTreeSet<_> =
            requirement.phases.iter().map(String::as_str).filter(|id| live.contains(id)).collect();
        if phases.is_empty() {
            others.push(requirement);
        }
        for id in phases {
            by_phase.entry(id).or_default().push(requirement);
        }
    }
    let mut entries = view.entries_by_phase();
    let rows = overview.phases.iter().map(|it| {
        let id = it.id.as_str();
        phase(it, by_phase.get(id).map_or(&[], Vec::as_slice), &entries.remove(id).unwrap_or_default())
    });
    let others = (!others.is_empty()).then(|| {
        html!(
            "<li class='phase other'><div><p class='muted'>In none of these phases</p></div>{}</li>\n",
            chips(&others, &BTreeSet::new())
        )
    });
    Some(html!(
        "<ol class='phases'>\n{}{}</ol><p class='legend'><span class='sign passed'>done</span> \
         <span class='sign open'>open</span> <span class='sign skipped'>another status</span> \
         <span class='chip drift'>disagrees with its phase</span></p>",
        rows.collect::<Markup>(),
        others,
    ))
}

fn phase(phase: &PhaseView, requirements: &[&RequirementView], entries: &[Entry]) -> Markup {
    let drift = entries.iter().find(|entry| *entry.finding.rule == STATUS_DRIFT);
    // The finding has a related place for each row that drifts, such as "CART-01 is Pending".
    let rows = drift.into_iter().flat_map(|entry| entry.finding.related());
    let drifting: BTreeSet<_> = rows.filter_map(|(_, message)| Some(message.rsplit_once(" is ")?.0)).collect();
    let (class, state) = match phase.ticked {
        Some(true) => ("passed", "ticked"),
        Some(false) => ("open", "open"),
        None => ("skipped", "no checkbox"),
    };
    let done = requirements.iter().filter(|requirement| requirement.done == Some(true)).count();
    let progress = (!requirements.is_empty()).then(|| format!(" · {done} of {} done", requirements.len()));
    let link = |entry: &Entry| html!(" {}", entry.link(&entry.finding.rule.name().replace('-', " ")));
    html!(
        "<li class='phase{}'><span class='stop sign {}'></span><div><p><b>Phase {}</b> <bdi>{}</bdi>{}</p>\
         <p class='facts'><span class='muted'>{}{}</span>{}</p></div>{}</li>\n",
        drift.map(|_| " drifts"),
        class,
        words::excerpt(&phase.id, 20),
        words::excerpt(&phase.name, 120),
        phase.has_cursor.then(|| html!(" <span class='tag'>current</span>")),
        state,
        progress,
        entries.iter().map(link).collect::<Markup>(),
        chips(requirements, &drifting),
    )
}

fn chips(requirements: &[&RequirementView], drifting: &BTreeSet<&str>) -> Markup {
    let chip = |requirement: &&RequirementView| {
        let id = words::excerpt(&requirement.id, 40);
        let drifts = drifting.contains(id.as_str());
        let status = words::excerpt(&requirement.status, 30);
        let status = if drifts || requirement.done.is_none() {
            html!("<em>{}</em>", status)
        } else {
            html!("<span class='unseen'>{}</span>", status)
        };
        let class = requirement.done.map_or("skipped", |done| if done { "passed" } else { "open" });
        html!("<li class='chip sign {}{}'>{} {}</li>", class, drifts.then_some(" drift"), id, status)
    };
    let rest = requirements.len().saturating_sub(REQUIREMENTS_AT_MOST);
    html!(
        "<ul class='requirements'>{}{}{}</ul>",
        requirements.iter().take(REQUIREMENTS_AT_MOST).map(chip).collect::<Markup>(),
        (rest > 0).then(|| html!("<li class='muted'>and {} more</li>", rest)),
        requirements.is_empty().then(|| html!("<li class='muted'>No requirements</li>")),
    )
}
