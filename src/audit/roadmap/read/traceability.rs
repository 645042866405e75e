//! What both dialects share in reading the traceability table.

use super::{Log, PlanningFile};
use crate::audit::Extent;
use crate::audit::roadmap::catalogue as rule;
use crate::audit::roadmap::{CONSISTENCY, REQUIREMENTS};
use crate::finding::{Finding, Location};
use crate::markdown::plain;
use crate::markdown::table::{self, Table};
use crate::text;
use crate::words;

/// The tables that have a header with a `|---|` line under it.
pub(super) fn tables<'a>(lines: &[&'a str]) -> Vec<Table<'a>> {
    table::tables(lines).into_iter().filter(|table| table.has_rule).collect()
}

/// Whether a row is a group's label or a placeholder, such as `| **Docks** | | |`.
pub(super) fn is_label(cells: &[&str]) -> bool {
    let Some((first, others)) = cells.split_first() else { return true };
    let first = text::unemphasised(first);
    let is_id = !first.contains(' ') && first.contains(['-', '#']) && first.ends_with(|c: char| c.is_ascii_digit());
    !is_id && others.iter().all(|cell| !cell.contains(char::is_alphanumeric))
}

/// Reports that no row could be read: `section` is the Traceability section, if there is one.
pub(super) fn report_absent(page: &PlanningFile<'_>, section: Option<(&str, &[&str])>, log: &mut Log) {
    let Some((title, body)) = section else {
        return report_unusable(page.top(), "REQUIREMENTS.md has no `## Traceability` section", log);
    };
    match body.iter().find(|text| text.trim_start().starts_with('|')) {
        Some(row) => report_unusable(page.at(row), "the traceability table has no `|---|` line under a header", log),
        None => report_unusable(page.at(title), "the Traceability section holds no table", log),
    }
}

pub(super) fn report_unusable(at: Location, message: &str, log: &mut Log) {
    let help = "Under `## Traceability`, put a table headed `| Requirement | Phase | Status |`. It may have no rows.";
    log.findings.push(Finding::new(&rule::TRACEABILITY_TABLE, at, "Traceability", message, help));
    for check in [REQUIREMENTS, CONSISTENCY] {
        log.gap(check, Extent::Part, "no traceability table could be read");
    }
}

pub(super) fn report_short_row(page: &PlanningFile<'_>, text: &str, cells: &[&str], needed: usize, log: &mut Log) {
    let id = words::excerpt(&plain(cells.first().unwrap_or(&"")), 60);
    let message = format!("the row of {id} has {}, and needs {needed}", words::count(cells.len(), "cell"));
    let help = "Give the row a cell for each column, with `|` between them.";
    log.findings.push(Finding::new(&rule::TRACEABILITY_TABLE, page.at(text), id, message, help));
    let reason = "a row of the traceability table does not parse";
    if log.gaps.last().is_none_or(|gap| gap.reason != reason) {
        log.gap(CONSISTENCY, Extent::Part, reason);
    }
}
