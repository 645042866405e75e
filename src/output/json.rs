//! The `json` format. These types are the promise; the library's own may change.

use serde::Serialize;
use serde_json::{Map, Value};

use super::text;
use crate::{Report, Target};

const SCHEMA: u8 = 1;

#[derive(Serialize)]
struct Run<'a> {
    schema: u8,
    targets: Vec<Audited<'a>>,
    error: Option<Failure<'a>>,
    notices: &'a [String],
}

#[derive(Serialize)]
struct Audited<'a> {
    audit: &'a str,
    path: String,
    dialect: Option<&'a str>,
    verdict: &'a str,
    error: Option<Failure<'a>>,
    complete: bool,
    suppressed: usize,
    baselined: usize,
    preexisting: usize,
    checks: Vec<Check<'a>>,
    counts: Map<String, Value>,
    findings: Vec<Finding<'a>>,
    notices: &'a [String],
}

#[derive(Serialize)]
struct Failure<'a> {
    message: &'a str,
    hint: &'a str,
}

#[derive(Serialize)]
struct Check<'a> {
    name: &'a str,
    outcome: &'a str,
    reason: Option<&'a str>,
}

#[derive(Serialize)]
struct Finding<'a> {
    rule: &'a str,
    severity: &'a str,
    subject: &'a str,
    message: &'a str,
    help: &'a str,
    path: String,
    line: Option<usize>,
    column: Option<usize>,
    end_line: Option<usize>,
    end_column: Option<usize>,
    related: Vec<Related<'a>>,
    fingerprint: &'a str,
    fixable: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    commit: Option<Commit<'a>>,
}

#[derive(Serialize)]
struct Commit<'a> {
    hash: &'a str,
    date: String,
    subject: &'a str,
}

#[derive(Serialize)]
struct Related<'a> {
    path: String,
    line: Option<usize>,
    column: Option<usize>,
    message: &'a str,
}

pub(super) fn render(report: &Report) -> String {
    let targets = report.targets.iter().map(|it| target(report, it)).collect();
    document(&Run { schema: SCHEMA, targets, error: report.error().map(failure), notices: &report.notices })
}

/// Indented JSON that a terminal can show safely.
pub(super) fn document(value: &impl Serialize) -> String {
    let json = serde_json::to_string_pretty(value).expect("wire types have string keys and cannot fail");
    (if json.bytes().all(|byte| byte < 0x7f) { json } else { text::escape_unsafe(&json) }) + "\n"
}

fn target<'a>(report: &Report, target: &'a Target) -> Audited<'a> {
    let check = |it: &'a crate::Check| Check { name: it.name, outcome: it.outcome.name(), reason: it.reason() };
    Audited {
        audit: target.audit.name(),
        path: report.display_path(&target.path),
        dialect: target.dialect(),
        verdict: target.verdict.name(),
        error: target.error().map(failure),
        complete: target.is_complete(),
        suppressed: target.suppressed,
        baselined: target.baselined,
        preexisting: target.preexisting,
        checks: target.checks.iter().map(check).collect(),
        counts: target.counts.iter().map(|(name, count)| ((*name).into(), (*count).into())).collect(),
        findings: target.findings.iter().map(|it| finding(report, it)).collect(),
        notices: &target.notices,
    }
}

fn finding<'a>(report: &Report, finding: &'a crate::Finding) -> Finding<'a> {
    let (start, end) = finding.location.range().unzip();
    let related = finding.related().map(|(location, message)| {
        let start = location.range().map(|(start, _)| start);
        let path = report.display_path(location.path());
        Related { path, line: start.map(|at| at.line), column: start.map(|at| at.column), message }
    });
    let commit = finding.cause.as_ref().and_then(|cause| cause.removal.commit());
    Finding {
        rule: finding.rule.id(),
        severity: finding.severity.name(),
        subject: &finding.subject,
        message: &finding.message,
        help: &finding.help,
        path: report.display_path(finding.location.path()),
        line: start.map(|at| at.line),
        column: start.map(|at| at.column),
        end_line: end.map(|at| at.line),
        end_column: end.map(|at| at.column),
        related: related.collect(),
        fingerprint: &finding.fingerprint,
        fixable: finding.fix.is_some(),
        commit: commit.map(|commit| Commit {
            hash: &commit.hash,
            date: commit.day.to_string(),
            subject: &commit.subject,
        }),
    }
}

fn failure(error: &crate::Error) -> Failure<'_> {
    Failure { message: error.message(), hint: error.hint() }
}
