//! The list of findings, worst first, and the controls that filter it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use maud::{Markup, html};

use super::markup::prose;
use super::parts::{LinkedFinding, View};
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
        let hidden: usize = report.targets.iter().map(|it| it.baselined + it.preexisting + it.suppressed).sum();
        return html! {
            p.card.empty {
                "No findings to report" @if has_gap { " from the checks that ran" }
                @if hidden > 0 { ", apart from " (hidden) " hidden" } "."
            }
        };
    }
    entries.sort_by_key(|entry| Reverse(entry.finding.severity));
    html! {
        (filters(views, &entries))
        div #list data-page-size=(PAGE_SIZE) {
            @for (index, entry) in entries.iter().enumerate() { (finding(report, *entry, index >= PAGE_SIZE)) }
        }
        p.card.empty #no-match hidden { "No finding matches these filters." }
        p.scripted-only #paging hidden {
            button #more type="button" { "Show more" } " " button #all type="button" { "Show all" }
        }
    }
}

fn filters(views: &[View], entries: &[LinkedFinding]) -> Markup {
    let mut severities = BTreeMap::<Reverse<Severity>, usize>::new();
    let mut rules = BTreeMap::<&str, usize>::new();
    for entry in entries {
        *severities.entry(Reverse(entry.finding.severity)).or_default() += 1;
        *rules.entry(entry.finding.rule.id()).or_default() += 1;
    }
    let targets: Vec<_> = views.iter().filter(|view| !view.target.findings.is_empty()).collect();
    html! {
        form.card.scripted-only #filters role="search" aria-label="Filters" autocomplete="off" {
            fieldset {
                legend { "Severity" }
                @for (Reverse(severity), count) in &severities {
                    label.toggle {
                        input type="checkbox" name="severity" value=(severity) checked;
                        (severity) " " span.muted { (count) }
                    }
                }
            }
            div.field {
                label for="rule" { "Rule" }
                select #rule {
                    option value="" { "All rules" }
                    @for (rule, count) in &rules { option value=(rule) { (rule) " (" (count) ")" } }
                }
            }
            div.field hidden[targets.len() < 2] {
                label for="target" { "Target" }
                select #target {
                    option value="" { "All targets" }
                    @for view in &targets {
                        @let name = format!("{} {}", view.target.audit.name(), view.path());
                        option value=(name) data-number=(view.number) { (name) }
                    }
                }
            }
            div.field {
                label for="path" { "Path" }
                input #path type="search" placeholder="Part of a path, or path:line" spellcheck="false";
            }
            button #clear type="button" { "Clear" }
        }
        div.status.scripted-only {
            p #status role="status" {}
            p.keys { kbd { "/" } " path " kbd { "j" } " next " kbd { "k" } " previous" }
        }
    }
}

fn finding(report: &Report, entry: LinkedFinding, is_hidden: bool) -> Markup {
    let finding = entry.finding;
    html! {
        article.card.finding id=(entry.id()) tabindex="-1" data-severity=(finding.severity)
            data-rule=(finding.rule.id()) data-target=(entry.target)
            data-path=(report.display_path(finding.location.path())) hidden[is_hidden]
        {
            p.labels {
                b.sign.(finding.severity) { (finding.severity) } " " span.rule { (finding.rule.id()) }
                @if finding.fix.is_some() { " " span.tag { "fixable" } }
                " " a.link href={ "#" (entry.id()) } { "Link" }
            }
            h3 { (prose(&finding.message)) }
            (source(report, &finding.location, None))
            (related(report, finding))
            p.advice { b { "Help" } " " span { (prose(&finding.help)) } }
            @if let Some(fix) = finding.fix() {
                p.advice { b { "Fix" } " " span { (prose(fix.title())) " (" code { "docvitals fix" } ")" } }
            }
        }
    }
}

fn related(report: &Report, finding: &Finding) -> Markup {
    let total = finding.related.len();
    html! {
        @for (location, message) in finding.related().take(RELATED_OPEN) { (source(report, location, Some(message))) }
        @if total > RELATED_OPEN {
            details {
                summary { (words::count(total - RELATED_OPEN, "more place")) }
                @for (location, message) in finding.related().take(RELATED_AT_MOST).skip(RELATED_OPEN) {
                    (source(report, location, Some(message)))
                }
                @if total > RELATED_AT_MOST {
                    p.muted { "And " (total - RELATED_AT_MOST) " more, which " code { "--format json" } " lists." }
                }
            }
        }
    }
}

/// A place with its text. A related place has a message, and no lines around it.
fn source(report: &Report, location: &Location, message: Option<&str>) -> Markup {
    html! {
        div.source {
            p {
                span.place { (text::place(report, location)) }
                @if let Some(message) = message { " " span { (prose(message)) } }
            }
            @if let Some((source, span)) = location.text() { (snippet::render(source, span, message.is_none())) }
        }
    }
}
