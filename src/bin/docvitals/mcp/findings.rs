//! A report as a tool's result: the fields of `--format json`, with the findings of all targets in one paged list.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use docvitals::{Check, Location, Report};
use schemars::JsonSchema;
use serde::Serialize;

use super::bound::{self, Line};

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

#[derive(Serialize, JsonSchema)]
struct Target {
    audit: &'static str,
    path: Line,
    dialect: Option<Line>,
    /// `healthy`, `issues`, `ready`, `needs-work`, `blocked`, `warning`, `critical` or `error`.
    verdict: &'static str,
    error: Option<Failure>,
    /// False when a check did not run in full. The verdict does not cover that check.
    complete: bool,
    /// The checks that did not run in full.
    gaps: Vec<Gap>,
    suppressed: usize,
    baselined: usize,
    counts: BTreeMap<&'static str, usize>,
}

#[derive(Serialize, JsonSchema)]
struct Failure {
    message: Line,
    hint: Line,
}

#[derive(Serialize, JsonSchema)]
struct Gap {
    name: &'static str,
    outcome: &'static str,
    reason: Line,
}

#[derive(Serialize, JsonSchema)]
struct Finding {
    rule: &'static str,
    /// `critical`, `major`, `minor` or `info`.
    severity: &'static str,
    message: Line,
    help: Line,
    path: Line,
    line: Option<usize>,
    column: Option<usize>,
    related: Vec<Related>,
    /// Whether `preview_fixes` has a fix for it.
    fixable: bool,
}

#[derive(Serialize, JsonSchema)]
struct Related {
    path: Line,
    line: Option<usize>,
    message: Line,
}

pub fn of(report: &Report, offset: usize) -> Findings {
    let mut left_out = Vec::new();
    let mut all: Vec<_> = report.findings().collect();
    all.sort_by_key(|finding| Reverse(finding.severity()));
    let findings = bound::page(
        all.iter().map(|finding| Finding::of(finding, report)).collect(),
        offset,
        "findings",
        &mut left_out,
    );
    if all.iter().any(|finding| finding.related().count() > RELATED_SHOWN) {
        left_out.push(format!("a finding's related places after the first {RELATED_SHOWN}"));
    }

    let mut ranked: Vec<_> = report.targets().iter().collect();
    ranked.sort_by_key(|target| {
        let worst = target.findings().first().map(docvitals::Finding::severity);
        Reverse((target.error().is_some(), worst, !target.is_complete()))
    });
    let targets = ranked.into_iter().map(|target| Target::of(target, report)).collect();
    let notices = report.notices().iter().chain(report.targets().iter().flat_map(docvitals::Target::notices));
    Findings {
        targets: bound::aside(targets, TARGETS_BYTES, "targets", &mut left_out),
        findings,
        notices: bound::aside(notices.map(Line::new).collect(), bound::ASIDE_BYTES, "notices", &mut left_out),
        left_out,
    }
}

impl Findings {
    pub fn with_notice(mut self, notice: Option<String>) -> Self {
        self.notices.splice(..0, notice.map(Line::new));
        self
    }
}

impl Target {
    fn of(target: &docvitals::Target, report: &Report) -> Self {
        let gap = |check: &Check| {
            Some(Gap { name: check.name(), outcome: check.outcome().name(), reason: Line::new(check.reason()?) })
        };
        Self {
            audit: target.audit().name(),
            path: Line::new(report.display_path(target.path())),
            dialect: target.dialect().map(Line::new),
            verdict: target.verdict().name(),
            error: target
                .error()
                .map(|error| Failure { message: Line::new(error.message()), hint: Line::new(error.hint()) }),
            complete: target.is_complete(),
            gaps: target.checks().iter().filter_map(gap).collect(),
            suppressed: target.suppressed(),
            baselined: target.baselined(),
            counts: target.counts().collect(),
        }
    }
}

impl Finding {
    fn of(finding: &docvitals::Finding, report: &Report) -> Self {
        let related = |(location, message): (&Location, &str)| Related {
            path: Line::new(report.display_path(location.path())),
            line: location.range().map(|(start, _)| start.line),
            message: Line::new(message),
        };
        let start = finding.location().range().map(|(start, _)| start);
        Self {
            rule: finding.rule().id(),
            severity: finding.severity().name(),
            message: Line::new(finding.message()),
            help: Line::new(finding.help()),
            path: Line::new(report.display_path(finding.location().path())),
            line: start.map(|start| start.line),
            column: start.map(|start| start.column),
            related: finding.related().take(RELATED_SHOWN).map(related).collect(),
            fixable: finding.fix().is_some(),
        }
    }
}
