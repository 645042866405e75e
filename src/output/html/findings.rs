//! The list of findings, worst first, and the controls that filter it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::markup::{Markup, html, prose};
use super::parts::{Entry, View};
use super::snippet;
use crate::output::text;
use crate::{Finding, Location, Report, Severity, words};

/// Later findings start hidden, so that a browser does not lay them out while it loads the page.
const PAGE_SIZE: usize = 50;
const RELATED_OPEN: usize = 4;
const RELATED_AT_MOST: usize = 100;

pub(super) fn render(views: &[View]) -> Markup {
    let Some(report) = views.iter().find(|view| view.target.error.is_none()).map(|view| view.report) else {
        return Markup::default();
    };
    let mut entries: Vec<_> = views.iter().flat_map(|view| view.entries()).collect();
    if entries.is_empty() {
        let has_gap = views.iter().any(|view| !view.target.is_complete());
        return html!(
            "<p class='card empty'>No findings to report{}.</p>\n",
            has_gap.then_some(" from the checks that ran")
        );
    }
    entries.sort_by_key(|entry| Reverse(entry.finding.severity));
    let list = entries.iter().enumerate().map(|(at, entry)| finding(report, *entry, at >= PAGE_SIZE));
    html!(
        "{0}<div id='list' data-page-size='{1}'>\n{2}</div>\n\
         <p id='no-match' class='card empty' hidden>No finding matches these filters.</p>\n\
         <p id='paging' class='scripted-only' hidden><button id='more' type='button'>Show more</button> \
         <button id='all' type='button'>Show all</button></p>\n",
        filters(views, &entries),
        PAGE_SIZE,
        list.collect::<Markup>(),
    )
}

fn filters(views: &[View], entries: &[Entry]) -> Markup {
    let severity = |severity: Severity| {
        let count = entries.iter().filter(|entry| entry.finding.severity == severity).count();
        (count > 0).then(|| {
            html!(
                "<label class='toggle'><input type='checkbox' name='severity' value='{0}' checked>{0} \
                 <span class='muted'>{1}</span></label>",
                severity.name(),
                count,
            )
        })
    };
    let mut rules = BTreeMap::<_, usize>::new();
    for entry in entries {
        *rules.entry(entry.finding.rule.id()).or_default() += 1;
    }
    let rules = rules.iter().map(|(rule, count)| html!("<option value='{0}'>{0} ({1})</option>", rule, count));
    let targets: Vec<_> = views.iter().filter(|view| !view.target.findings.is_empty()).collect();
    let target = |view: &&View| html!("<option value='{}'>{}</option>", view.number, view.path());
    html!(
        "<form id='filters' class='card scripted-only' role='search' aria-label='Filters' autocomplete='off'>\
         <fieldset><legend>Severity</legend>{}</fieldset>\
         <div class='field'><label for='rule'>Rule</label><select id='rule'><option value=''>All rules</option>{}</select></div>\
         <div class='field'{}><label for='target'>Target</label>\
         <select id='target'><option value=''>All targets</option>{}</select></div>\
         <div class='field'><label for='path'>Path</label>\
         <input id='path' type='search' placeholder='Any part of a path' spellcheck='false'></div>\
         <button id='clear' type='button'>Clear</button></form>\n\
         <div class='status scripted-only'><p id='status' role='status'></p>\
         <p class='keys'><kbd>/</kbd> path <kbd>j</kbd> next <kbd>k</kbd> previous</p></div>\n",
        Severity::WORST_FIRST.into_iter().filter_map(severity).collect::<Markup>(),
        rules.collect::<Markup>(),
        (targets.len() < 2).then_some(" hidden"),
        targets.iter().map(target).collect::<Markup>(),
    )
}

fn finding(report: &Report, entry: Entry, hidden: bool) -> Markup {
    let finding = entry.finding;
    let fix = finding.fix().map(|fix| {
        html!("<p class='advice'><b>Fix</b> <span>{} (<code>docvitals fix</code>)</span></p>", prose(fix.title()))
    });
    html!(
        "<article class='card finding' id='{0}' tabindex='-1' data-severity='{1}' data-rule='{2}' data-target='{3}' \
         data-path='{4}'{5}><p class='labels'><b class='sign {1}'>{1}</b> <span class='rule'>{2}</span>{6}</p><h3>{7}</h3>\
         {8}{9}<p class='advice'><b>Help</b> <span>{10}</span></p>{11}</article>\n",
        entry.id(),
        finding.severity.name(),
        finding.rule.id(),
        entry.target,
        report.display_path(finding.location.path()),
        hidden.then_some(" hidden"),
        fix.is_some().then(|| html!(" <span class='tag'>fixable</span>")),
        prose(&finding.message),
        source(report, &finding.location, None),
        related(report, finding),
        prose(&finding.help),
        fix,
    )
}

fn related(report: &Report, finding: &Finding) -> Markup {
    let mut places =
        finding.related().take(RELATED_AT_MOST).map(|(location, message)| source(report, location, Some(message)));
    let open: Markup = places.by_ref().take(RELATED_OPEN).collect();
    let beyond = |shown| finding.related.len().checked_sub(shown).filter(|rest| *rest > 0);
    let left_out = beyond(RELATED_AT_MOST)
        .map(|rest| html!("<p class='muted'>And {} more, which <code>--format json</code> lists.</p>", rest));
    let folded = beyond(RELATED_OPEN).map(|rest| {
        let label = words::count(rest, "more place");
        html!("<details><summary>{}</summary>{}{}</details>", label, places.collect::<Markup>(), left_out)
    });
    html!("{}{}", open, folded)
}

/// A place with its text. A related place has a message, and no lines around it.
fn source(report: &Report, location: &Location, message: Option<&str>) -> Markup {
    html!(
        "<div class='source'><p><span class='place'>{}</span>{}</p>{}</div>",
        text::place(report, location),
        message.map(|message| html!(" <span>{}</span>", prose(message))),
        location.text().map(|(source, span)| snippet::render(source, span, message.is_none())),
    )
}
