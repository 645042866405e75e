//! The report of the roadmap and spec audits: one line when healthy, otherwise a short list.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::text::{self, BOLD, DIM, SHOWN_FOR_EACH_RULE, paint, safe};
use crate::{Finding, Report, Severity, Target, words};

const SHOWN_RELATED: usize = 3;

/// The target may hold an error.
pub(super) fn render(report: &Report, target: &Target) -> String {
    let mut out = format!("{}: {}", paint(BOLD, safe(&report.display_path(&target.path))), text::verdict(target));
    if let Some(error) = &target.error {
        return format!("{out}: {}\n  {}\n", safe(error.message()), safe(error.hint()));
    }
    _ = writeln!(out, " - {}", facts(target));

    let mut seen = FxHashMap::<&str, usize>::default();
    let is_within_limit = |finding: &&Finding| {
        let count = seen.entry(finding.rule.id()).or_default();
        *count += 1;
        *count <= SHOWN_FOR_EACH_RULE
    };
    let shown: Vec<_> = target.findings.iter().filter(is_within_limit).collect();
    for findings in shown.chunk_by(|a, b| (a.rule, a.severity, &a.help) == (b.rule, b.severity, &b.help)) {
        item(&mut out, report, findings);
    }

    let mut notes = text::caveats(target);
    let hidden = target.findings.len() - shown.len();
    if hidden > 0 {
        notes.insert(0, format!("{hidden} more of the same rules not shown; `--format concise` lists all"));
    }
    if !shown.is_empty() && !notes.is_empty() {
        out.push('\n');
    }
    for note in notes {
        _ = writeln!(out, "  {}", paint(DIM, note));
    }
    out
}

/// "2 major, 1 info (cadence, 4 phases, 6 requirements)", or the bracket's words alone.
fn facts(target: &Target) -> String {
    // A zero that only means "not read" is left out.
    let has_gap = |name| target.checks.iter().any(|check| check.name == name && check.reason.is_some());
    let count =
        |name, check, noun| target.count(name).filter(|n| *n > 0 || !has_gap(check)).map(|n| words::count(n, noun));
    let size = [
        target.dialect.clone(),
        count("phases", "roadmap", "phase"),
        count("features", "presence", "feature"),
        count("requirements", "requirements", "requirement"),
        count("tasks", "progress", "task"),
    ];
    let size = size.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let tally = Severity::WORST_FIRST.into_iter().filter_map(|severity| {
        let count = target.findings.iter().filter(|finding| finding.severity == severity).count();
        (count > 0).then(|| format!("{count} {severity}"))
    });
    let tally = tally.collect::<Vec<_>>().join(", ");
    if tally.is_empty() { size } else { format!("{tally} ({size})") }
}

/// Findings of one rule with one remedy, which is given once.
fn item(out: &mut String, report: &Report, findings: &[&Finding]) {
    let Some(first) = findings.first() else { return };
    let severity = paint(text::severity_style(first.severity), first.severity);
    _ = writeln!(out, "\n{severity} {}{}", first.rule.id(), if first.fix.is_some() { " (fixable)" } else { "" });
    for finding in findings {
        _ = writeln!(out, "  {}: {}", paint(BOLD, text::place(report, &finding.location)), safe(&finding.message));
        for (location, message) in finding.related.iter().take(SHOWN_RELATED) {
            _ = writeln!(out, "    {}", paint(DIM, format!("{}: {}", text::place(report, location), safe(message))));
        }
        if finding.related.len() > SHOWN_RELATED {
            _ = writeln!(out, "    {}", paint(DIM, format!("and {} more", finding.related.len() - SHOWN_RELATED)));
        }
    }
    _ = writeln!(out, "  {} {}", paint(BOLD, "help:"), safe(&first.help));
}
