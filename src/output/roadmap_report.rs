//! The roadmap audit's own report: one line when healthy, otherwise a short list.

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
    let mut shown = target.findings.iter().filter(|finding| {
        let count = seen.entry(finding.rule.id()).or_default();
        *count += 1;
        *count <= SHOWN_FOR_EACH_RULE
    });
    let shown: Vec<_> = shown.by_ref().collect();
    for (index, finding) in shown.iter().enumerate() {
        // A run of findings with one remedy states it once, at its end.
        let shares_help =
            shown.get(index + 1).is_some_and(|next| next.rule == finding.rule && next.help == finding.help);
        item(&mut out, report, finding, !shares_help);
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
    let count = |name, noun| target.count(name).map(|count| words::count(count, noun));
    let size = [target.dialect.clone(), count("phases", "phase"), count("requirements", "requirement")];
    let size = size.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let tally = Severity::WORST_FIRST.into_iter().filter_map(|severity| {
        let count = target.findings.iter().filter(|finding| finding.severity == severity).count();
        (count > 0).then(|| format!("{count} {severity}"))
    });
    let tally = tally.collect::<Vec<_>>().join(", ");
    if tally.is_empty() { size } else { format!("{tally} ({size})") }
}

fn item(out: &mut String, report: &Report, finding: &Finding, with_help: bool) {
    let severity = paint(text::severity_style(finding.severity), finding.severity);
    let fixable = if finding.fix.is_some() { ", fixable" } else { "" };
    let rule = paint(DIM, format!("[{}{fixable}]", finding.rule.id()));
    _ = writeln!(out, "\n{severity} {} {rule}", paint(BOLD, text::place(report, &finding.location)));
    _ = writeln!(out, "  {}", safe(&finding.message));
    for (location, message) in finding.related.iter().take(SHOWN_RELATED) {
        _ = writeln!(out, "    {}: {}", paint(DIM, text::place(report, location)), safe(message));
    }
    if finding.related.len() > SHOWN_RELATED {
        _ = writeln!(out, "    and {} more", finding.related.len() - SHOWN_RELATED);
    }
    if with_help {
        _ = writeln!(out, "  {} {}", paint(BOLD, "help:"), safe(&finding.help));
    }
}
