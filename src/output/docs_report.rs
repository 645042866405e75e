//! The docs audit's own report: the stale lines under the commit that made them so.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write;

use super::text::{self, BOLD, DIM, paint, safe};
use crate::finding::Removal;
use crate::{Finding, Report, Target, words};

/// The report shows this many findings of one commit, and counts the rest.
const SHOWN_FOR_EACH_COMMIT: usize = 25;

/// The findings that one change caused.
pub(super) struct Event<'a> {
    /// `None` for findings that no change explains, such as links that never worked.
    pub removal: Option<&'a Removal>,
    pub findings: Vec<&'a Finding>,
}

/// Uncommitted changes first, then commits from the newest, then the rest.
pub(super) fn events(target: &Target) -> Vec<Event<'_>> {
    let mut events = BTreeMap::new();
    for finding in &target.findings {
        let removal = finding.cause.as_ref().map(|cause| &cause.removal);
        let commit = removal.and_then(Removal::commit).map(|commit| Reverse((commit.day, commit.time, &commit.hash)));
        let event = events.entry((removal.is_none(), commit)).or_insert(Event { removal, findings: Vec::new() });
        event.findings.push(finding);
    }
    events.into_values().collect()
}

/// A finding's message, without the commit that its event already names.
pub(super) fn what_happened(finding: &Finding) -> &str {
    finding.cause.as_ref().map_or(&finding.message, |cause| &cause.event)
}

impl Event<'_> {
    pub fn title(&self) -> String {
        match self.removal {
            Some(Removal::Commit(commit)) => {
                format!("{} {} {}", commit.short_hash(), commit.day, words::excerpt(&commit.subject, 100))
            }
            Some(Removal::Uncommitted) => "Not yet committed".into(),
            None => "Not traced to a commit".into(),
        }
    }
}

/// The target may hold an error.
pub(super) fn render(report: &Report, target: &Target) -> String {
    let mut out = format!("{}: {}", paint(BOLD, safe(&report.display_path(&target.path))), text::verdict(target));
    if let Some(error) = &target.error {
        return format!("{out}: {}\n  {}\n", safe(error.message()), safe(error.hint()));
    }
    let references = words::count(target.count("references").unwrap_or(0), "reference");
    match target.findings.len() {
        0 => _ = writeln!(out, " - {references}"),
        count => _ = writeln!(out, " - {} among {references}", words::count(count, "finding")),
    }
    for event in events(target) {
        _ = writeln!(out, "\n{}", paint(BOLD, safe(&event.title())));
        for finding in event.findings.iter().take(SHOWN_FOR_EACH_COMMIT) {
            let label = format!("[{}{}]", finding.rule.id(), if finding.fix.is_some() { ", fixable" } else { "" });
            let (place, label) = (text::place(report, &finding.location), paint(DIM, label));
            _ = writeln!(out, "  {place}: {} {label}", safe(what_happened(finding)));
        }
        if event.findings.len() > SHOWN_FOR_EACH_COMMIT {
            let hidden = event.findings.len() - SHOWN_FOR_EACH_COMMIT;
            _ = writeln!(out, "  {}", paint(DIM, format!("and {hidden} more; `--format concise` lists all")));
        }
    }
    if !target.findings.is_empty() {
        out.push('\n');
    }
    for note in text::caveats(target) {
        _ = writeln!(out, "  {}", paint(DIM, note));
    }
    out
}
