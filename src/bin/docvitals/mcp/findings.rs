//! A report as a tool's result: the fields of `--format json`, with the findings of all targets in one paged list.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use docvitals::{Format, Report, Severity, Verdict};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::bound::{self, Line};
use super::tools::Refusal;

const TARGETS_BYTES: usize = 6_000;
const RELATED_SHOWN: usize = 5;

#[derive(Serialize, JsonSchema)]
pub struct Findings {
    /// Those that could not be checked come first, then the worst.
    targets: Vec<Target>,
    /// Worst first.
    findings: Vec<Finding>,
    notices: Vec<Line>,
    /// What did not fit, and how to get it.
    left_out: Vec<String>,
}

#[derive(Deserialize)]
struct Json {
    targets: Vec<Target>,
    notices: Vec<Line>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Target {
    audit: String,
    path: Line,
    dialect: Option<Line>,
    /// `healthy`, `issues`, `ready`, `needs-work`, `blocked`, `warning`, `critical` or `error`.
    verdict: String,
    error: Option<Failure>,
    /// False when a check did not run in full. The verdict does not cover that check.
    complete: bool,
    /// The checks that did not run in full.
    #[serde(rename(deserialize = "checks"))]
    gaps: Vec<Gap>,
    suppressed: usize,
    baselined: usize,
    counts: BTreeMap<String, usize>,
    #[serde(skip_serializing)]
    findings: Vec<Finding>,
    #[serde(skip_serializing)]
    notices: Vec<Line>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Failure {
    message: Line,
    hint: Line,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Gap {
    name: String,
    outcome: String,
    reason: Option<Line>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Finding {
    rule: String,
    /// `critical`, `major`, `minor` or `info`.
    severity: String,
    message: Line,
    help: Line,
    path: Line,
    line: Option<usize>,
    column: Option<usize>,
    related: Vec<Related>,
    /// Whether `preview_fixes` has a fix for it.
    fixable: bool,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Related {
    path: Line,
    line: Option<usize>,
    message: Line,
}

pub fn of(report: &Report, offset: usize) -> Result<Findings, Refusal> {
    let Json { mut targets, mut notices } = serde_json::from_str(&report.render(Format::Json))?;
    let (mut findings, mut left_out) = (Vec::new(), Vec::new());
    for target in &mut targets {
        target.gaps.retain(|check| check.reason.is_some());
        findings.append(&mut target.findings);
        notices.append(&mut target.notices);
    }
    findings.sort_by_cached_key(|finding| Reverse(finding.severity.parse::<Severity>().ok()));
    let mut crowded = false;
    for finding in findings.iter_mut().filter(|finding| finding.related.len() > RELATED_SHOWN) {
        finding.related.truncate(RELATED_SHOWN);
        crowded = true;
    }
    let findings = bound::page(findings, offset, "findings", &mut left_out);
    left_out.extend(crowded.then(|| format!("a finding's related places after the first {RELATED_SHOWN}")));

    let mut ranked: Vec<_> = report.targets().iter().zip(targets).collect();
    ranked.sort_by_key(|(it, _)| {
        Reverse((it.verdict() == Verdict::Error, it.findings().first().map(|it| it.severity()), !it.is_complete()))
    });
    let targets = ranked.into_iter().map(|(_, target)| target).collect();
    Ok(Findings {
        targets: bound::aside(targets, TARGETS_BYTES, "targets", &mut left_out),
        findings,
        notices: bound::aside(notices, bound::ASIDE_BYTES, "notices", &mut left_out),
        left_out,
    })
}

/// The notices of the run as a whole.
pub fn notices(report: &Report) -> Result<Vec<Line>, Refusal> {
    Ok(serde_json::from_str::<Json>(&report.render(Format::Json))?.notices)
}
