//! Each target's verdict, with its checks and all that the verdict does not cover.

use maud::{Markup, html};

use super::markup::{bounded, prose};
use super::parts::{self, View};
use crate::output::text;
use crate::{Check, Error, Outcome, Report, Target, Verdict, words};

/// If more targets than this have nothing to report, they are folded away.
const QUIET_LISTED_UP_TO: usize = 4;
/// The counts that say how big a target is, each with its noun.
const SIZES: &[(&str, &str)] = &[
    ("phases", "phase"),
    ("features", "feature"),
    ("requirements", "requirement"),
    ("tasks", "task"),
    ("forks", "fork"),
    ("risks", "risk"),
    ("criteria", "criterion"),
    ("notes", "note"),
    ("links", "link"),
];

pub(super) fn render(report: &Report, views: &[View]) -> Markup {
    let views = parts::worst_first(views);
    let is_quiet = |view: &View| view.target.is_complete() && view.target.findings.is_empty();
    let quiet = views.iter().rev().take_while(|view| is_quiet(view)).count();
    let (listed, folded) = views.split_at(if quiet > QUIET_LISTED_UP_TO { views.len() - quiet } else { views.len() });
    html! {
        @if let Some(failure) = report.error() { div.card.target { (error(failure)) } }
        @if !views.is_empty() {
            div.card {
                @for view in listed { (target(*view)) }
                @if !folded.is_empty() {
                    details.rest {
                        summary { span.sign.passed { (words::count(folded.len(), "target")) " with nothing to report" } }
                        @for view in folded { (target(*view)) }
                    }
                }
            }
        } @else if report.error().is_none() {
            p.card.empty { "No target was found, so nothing was checked." }
        }
        (notes(&report.notices))
    }
}

fn target(view: View) -> Markup {
    let target = view.target;
    html! {
        article.target {
            div.identity { h3 { (bounded(&view.title())) } p.muted { (description(target)) } }
            div.result {
                p.verdict.sign.(verdict_tone(target)) { (target.qualified_verdict()) }
                p.tally { (parts::tally(&view.entries().collect::<Vec<_>>(), "")) }
            }
            @if !target.checks.is_empty() {
                ul.checks aria-label="Checks" { @for own in &target.checks { (check(own)) } }
            }
            @if let Some(failure) = target.error() { (error(failure)) }
            (notes(&text::caveats(target)))
        }
    }
}

fn verdict_tone(target: &Target) -> &'static str {
    match target.verdict {
        Verdict::Error => "failed",
        Verdict::Healthy | Verdict::Ready => parts::tone(None, target),
        _ => parts::tone(target.worst(), target),
    }
}

fn description(target: &Target) -> String {
    let audit = target.audit.name();
    let kind = target.dialect().map_or_else(|| audit.into(), |dialect| format!("{audit} ({dialect})"));
    // After a gap, a zero may only mean that nothing was read.
    let is_known = |count: &usize| *count > 0 || target.is_complete();
    let sizes = SIZES.iter().filter_map(|(key, noun)| Some(words::count(target.count(key).filter(is_known)?, noun)));
    std::iter::once(kind).chain(sizes).collect::<Vec<_>>().join(" · ")
}

fn check(check: &Check) -> Markup {
    html! {
        li.chip.sign.(check.outcome.name()) {
            (check.name) " "
            @match check.outcome {
                Outcome::Passed => span.unseen { "passed" },
                Outcome::Skipped => em { "not run" },
                Outcome::Failed if check.reason.is_some() => em { "failed, incomplete" },
                outcome => em { (outcome.name()) },
            }
        }
    }
}

fn error(error: &Error) -> Markup {
    html! { div.error { p { strong { (prose(error.message())) } } p { (prose(error.hint())) } } }
}

fn notes(lines: &[String]) -> Markup {
    html! { @if !lines.is_empty() { ul.notes { @for line in lines { li { (prose(line)) } } } } }
}
