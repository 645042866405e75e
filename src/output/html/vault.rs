//! A vault's features as tiles, worst first within each repository, with their stale docs.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use super::markup::{Markup, html};
use super::parts::{self, Entry, View};
use crate::audit::vault::{FeatureView, Overview};
use crate::words;
use crate::workspace::paths;

const STALE_SHOWN: usize = 5;
const SQUARES_AT_MOST: usize = 60;

pub(super) fn render(view: View, overview: &Overview) -> Option<Markup> {
    if overview.features.is_empty() {
        return None;
    }
    let mut by_folder: BTreeMap<&Path, Vec<Entry>> =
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
    let repos = features.chunk_by(|a, b| a.0.repo == b.0.repo).map(|features| {
        let tiles: Markup = features.iter().map(|(feature, entries)| tile(view, feature, entries)).collect();
        html!("<h4>{}</h4><ul class='features'>\n{}</ul>", features[0].0.repo, tiles)
    });
    Some(html!(
        "{}<p class='legend'><span><i class='note'></i> note</span> <span><i class='note stale'></i> stale doc</span>{}</p>",
        repos.collect::<Markup>(),
        (elsewhere > 0).then(|| html!(" <span>{} outside these features</span>", words::count(elsewhere, "finding"))),
    ))
}

fn tile(view: View, feature: &FeatureView, entries: &[Entry]) -> Markup {
    let tone = parts::tone(entries.first().map(|entry| entry.finding.severity), view.target);
    let tally = if entries.is_empty() {
        html!("<span class='sign {}'>no findings</span>", tone)
    } else {
        parts::tally(entries, &format!("/{}/", view.report.display_path(&feature.folder).trim_start_matches('/')))
    };
    let stale: Vec<_> = entries.iter().filter(|entry| entry.finding.rule.id() == "vault/stale-doc").collect();
    let square = |at| html!("<i class='note{}'></i>", (at < stale.len()).then_some(" stale"));
    html!(
        "<li class='feature {}'><p class='name'><b>{}</b> <span class='muted'>{}</span></p>\
         <p class='squares' aria-hidden='true'>{}</p><p class='tally'>{}</p>{}</li>\n",
        tone,
        feature.name,
        words::count(feature.notes, "note"),
        (0..feature.notes.min(SQUARES_AT_MOST)).map(square).collect::<Markup>(),
        tally,
        (!stale.is_empty()).then(|| stale_docs(&stale)),
    )
}

fn stale_docs(stale: &[&Entry]) -> Markup {
    let item = |entry: &&Entry| {
        html!("<li><a href='#{}'>{}</a></li>", entry.id(), paths::name(entry.finding.location.path()).into_owned())
    };
    let rest = stale.len().saturating_sub(STALE_SHOWN);
    html!(
        "<div class='stale-docs'><p class='muted'>{}</p><ul>{}{}</ul></div>",
        words::count(stale.len(), "stale doc"),
        stale.iter().take(STALE_SHOWN).map(item).collect::<Markup>(),
        (rest > 0).then(|| html!("<li class='muted'>and {} more</li>", rest)),
    )
}
