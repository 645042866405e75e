//! One module for each format. None of them decides anything.

mod advisory;
mod affected;
mod concise;
mod diff;
mod docs_report;
mod full;
mod github;
mod html;
mod json;
mod lens;
mod roadmap_report;
mod sarif;
mod spine_report;
mod summary;
mod text;

pub(crate) use diff::diff;
pub use lens::Lens;

use crate::{Audit, Report};

/// A way to show a report.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Each audit's own report.
    Report,
    /// Findings with source snippets.
    Full,
    /// One line for each finding.
    Concise,
    /// JSON, schema 1.
    Json,
    /// SARIF 2.1.0.
    Sarif,
    /// GitHub Actions workflow commands.
    Github,
    /// One self-contained page.
    Html,
}

impl Report {
    /// The report as plain text in a format.
    pub fn render(&self, format: Format) -> String {
        let text = self.render_in_color(format);
        if text.contains('\u{1b}') { anstream::adapter::strip_str(&text).to_string() } else { text }
    }

    /// The same with ANSI styles, in the three formats that are meant for a terminal.
    pub fn render_in_color(&self, format: Format) -> String {
        match format {
            Format::Report => own_reports(self),
            Format::Full => full::render(self),
            Format::Concise => concise::render(self),
            Format::Json => json::render(self),
            Format::Sarif => sarif::render(self),
            Format::Github => github::render(self),
            Format::Html => html::render(self),
        }
    }
}

/// A message, subject or path as one line with its control characters escaped, for a front end that prints its own.
pub fn printable(text: &str) -> String {
    text::safe(text).into_owned()
}

fn own_reports(report: &Report) -> String {
    let reports = report.targets.iter().map(|target| match target.audit {
        Audit::Roadmap | Audit::Spec => roadmap_report::render(report, target),
        Audit::Plan => advisory::render(report, target),
        Audit::Vault => spine_report::render(report, target),
        Audit::Docs => docs_report::render(report, target),
    });
    let notices = report.notices.iter().map(|notice| format!("{}\n", text::safe(notice)));
    reports.chain(notices).collect::<Vec<_>>().join("\n")
}
