//! The `concise` format: one line for each finding, however many there are.

use super::summary;
use super::text::{self, paint, safe};
use crate::Report;

pub(super) fn render(report: &Report) -> String {
    let line = |finding: &crate::Finding| {
        let severity = paint(text::severity_style(finding.severity), finding.severity);
        format!(
            "{}: {severity} [{}] {}\n",
            text::place(report, &finding.location),
            finding.rule.id(),
            safe(&finding.message)
        )
    };
    report.findings().map(line).collect::<String>() + &summary::render(report)
}
