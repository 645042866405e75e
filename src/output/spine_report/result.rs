//! The `spine_health_result` block, which Spine's other skills read. Every string in it is quoted.

use super::{count, faults, status};
use crate::audit::vault::catalogue::{COVERAGE_GAP, MISSING_FILE, STALE_DOC};
use crate::output::text::{SHOWN_FOR_EACH_RULE, yaml};
use crate::tree::paths;
use crate::{Check, Finding, Outcome, Severity, Target, words};

/// A check's `count` is whole, and its `issues` are the worst few.
const ISSUES_SHOWN: usize = 10;

pub(super) fn render(target: &Target) -> String {
    let checks = target.checks.iter().map(|it| check(target, it));
    format!(
        "spine_health_result:\n  status: {}\n  summary: {}\n  checks:{}\n  next_actions:{}\n  recovery_hint: {}\n",
        target.verdict.name(),
        yaml(&target.error().map_or_else(|| summary(target), |error| error.message().into())),
        list(checks.collect()),
        list(next_actions(target)),
        target.error().map_or("null".into(), |error| yaml(error.hint())),
    )
}

fn list(items: Vec<String>) -> String {
    if items.is_empty() { " []".into() } else { items.iter().map(|item| format!("\n    - {{ {item} }}")).collect() }
}

/// "4 of 6 checks complete — 1 warning (tags); not run: coverage, staleness"
fn summary(target: &Target) -> String {
    let names =
        |test: fn(&Check) -> bool| target.checks.iter().filter(|it| test(it)).map(Check::name).collect::<Vec<_>>();
    let (complete, all) = (names(|check| check.reason.is_none()).len(), target.checks.len());
    let mut summary =
        format!("{}{all} checks complete — ", if complete < all { format!("{complete} of ") } else { String::new() });
    summary += &match &names(|check| check.outcome == Outcome::Failed)[..] {
        [] => "no warnings".into(),
        failed => format!("{} ({})", words::count(failed.len(), "warning"), failed.join(", ")),
    };
    let skipped = names(|check| check.outcome == Outcome::Skipped);
    let partial = names(|check| check.outcome != Outcome::Skipped && check.reason.is_some());
    for (state, names) in [("not run", skipped), ("incomplete", partial)].iter().filter(|(_, it)| !it.is_empty()) {
        summary += &format!("; {state}: {}", names.join(", "));
    }
    let others = [(faults(target, "").count(), "unreadable file"), (notes(target), "informational note")];
    others
        .iter()
        .filter(|(count, _)| *count > 0)
        .fold(summary, |it, (count, noun)| format!("{it}; {}", words::count(*count, noun)))
}

fn notes(target: &Target) -> usize {
    target.findings.iter().filter(|finding| finding.severity == Severity::Info).count()
}

fn check(target: &Target, check: &Check) -> String {
    let issue = |finding: &Finding| {
        let path = finding.location.path();
        let place = finding.location.range().map(|(start, _)| format!("{}:{}: ", paths::name(path), start.line));
        yaml(&format!("{}{}", place.unwrap_or_default(), finding.message))
    };
    let issues: Vec<_> = faults(target, check.name).take(ISSUES_SHOWN).map(issue).collect();
    let reason = check.reason().map(|reason| format!(", reason: {}", yaml(reason))).unwrap_or_default();
    let (name, status, count) = (yaml(check.name), yaml(status(check)), count(target, check));
    format!("name: {name}, status: {status}, count: {count}, issues: [{}]{reason}", issues.join(", "))
}

fn next_actions(target: &Target) -> Vec<String> {
    let action = |name: &str, key: &str, value: &str| format!("action: {}, {key}: {}", yaml(name), yaml(value));
    let counted = |name: &str, count: usize, noun: &str, rest: &str| {
        (count > 0).then(|| action(name, "reason", &format!("{} {rest}", words::count(count, noun))))
    };
    let count = |test: fn(&Finding) -> bool| target.findings.iter().filter(|finding| test(finding)).count();
    let stale = target.findings.iter().filter(|finding| [&STALE_DOC, &MISSING_FILE].contains(&finding.rule));
    let mut stale: Vec<_> = stale.map(|finding| finding.location.path()).collect();
    stale.dedup();
    let by_hand = |check| faults(target, check).filter(|finding| finding.fix.is_none()).count();
    let others = [
        ("review duplicates", "duplicates"),
        ("review links", "spine_integrity"),
        ("review frontmatter", "tags"),
        ("update memory", "memory_sync"),
    ];
    let stale =
        stale.into_iter().take(SHOWN_FOR_EACH_RULE).map(|path| action("review stale", "file", &paths::name(path)));
    counted("/spine-capture", count(|finding| finding.rule == &COVERAGE_GAP), "coverage gap", "to document")
        .into_iter()
        .chain(stale)
        .chain(counted("docvitals fix", count(|finding| finding.fix.is_some()), "finding", "with a fix"))
        .chain(
            others
                .into_iter()
                .filter_map(|(name, check)| counted(name, by_hand(check), "finding", "to settle by hand")),
        )
        .collect()
}
