//! Cadence's traceability table, whose columns go by position.

use super::{Log, Misspellings, PlanningFile};
use crate::audit::roadmap::dialect::CADENCE;
use crate::audit::roadmap::id::PhaseId;
use crate::audit::roadmap::model::Row;
use crate::audit::roadmap::phases::Key;
use crate::audit::roadmap::read::traceability;
use crate::markdown::outline;
use crate::markdown::plain;
use crate::markdown::table::TableRow;
use crate::text;

pub(super) fn read(page: &PlanningFile<'_>, log: &mut Log) -> Option<Vec<Row>> {
    let is_section = |level, title: &str| level == 2 && text::unemphasised(title).eq_ignore_ascii_case("traceability");
    let section = outline::sections(&page.lines, is_section).next();
    let tables = traceability::tables(section.map_or(&[], |(_, body)| body));
    let Some(first) = tables.first() else {
        traceability::report_absent(page, section, log);
        return None;
    };
    if first.header.cells.len() < 3 {
        traceability::report_unusable(
            page.at(first.header.at),
            "the traceability table has fewer than three columns",
            log,
        );
        return None;
    }
    let mut rows = Vec::new();
    let mut misspellings = Misspellings::default();
    let lines = tables.iter().filter(|table| table.has_same_header(first)).flat_map(|table| &table.rows);
    for TableRow { at: text, cells } in lines.filter(|row| !traceability::is_label(&row.cells)) {
        let [id, phase, status, ..] = cells[..] else {
            traceability::report_short_row(page, text, cells, 3, log);
            continue;
        };
        let known = CADENCE.status(&plain(status));
        if let Some((standard, _)) = known.filter(|(standard, _)| *standard != status) {
            misspellings.add(page.at(status), standard);
        }
        rows.push(Row {
            id: plain(id),
            members: vec![plain(id)],
            phases: vec![first_phase(&plain(phase))],
            unassigned: false,
            phases_at: page.at(phase),
            status: plain(status),
            status_at: Some(page.at(status)),
            state: known.map(|(_, state)| state),
            completed: None,
        });
    }
    misspellings.report("requirement status", log);
    Some(rows)
}

/// Cadence reads only a cell's first number.
fn first_phase(cell: &str) -> Key {
    let number = ["phase", "phases"].iter().find_map(|word| text::after_word(cell, word)).unwrap_or(cell);
    PhaseId::take(number).map_or_else(|| Key::Name(cell.into()), |(id, _)| Key::Number(id))
}
