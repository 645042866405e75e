//! A vault's features as tiles, worst first within each repository, with their stale docs.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use maud::{Markup, html};

use super::parts::{self, LinkedFinding, View};
use crate::audit::vault::catalogue::STALE_DOC;
use crate::audit::vault::{FeatureView, Overview};
use crate::tree::paths;
use crate::words;

const STALE_SHOWN: usize = 5;
const SQUARES_AT_MOST: usize = 60;

pub(super) fn render(view: View, overview: &Overview) -> Option<Markup> {
    if overview.features.is_empty() {
        return None;
    }
    let mut by_folder: BTreeMap<&Path, Vec<LinkedFinding>> =
        overview.features.iter().map(|feature| (feature.folder.as_path(), Vec::new())).collect();
    let mut elsewhere = 0;
    for entry in view.entries() {
        let folder = entry.finding.location.path().ancestors().find(|folder| by_folder.contains_key(folder));
        match folder.and_then(|folder| by_folder.get_mut(folder)) {
            Some(entries) => entries.push(entry),
            None => elsewhere += 1,
        }
    }
    let mut features: Vec<_> = overview.features.iter().map(|it| (it, &by_folder[it.folder.as_path()])).collect();
    features.sort_by_key(|(it, entries)| {
        (&it.repo, Reverse((entries.first().map(|it| it.finding.severity), entries.len())))
    });
    Some(html! {
        @for in_repo in features.chunk_by(|a, b| a.0.repo == b.0.repo) {
            h4 { (in_repo[0].0.repo) }
            ul.features { @for (feature, entries) in in_repo { (tile(view, feature, entries)) } }
        }
        p.legend {
            span { i.note {} " note" } " " span { i.note.stale {} " stale doc" }
            @if elsewhere > 0 { " " span { (words::count(elsewhere, "finding")) " outside these features" } }
        }
    })
}

fn tile(view: View, feature: &FeatureView, entries: &[LinkedFinding]) -> Markup {
    let tone = parts::tone(entries.first().map(|entry| entry.finding.severity), view.target);
    let path_filter = format!("/{}/", view.report.display_path(&feature.folder).trim_start_matches('/'));
    let stale: Vec<_> = entries.iter().filter(|entry| *entry.finding.rule == STALE_DOC).collect();
    html! {
        li.feature.(tone) {
            p.name { b { (feature.name) } " " span.muted { (words::count(feature.notes, "note")) } }
            p.squares aria-hidden="true" {
                @for index in 0..feature.notes.min(SQUARES_AT_MOST) { i.note.stale[index < stale.len()] {} }
            }
            p.tally {
                @if entries.is_empty() { span.sign.(tone) { "no findings" } } @else { (parts::tally(entries, &path_filter)) }
            }
            @if !stale.is_empty() { (stale_docs(&stale)) }
        }
    }
}

fn stale_docs(stale: &[&LinkedFinding]) -> Markup {
    html! {
        div.stale-docs {
            p.muted { (words::count(stale.len(), "stale doc")) }
            ul {
                @for entry in stale.iter().take(STALE_SHOWN) {
                    li { a href={ "#" (entry.id()) } { (paths::name(entry.finding.location.path())) } }
                }
                @if stale.len() > STALE_SHOWN { li.muted { "and " (stale.len() - STALE_SHOWN) " more" } }
            }
        }
    }
}
