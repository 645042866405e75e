//! One picture for each target that has something to draw.

use maud::{Markup, html};

use super::parts::View;
use super::{docs, plan, roadmap, spec, vault};
use crate::audit::Overview;

/// Of each audit. The rest start folded, so that the findings stay within reach in a large run.
const OPEN_AT_MOST: usize = 2;

pub(super) fn render(views: &[View]) -> Markup {
    let audits = views.chunk_by(|a, b| a.target.audit == b.target.audit);
    let figures = audits.flat_map(|views| {
        let drawn = views.iter().filter_map(|view| Some((*view, picture(*view)?)));
        drawn.enumerate().map(|(at, (view, (heading, picture)))| figure(view, heading, &picture, at < OPEN_AT_MOST))
    });
    html! { @for figure in figures { (figure) } }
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
            summary { h3 { (heading) } " " span.muted { (view.path()) } }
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
