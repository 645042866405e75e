//! A repository's docs as tiles, worst first, and the commits that made them stale.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use maud::{Markup, html};

use super::parts::{self, LinkedFinding, View};
use crate::audit::docs::Overview;
use crate::output::docs_report::{self, Event};
use crate::words;

const TILES_AT_MOST: usize = 24;
const SQUARES_AT_MOST: usize = 60;
const EVENTS_AT_MOST: usize = 12;
const LINKS_FOR_EACH_EVENT: usize = 6;

pub(super) fn render(view: View, overview: &Overview) -> Option<Markup> {
    if overview.documents.is_empty() {
        return None;
    }
    let entries: Vec<_> = view.entries().collect();
    let mut by_document = BTreeMap::<&Path, Vec<LinkedFinding>>::new();
    for entry in &entries {
        by_document.entry(entry.finding.location.path()).or_default().push(*entry);
    }
    let entries_of = |path: &Path| by_document.get(path).map_or(&[][..], Vec::as_slice);
    let mut documents: Vec<_> = overview.documents.iter().collect();
    documents.sort_by_key(|(path, references)| Reverse((entries_of(path).len(), *references)));
    let events = docs_report::events(view.target);
    Some(html! {
        @if !events.is_empty() {
            h4 { "Changes that made docs stale" }
            ul.features { @for event in events.iter().take(EVENTS_AT_MOST) { (event_tile(event, &entries)) } }
            @if events.len() > EVENTS_AT_MOST {
                p.legend { (words::count(events.len() - EVENTS_AT_MOST, "older change")) " not drawn" }
            }
            h4 { "Each document" }
        }
        ul.features {
            @for (path, references) in documents.iter().take(TILES_AT_MOST) { (tile(view, path, *references, entries_of(path))) }
        }
        p.legend {
            span { i.note {} " reference" } " " span { i.note.stale {} " stale reference" }
            @if documents.len() > TILES_AT_MOST {
                " " span { (words::count(documents.len() - TILES_AT_MOST, "more document")) " not drawn" }
            }
        }
    })
}

fn tile(view: View, path: &Path, references: usize, entries: &[LinkedFinding]) -> Markup {
    let tone = parts::tone(entries.first().map(|entry| entry.finding.severity), view.target);
    let shown = view.report.display_path(path);
    // In a long document one square stands for several references, and any stale one still shows.
    let squares = references.min(SQUARES_AT_MOST);
    let stale_squares = (entries.len() * squares).div_ceil(references.max(1));
    html! {
        li.feature.(tone) {
            p.name { b { (shown) } " " span.muted { (words::count(references, "reference")) } }
            p.squares aria-hidden="true" { @for index in 0..squares { i.note.stale[index < stale_squares] {} } }
            p.tally {
                @if entries.is_empty() { span.sign.(tone) { "no findings" } } @else { (parts::tally(entries, &shown)) }
            }
        }
    }
}

fn event_tile(event: &Event<'_>, entries: &[LinkedFinding]) -> Markup {
    let documents: BTreeSet<_> = event.findings.iter().map(|finding| finding.location.path()).collect();
    let shown = event.findings.iter().take(LINKS_FOR_EACH_EVENT);
    let links = shown.filter_map(|finding| entries.iter().find(|entry| std::ptr::eq(entry.finding, *finding)));
    html! {
        li.feature {
            p.name { b { (event.title()) } }
            div.stale-docs {
                p.muted { (words::count(event.findings.len(), "finding")) " in " (words::count(documents.len(), "document")) }
                ul {
                    @for entry in links { li { a href={ "#" (entry.id()) } { (entry.finding.subject) } } }
                    @if event.findings.len() > LINKS_FOR_EACH_EVENT {
                        li.muted { "and " (event.findings.len() - LINKS_FOR_EACH_EVENT) " more" }
                    }
                }
            }
        }
    }
}
