//! One picture for each target that has something to draw.

use maud::{Markup, html};

use super::parts::{self, View};
use super::{docs, plan, roadmap, spec, vault};
use crate::audit::Overview;
use crate::words;

/// Of each audit. The rest start folded, so that the findings stay within reach in a large run.
const OPEN_AT_MOST: usize = 2;
/// Of each audit. The rest share one fold.
const LISTED_AT_MOST: usize = 6;

pub(super) fn render(views: &[View]) -> Markup {
    html! { @for views in views.chunk_by(|a, b| a.target.audit == b.target.audit) { (of_one_audit(views)) } }
}

fn of_one_audit(views: &[View]) -> Markup {
    let mut figures = Vec::new();
    for view in parts::worst_first(views) {
        if let Some((heading, picture)) = picture(view) {
            figures.push(figure(view, heading, &picture, figures.len() < OPEN_AT_MOST));
        }
    }
    let (listed, folded) = figures.split_at(figures.len().min(LISTED_AT_MOST));
    let name = format!("more {} picture", views[0].target.audit.name());
    html! {
        @for figure in listed { (figure) }
        @if !folded.is_empty() {
            details.more { summary { (words::count(folded.len(), &name)) } @for figure in folded { (figure) } }
        }
    }
}

fn picture(view: View) -> Option<(&'static str, Markup)> {
    Some(match view.target.overview.as_ref()? {
        Overview::Roadmap(overview) => ("Phases and requirements", roadmap::render(view, overview)?),
        Overview::Plan(overview) => ("Order of phases", plan::render(view, overview)?),
        Overview::Vault(overview) => ("Features by health", vault::render(view, overview)?),
        Overview::Spec(overview) => ("Tasks and requirements", spec::render(view, overview)?),
        Overview::Docs(overview) => ("Docs by health", docs::render(view, overview)?),
    })
}

fn figure(view: View, heading: &str, picture: &Markup, is_open: bool) -> Markup {
    let (has_gaps, has_hidden) =
        (!view.target.is_complete(), view.target.suppressed + view.target.baselined + view.target.preexisting > 0);
    html! {
        details.card.picture open[is_open] {
            summary { h3 { (heading) } " " span.muted.name { (view.title()) } }
            (picture)
            @if has_gaps || has_hidden {
                ul.notes {
                    li {
                        @if has_gaps { "Not every check ran in full. " }
                        @if has_hidden { "Some findings are hidden. " }
                        "What has no mark here may still have a fault."
                    }
                }
            }
        }
    }
}
