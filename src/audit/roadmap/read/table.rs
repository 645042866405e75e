//! Pipe tables, read by line so that a blank line or a stray cell loses no row.

use super::{Log, Page, line};
use crate::audit::Extent;
use crate::audit::roadmap::{CONSISTENCY, REQUIREMENTS};
use crate::finding::catalogue::roadmap as rule;
use crate::finding::{Finding, Location};
use crate::markdown::{cells, plain};
use crate::words;

pub(super) struct Table<'a> {
    pub header: &'a str,
    /// In lower case.
    pub titles: Vec<String>,
    /// Each row's line and cells.
    pub rows: Vec<(&'a str, Vec<&'a str>)>,
}

/// A row that stands apart, with no header of its own, continues the table above it.
pub(super) fn tables<'a>(lines: &[&'a str]) -> Vec<Table<'a>> {
    let mut tables: Vec<Table<'a>> = Vec::new();
    let mut in_table = false;
    for (index, text) in lines.iter().enumerate() {
        let is_barred = text.trim_start().starts_with('|');
        // An empty row of dashes looks like the rule under a header, so only a block's first line can be a header.
        if !in_table && text.contains('|') && lines.get(index + 1).is_some_and(|next| is_rule(next)) {
            let titles = cells(text).into_iter().map(|title| plain(title).to_lowercase()).collect();
            tables.push(Table { header: text, titles, rows: Vec::new() });
            in_table = true;
        } else if let Some(table) = tables.last_mut() {
            in_table = is_barred || in_table && text.contains('|') && !table.header.trim_start().starts_with('|');
            if in_table && text.contains(char::is_alphanumeric) {
                table.rows.push((text, cells(text)));
            }
        }
    }
    tables
}

impl Table<'_> {
    pub fn column(&self, word: &str) -> Option<usize> {
        self.titles.iter().position(|title| title.contains(word))
    }
}

/// Whether a row is a group's label or a placeholder, such as `| **Docks** | | |`.
pub(super) fn is_label(cells: &[&str]) -> bool {
    let Some((first, others)) = cells.split_first() else { return true };
    let first = line::unemphasised(first);
    let is_id = !first.contains(' ') && first.contains(['-', '#']) && first.ends_with(|c: char| c.is_ascii_digit());
    !is_id && others.iter().all(|cell| !cell.contains(char::is_alphanumeric))
}

/// Reports that no row could be read: `section` is the Traceability section, if there is one.
pub(super) fn report_absent(page: &Page<'_>, section: Option<(&str, &[&str])>, log: &mut Log) {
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

pub(super) fn report_short_row(page: &Page<'_>, text: &str, cells: &[&str], needed: usize, log: &mut Log) {
    let id = words::excerpt(&plain(cells.first().unwrap_or(&"")), 60);
    let message = format!("the row of {id} has {}, and needs {needed}", words::count(cells.len(), "cell"));
    let help = "Give the row a cell for each column, with `|` between them.";
    log.findings.push(Finding::new(&rule::TRACEABILITY_TABLE, page.at(text), id, message, help));
    let reason = "a row of the traceability table does not parse";
    if log.gaps.last().is_none_or(|gap| gap.reason != reason) {
        log.gap(CONSISTENCY, Extent::Part, reason);
    }
}

fn is_rule(text: &str) -> bool {
    text.contains('|') && text.contains('-') && text.chars().all(|c| c.is_whitespace() || "|-:".contains(c))
}
