//! The tables in a GSD roadmap that give each phase a status: the Progress table, and any other table of phases.

use std::collections::BTreeMap;

use super::numbering::after_phase;
use super::{Numbering, PlanningFile, requirement_ids, status};
use crate::audit::roadmap::id::take_number;
use crate::audit::roadmap::language;
use crate::audit::roadmap::phases::{Key, PlanCount, ProgressRow};
use crate::audit::roadmap::read::traceability;
use crate::markdown::outline;
use crate::markdown::table::{Table, TableRow};
use crate::text;

/// The rows under the Progress heading.
pub(super) fn in_section(page: &PlanningFile<'_>, numbering: Numbering) -> BTreeMap<Key, ProgressRow> {
    let is_section = |_, title: &str| text::after_word(text::skip_marks(title), "progress").is_some();
    let tables = outline::sections(&page.lines, is_section).flat_map(|(_, body)| traceability::tables(body));
    rows(page, tables, numbering)
}

pub(super) fn anywhere(page: &PlanningFile<'_>, numbering: Numbering) -> BTreeMap<Key, ProgressRow> {
    rows(page, traceability::tables(&page.lines).into_iter().filter(is_of_phases), numbering)
}

/// `1/3` or `0/TBD` at the start of a text.
pub(super) fn count(page: &PlanningFile<'_>, text: &str) -> Option<PlanCount> {
    let (done, rest) = take_number(text)?;
    let total = rest.trim_start().strip_prefix('/')?.trim_start();
    let (total, rest) = match take_number(total) {
        Some((total, rest)) => (Some(total), rest),
        None => (None, ["TBD", "?"].iter().find_map(|unknown| total.strip_prefix(unknown))?),
    };
    Some(PlanCount { done, total, at: page.at(text::before(text, rest)) })
}

/// Tables of requirements, plans and milestones have Phase and Status columns too, but start with something else.
fn is_of_phases(table: &Table<'_>) -> bool {
    let Some(phase) = table.column(&language::PHASE).filter(|column| *column <= 1) else { return false };
    let header = text::skip_marks(table.header.cell(phase));
    let starts_with_id = |row: &TableRow<'_>| requirement_ids::take(text::skip_marks(row.cell(0))).is_some();
    let is_of_plans = table.header.cells.iter().take(2).any(|cell| cell.eq_ignore_ascii_case("plan"));
    language::after_plural(header).is_none()
        && (phase == 0 || is_number_header(table.header.cell(0)))
        && !is_of_plans
        && !table.rows.iter().any(starts_with_id)
}

fn is_number_header(header: &str) -> bool {
    text::is_one_of(text::unemphasised(header).trim_end_matches('.'), &["#", "", "no", "nr", "id", "№"])
}

/// Of two rows for one number, the later counts.
fn rows<'a>(
    page: &PlanningFile<'_>,
    tables: impl Iterator<Item = Table<'a>>,
    numbering: Numbering,
) -> BTreeMap<Key, ProgressRow> {
    let mut rows = BTreeMap::new();
    for table in tables {
        let Some(phase) = table.column(&language::PHASE) else { continue };
        let (status, plans) = (table.column(&language::STATUS), table.column(&["plan"]));
        if status.is_none() && plans.is_none() {
            continue;
        }
        let number = is_number_header(table.header.cell(0)).then_some(0);
        for row in &table.rows {
            let key = phase_in(row.cell(phase), numbering).or_else(|| phase_in(row.cell(number?), numbering));
            let status = status.and_then(|column| status::of_phase(page, row.cell(column)));
            let count = plans.and_then(|column| count(page, row.cell(column)));
            rows.extend(key.map(|key| (key, ProgressRow { status, count })));
        }
    }
    rows
}

fn phase_in(cell: &str, numbering: Numbering) -> Option<Key> {
    let cell = text::skip_marks(cell);
    let (run, _) = numbering.run(after_phase(cell).unwrap_or(cell), true)?;
    (run.first == run.last).then_some(Key::Number(run.first))
}
