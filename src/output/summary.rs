//! The closing lines of `full` and `concise`: each target's verdict and what it does not cover.

use super::text::{self, BOLD, DIM, paint, safe};
use crate::{Report, Severity, Target, words};

pub(super) fn render(report: &Report) -> String {
    let mut lines = Vec::new();
    for target in &report.targets {
        let path = paint(BOLD, safe(&report.display_path(&target.path)));
        lines.push(format!("{:<7} {path}: {}{}", target.audit.name(), text::verdict(target), tally(target)));
        let error = target.error().into_iter().flat_map(|error| [error.message(), error.hint()]);
        lines.extend(error.map(|line| format!("        {}", safe(line))));
        lines.extend(text::caveats(target).iter().map(|caveat| format!("        {}", paint(DIM, caveat))));
    }
    lines.extend(report.notices.iter().map(|notice| safe(notice).into_owned()));
    let fixable = report.findings().filter(|finding| finding.fix.is_some()).count();
    if fixable > 0 {
        lines.push(format!("`docvitals fix` can fix {}.", words::count(fixable, "finding")));
    }
    lines.iter().map(|line| format!("{line}\n")).collect()
}

fn tally(target: &Target) -> String {
    let count = |severity| (target.findings.iter().filter(|finding| finding.severity == severity).count(), severity);
    let counts = Severity::WORST_FIRST.map(count).into_iter().filter(|(count, _)| *count > 0);
    counts.map(|(count, severity)| format!(", {count} {severity}")).collect()
}
