//! Each target's verdict, with its checks and all that the verdict does not cover.

use super::markup::{Markup, html, prose};
use super::parts::{self, View};
use crate::output::text;
use crate::{Check, Error, Outcome, Report, Target, Verdict, words};

/// The counts that say how big a target is, each with its noun.
const SIZES: [(&str, &str); 7] = [
    ("phases", "phase"),
    ("requirements", "requirement"),
    ("forks", "fork"),
    ("risks", "risk"),
    ("criteria", "criterion"),
    ("notes", "note"),
    ("links", "link"),
];

pub(super) fn render(report: &Report, views: &[View]) -> Markup {
    let failure = report.error().map(|it| html!("<div class='card target'>{}</div>\n", error(it)));
    let targets = if views.is_empty() {
        failure.is_none().then(|| html!("<p class='card empty'>No target was found, so nothing was checked.</p>\n"))
    } else {
        Some(html!("<div class='card'>\n{}</div>\n", views.iter().copied().map(target).collect::<Markup>()))
    };
    html!("{}{}{}", failure, targets, notes(&report.notices))
}

fn target(view: View) -> Markup {
    let target = view.target;
    let checks: Markup = target.checks.iter().map(check).collect();
    html!(
        "<article class='target'><div class='identity'><h3>{}</h3><p class='muted'>{}</p></div>\
         <div class='result'><p class='verdict sign {}'>{}</p><p class='tally'>{}</p></div>{}{}{}</article>\n",
        view.path(),
        description(target),
        verdict_tone(target),
        target.qualified_verdict(),
        parts::tally(&view.entries().collect::<Vec<_>>(), ""),
        (!checks.is_empty()).then(|| html!("<ul class='checks' aria-label='Checks'>{}</ul>", checks)),
        target.error().map(error),
        notes(&text::caveats(target)),
    )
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
    let sizes = SIZES.iter().filter_map(|(key, noun)| Some(words::count(target.count(key)?, noun)));
    std::iter::once(kind).chain(sizes).collect::<Vec<_>>().join(" · ")
}

fn check(check: &Check) -> Markup {
    let outcome = match check.outcome {
        Outcome::Passed => html!("<span class='unseen'>passed</span>"),
        Outcome::Skipped => html!("<em>not run</em>"),
        Outcome::Failed if check.reason.is_some() => html!("<em>failed, incomplete</em>"),
        outcome => html!("<em>{}</em>", outcome.name()),
    };
    html!("<li class='chip sign {}'>{} {}</li>", check.outcome.name(), check.name, outcome)
}

fn error(error: &Error) -> Markup {
    html!("<div class='error'><p><strong>{}</strong></p><p>{}</p></div>", prose(error.message()), prose(error.hint()))
}

fn notes(lines: &[String]) -> Option<Markup> {
    let items: Markup = lines.iter().map(|line| html!("<li>{}</li>", prose(line))).collect();
    (!items.is_empty()).then(|| html!("<ul class='notes'>{}</ul>", items))
}
