//! The `html` format: one page that loads nothing. It is whole without its script, which filters, pages and follows links.

mod docs;
mod findings;
mod graph;
mod links;
mod markup;
mod parts;
mod pictures;
mod plan;
mod roadmap;
mod snippet;
mod spec;
mod vault;
mod verdicts;

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use parts::View;
use sha2::{Digest, Sha256};

use super::text;
use crate::tree::paths;
use crate::{Report, Target, words};

const STYLE: &str = concat!(include_str!("page.css"), include_str!("findings.css"), include_str!("pictures.css"));
const SCRIPT: &str = include_str!("page.js");

pub(super) fn render(report: &Report) -> String {
    let ids = links::finding_ids(report);
    let view = |(number, target)| View { report, target, number, ids: &ids[number] };
    let views: Vec<_> = report.targets.iter().enumerate().map(view).collect();
    let sections = [
        ("verdicts", "Verdicts", verdicts::render(report, &views)),
        ("pictures", "At a glance", pictures::render(&views)),
        ("findings", "Findings", findings::render(&views)),
    ];
    let sections = || sections.iter().filter(|(.., content)| !content.0.is_empty());
    let title = text::safe(&title(report)).into_owned();
    let body = html! {
        p #notice role="alert" hidden {}
        header.masthead {
            div { p.brand { "docvitals" } h1 { (title) } p.muted { (summary(report)) } }
            nav aria-label="Sections" { @for (id, name, _) in sections() { a href={ "#" (id) } { (name) } } }
        }
        main { @for (id, name, content) in sections() { section id=(id) { h2 { (name) } (content) } } }
        footer {
            "Made by docvitals " (env!("CARGO_PKG_VERSION")) ". "
            code { "docvitals explain RULE" } " gives the reason for a rule."
        }
    };
    // The templates write no control character, so any that the body holds is from a user's text.
    let page = html! { (DOCTYPE) html lang="en" { (head(&title)) body { (PreEscaped(text::safe(&body.0))) } } };
    page.into_string() + "\n"
}

fn head(title: &str) -> Markup {
    let hash = |text| BASE64_STANDARD.encode(Sha256::digest(text));
    let policy = format!(
        "default-src 'none'; style-src 'sha256-{}'; script-src 'sha256-{}'; img-src data:; base-uri 'none'; \
         form-action 'none'",
        hash(STYLE),
        hash(SCRIPT),
    );
    html! {
        head {
            meta charset="utf-8";
            meta http-equiv="Content-Security-Policy" content=(policy);
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { (title) " · docvitals" }
            link rel="icon" href="data:,";
            style { (PreEscaped(STYLE)) }
            script { (PreEscaped(SCRIPT)) }
        }
    }
}

/// The working directory's name, if the run was about what is in it.
fn title(report: &Report) -> String {
    let name = paths::name(&report.tree.cwd);
    let fits = !name.is_empty() && report.targets.iter().any(|target| target.path.starts_with(&report.tree.cwd));
    if fits { name.into_owned() } else { "Report".into() }
}

fn summary(report: &Report) -> String {
    let targets = |test: fn(&Target) -> bool| report.targets.iter().filter(|target| test(target)).count();
    let states = [
        (targets(|target| target.error.is_none() && !parts::is_healthy(target)), "unhealthy"),
        (targets(|target| target.error.is_some()), "could not be checked"),
        (targets(|target| target.error.is_none() && !target.is_complete()), "not checked in full"),
    ];
    let total = |count: fn(&Target) -> usize| report.targets.iter().map(count).sum::<usize>();
    let hidden = [
        (total(|target| target.baselined), "in the baseline"),
        (total(|target| target.preexisting), "from before this change"),
        (total(|target| target.suppressed), "suppressed"),
    ];
    let with_details = |whole: String, details: &[(usize, &str)]| {
        let details: Vec<_> = details.iter().filter(|(n, _)| *n > 0).map(|(n, state)| format!("{n} {state}")).collect();
        if details.is_empty() { whole } else { format!("{whole}: {}", details.join(", ")) }
    };
    let shown = report.findings().count();
    let findings = match hidden.iter().map(|(count, _)| count).sum() {
        0 => words::count(shown, "finding"),
        count => with_details(format!("{} shown and {count} hidden", words::count(shown, "finding")), &hidden),
    };
    format!("{} · {findings}", with_details(words::count(report.targets.len(), "target"), &states))
}
