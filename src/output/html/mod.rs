//! The `html` format: one page that loads nothing. It is whole without its script, which only filters and pages.

mod findings;
mod graph;
mod markup;
mod parts;
mod pictures;
mod plan;
mod roadmap;
mod snippet;
mod vault;
mod verdicts;

use base64::prelude::{BASE64_STANDARD, Engine};
use markup::{Markup, html};
use parts::View;
use sha2::{Digest, Sha256};

use crate::workspace::paths;
use crate::{Report, Target, words};

const STYLE: &str = concat!(include_str!("page.css"), include_str!("findings.css"), include_str!("pictures.css"));
const SCRIPT: &str = include_str!("page.js");

pub(super) fn render(report: &Report) -> String {
    let views: Vec<_> =
        report.targets.iter().enumerate().map(|(number, target)| View { report, target, number }).collect();
    let sections = [
        ("verdicts", "Verdicts", verdicts::render(report, &views)),
        ("pictures", "At a glance", pictures::render(&views)),
        ("findings", "Findings", findings::render(&views)),
    ];
    let sections = || sections.iter().filter(|(.., content)| !content.is_empty());
    let links = sections().map(|(id, name, _)| html!("<a href='#{}'>{}</a>", id, name));
    let main =
        sections().map(|(id, name, content)| html!("<section id='{}'><h2>{}</h2>\n{}</section>\n", id, name, content));
    let title = title(report);
    let page = html!(
        "<!doctype html>\n<html lang='en'>\n{}<body>\n\
         <header class='masthead'><div><p class='brand'>docvitals</p><h1>{}</h1><p class='muted'>{}</p></div>\
         <nav aria-label='Sections'>{}</nav></header>\n\
         <main>\n{}</main>\n\
         <footer>Made by docvitals {}. <code>docvitals explain RULE</code> gives the reason for a rule.</footer>\n\
         </body>\n</html>\n",
        head(&title),
        title,
        summary(report),
        links.collect::<Markup>(),
        main.collect::<Markup>(),
        env!("CARGO_PKG_VERSION"),
    );
    page.into_string()
}

fn head(title: &str) -> Markup {
    let hash = |text| BASE64_STANDARD.encode(Sha256::digest(text));
    html!(
        "<head>\n<meta charset='utf-8'>\n\
         <meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; style-src 'sha256-{}'; \
         script-src 'sha256-{}'; img-src data:; base-uri 'none'; form-action 'none'\">\n\
         <meta name='viewport' content='width=device-width, initial-scale=1'>\n\
         <title>{} · docvitals</title>\n<link rel='icon' href='data:,'>\n\
         <style>{}</style>\n<script>{}</script>\n</head>\n",
        hash(STYLE),
        hash(SCRIPT),
        title,
        Markup::trusted(STYLE),
        Markup::trusted(SCRIPT),
    )
}

/// The working directory's name, if the run was about what is in it.
fn title(report: &Report) -> String {
    let name = paths::name(&report.cwd);
    let fits = !name.is_empty() && report.targets.iter().any(|target| target.path.starts_with(&report.cwd));
    if fits { name.into_owned() } else { "Report".into() }
}

fn summary(report: &Report) -> String {
    let targets = |test: fn(&Target) -> bool| report.targets.iter().filter(|target| test(target)).count();
    let gaps = [
        (targets(|target| target.error.is_some()), "could not be checked"),
        (targets(|target| target.error.is_none() && !target.is_complete()), "not checked in full"),
    ];
    let gaps =
        gaps.into_iter().filter(|(n, _)| *n > 0).map(|(n, state)| format!("{} {state}", words::count(n, "target")));
    let totals = [words::count(report.targets.len(), "target"), words::count(report.findings().count(), "finding")];
    totals.into_iter().chain(gaps).collect::<Vec<_>>().join(" · ")
}
