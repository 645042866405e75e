//! The `sarif` format: SARIF 2.1.0, within the limits of GitHub's code scanning.

mod syntax;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use syntax::{ROOT_ID, artifact, link, physical_location, plain, region};

use super::github::places::{self, Places};
use super::{json, text};
use crate::{Error, Finding, Fix, Report, Rule, Severity, Target, words};

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
/// Code scanning rejects a run with more.
const RESULTS_AT_MOST: usize = 25_000;
const RELATED_AT_MOST: usize = 100;
const DESCRIPTION_AT_MOST: usize = 1000;

pub(super) fn render(report: &Report) -> String {
    json::document(&log(report, RESULTS_AT_MOST))
}

fn log(report: &Report, most_results: usize) -> Value {
    let mut places = Places::new(report);
    let findings = places::worst_first(report);
    let mut occurrences = FxHashMap::<&str, usize>::default();
    let mut results = Vec::new();
    for (target, finding) in findings.iter().take(most_results) {
        let occurrence = occurrences.entry(finding.fingerprint()).or_default();
        *occurrence += 1;
        results.push(result(target, finding, *occurrence, &mut places));
    }
    let notifications = notifications(report, findings.len() - results.len(), &mut places);
    // After an unsuccessful run, code scanning keeps its alerts open and does not take them as fixed.
    let invocation =
        json!({"executionSuccessful": report.exit_status != 2, "toolExecutionNotifications": notifications});
    let rules: Vec<_> = Rule::all().map(rule).collect();
    let mut log = json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {"name": "docvitals", "semanticVersion": env!("CARGO_PKG_VERSION"), "rules": rules}},
            "invocations": [invocation],
            "originalUriBaseIds": {ROOT_ID: {"description": {"text": "The root of the repository"}}},
            "columnKind": "unicodeCodePoints",
        }],
    });
    log["runs"][0]["results"] = results.into();
    log
}

fn rule(rule: &Rule) -> Value {
    let reason = rule.explanation().split("\n## ").next().unwrap_or_default().trim();
    json!({
        "id": rule.id(),
        "shortDescription": {"text": rule.summary()},
        "fullDescription": {"text": words::excerpt(reason, DESCRIPTION_AT_MOST)},
        "help": {"text": reason, "markdown": rule.explanation()},
        "defaultConfiguration": {"level": level(rule.severity())},
        "properties": {"tags": [rule.family()]},
    })
}

/// `occurrence` counts from 1 among the findings that share a fingerprint.
fn result(target: &Target, finding: &Finding, occurrence: usize, places: &mut Places<'_>) -> Value {
    let mut lines = vec![plain(&finding.message), plain(&finding.help)];
    let own = places.of(&finding.location);
    let stand_in = places.stand_in(target, &finding.location);
    if stand_in.is_some() {
        lines.push(plain(&format!("This is about {}, and is shown on the nearest file.", own.path)));
    }
    let mut related = Vec::new();
    for (id, (location, message)) in (1..).zip(finding.related().take(RELATED_AT_MOST)) {
        let place = places.of(location);
        // Code scanning shows only the related places that the message links to.
        lines.push(format!("{}: {}", link(&place.label(), id), plain(message)));
        related.push(
            json!({"id": id, "physicalLocation": physical_location(&place), "message": {"text": plain(message)}}),
        );
    }
    if let Some(rest @ 1..) = finding.related.len().checked_sub(RELATED_AT_MOST) {
        lines.push(format!("and {}", words::count(rest, "more place")));
    }
    let mut result = json!({
        "ruleId": finding.rule.id(),
        "level": level(finding.severity),
        "message": {"text": lines.join("\n")},
        "locations": [{"physicalLocation": physical_location(&stand_in.unwrap_or(own))}],
        // The one key that code scanning reads. Its own hash of the line would merge two findings on one line.
        "partialFingerprints": {"primaryLocationLineHash": format!("{}:{occurrence}", finding.fingerprint)},
        "properties": {
            "severity": finding.severity.name(),
            "subject": finding.subject,
            "fixable": finding.fix.is_some(),
        },
    });
    if !related.is_empty() {
        result["relatedLocations"] = related.into();
    }
    // A SARIF fix can change a file but not create one.
    if let Some(edit) = finding.fix().filter(|it| !it.creates_file()) {
        result["fixes"] = json!([fix(edit, places)]);
    }
    result
}

fn fix(fix: &Fix, places: &mut Places<'_>) -> Value {
    let replacements = fix.edits().iter().map(
        |edit| json!({"deletedRegion": region(edit.location().range()), "insertedContent": {"text": edit.text()}}),
    );
    json!({
        "description": {"text": plain(fix.title())},
        "artifactChanges": [{
            "artifactLocation": artifact(&places.of_path(fix.path())),
            "replacements": replacements.collect::<Vec<_>>(),
        }],
    })
}

/// All that is not a finding: the run's error, each target's verdict, and the notices.
fn notifications(report: &Report, left_out: usize, places: &mut Places<'_>) -> Vec<Value> {
    let error = report.error().map(|error| notification("error", error_lines(error)));
    let verdicts = report.targets.iter().map(|target| verdict(target, places));
    let notices = report.notices.iter().map(|notice| notification("note", [notice.clone()]));
    let limit = (left_out > 0).then(|| {
        let line = format!("Only the worst {RESULTS_AT_MOST} findings are listed; --format json has {left_out} more.");
        notification("warning", [line])
    });
    error.into_iter().chain(verdicts).chain(notices).chain(limit).collect()
}

fn verdict(target: &Target, places: &mut Places<'_>) -> Value {
    let (audit, path) = (target.audit.name(), places.of_path(&target.path).path);
    let level = match target.error() {
        Some(_) => "error",
        None if target.is_complete() => "note",
        None => "warning",
    };
    let heading = format!("{audit} {path}: {}", target.qualified_verdict());
    let details = target.error().into_iter().flat_map(error_lines).chain(text::caveats(target));
    let mut verdict = notification(level, std::iter::once(heading).chain(details));
    verdict["properties"] =
        json!({"audit": audit, "path": path, "verdict": target.verdict.name(), "complete": target.is_complete()});
    verdict
}

fn notification(level: &str, lines: impl IntoIterator<Item = String>) -> Value {
    let lines: Vec<_> = lines.into_iter().map(|line| plain(&line)).collect();
    json!({"level": level, "message": {"text": lines.join("\n")}})
}

fn error_lines(error: &Error) -> [String; 2] {
    [error.message().into(), error.hint().into()]
}

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Critical | Severity::Major => "error",
        Severity::Minor => "warning",
        Severity::Info => "note",
    }
}

#[cfg(test)]
mod tests {
    use crate::Request;

    #[test]
    fn results_past_the_limit_are_counted() {
        let report = crate::check(&Request::plan_text("---\ntype: plan\n---\n\n## Goal\n\nPrint labels.\n")).unwrap();
        let listed = report.findings().count() - 3;
        let run = &super::log(&report, listed)["runs"][0];
        assert_eq!(run["results"].as_array().unwrap().len(), listed);
        let last = run["invocations"][0]["toolExecutionNotifications"].as_array().unwrap().last().unwrap();
        assert!(last["message"]["text"].as_str().unwrap().ends_with("has 3 more."), "{last}");
    }
}
