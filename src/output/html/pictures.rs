//! One picture for each target that has something to draw.

use super::markup::{Markup, html};
use super::parts::View;
use super::{plan, roadmap, vault};
use crate::audit::Overview;

/// Of each audit. The rest start folded, so that the findings stay within reach in a large run.
const OPEN_AT_MOST: usize = 2;

pub(super) fn render(views: &[View]) -> Markup {
    let audits = views.chunk_by(|a, b| a.target.audit == b.target.audit);
    let figures = audits.flat_map(|views| {
        let drawn = views.iter().filter_map(|view| Some((*view, picture(*view)?)));
        drawn.enumerate().map(|(at, (view, (heading, picture)))| figure(view, heading, &picture, at < OPEN_AT_MOST))
    });
    figures.collect()
}

fn picture(view: View) -> Option<(&'static str, Markup)> {
    Some(match view.target.overview.as_ref()? {
        Overview::Roadmap(overview) => ("Phases and requirements", roadmap::render(view, overview)?),
        Overview::Plan(overview) => ("Order of phases", plan::render(view, overview)?),
        Overview::Vault(overview) => ("Features by health", vault::render(view, overview)?),
    })
}

fn figure(view: View, heading: &str, picture: &Markup, is_open: bool) -> Markup {
    let gaps = (!view.target.is_complete()).then_some("Not every check ran in full.");
    let hidden = (view.target.suppressed + view.target.baselined > 0).then_some("Some findings are hidden.");
    let warning = (gaps.is_some() || hidden.is_some()).then(|| {
        html!("<ul class='notes'><li>{} {} What has no mark here may still have a fault.</li></ul>", gaps, hidden)
    });
    html!(
        "<details class='card picture'{}><summary><h3>{}</h3> <span class='muted'>{}</span></summary>\n{}{}</details>\n",
        is_open.then_some(" open"),
        heading,
        view.path(),
        picture,
        warning,
    )
}
