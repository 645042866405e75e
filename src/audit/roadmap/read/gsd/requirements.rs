//! GSD's traceability table, whose columns go by their headers.

use super::numbering::{Run, after_phase};
use super::{Log, Numbering, PlanningFile, declaration, milestones, status_words};
use crate::audit::Extent;
use crate::audit::roadmap::dialect::GSD;
use crate::audit::roadmap::id::PhaseId;
use crate::audit::roadmap::model::{Row, State};
use crate::audit::roadmap::phases::{Key, fold_name};
use crate::audit::roadmap::read::traceability;
use crate::audit::roadmap::{CONSISTENCY, REQUIREMENTS};
use crate::markdown::outline;
use crate::markdown::plain;
use crate::markdown::table::{Table, TableRow};
use crate::text;

/// Once a cell names this many, a range stands for its two ends.
const MAX_PHASES: u64 = 100;
const UNASSIGNED: [&str; 7] = ["", "tbd", "na", "none", "unassigned", "unmapped", "tba"];
const EVERY_PHASE: [&str; 2] = ["all", "allphases"];

pub(super) fn read(page: &PlanningFile<'_>, numbering: Numbering, log: &mut Log) -> Vec<Row> {
    let is_section = |level, title: &str| level > 1 && text::mentions(title, "traceability");
    let sections: Vec<_> = outline::sections(&page.lines, is_section).collect();
    let tables: Vec<_> = sections.iter().flat_map(|(_, body)| traceability::tables(body)).collect();
    // A table that starts with the phase is a tally, unless there is no other.
    let with_phase = || tables.iter().filter(|table| table.column(&["phase"]).is_some());
    let Some(main) =
        with_phase().min_by_key(|table| (table.column(&["phase"]) == Some(0), table.column(&["status"]).is_none()))
    else {
        match tables.first() {
            Some(first) => traceability::report_unusable(
                page.at(first.header.at),
                "the traceability table has no Phase column",
                log,
            ),
            None => traceability::report_absent(page, sections.first().copied(), log),
        }
        return Vec::new();
    };
    let has_statuses = |table: &Table<'_>| table.column(&["status"]).is_some() && table.column(&["phase"]) != Some(0);
    let mut rows = Vec::new();
    for table in with_phase().filter(|table| has_statuses(table) || table.has_same_header(main)) {
        read_table(page, table, numbering, &mut rows, log);
    }
    if main.column(&["status"]).is_none() && !rows.is_empty() {
        for check in [REQUIREMENTS, CONSISTENCY] {
            log.gap(check, Extent::Part, "the traceability table has no Status column");
        }
    }
    rows
}

fn read_table(page: &PlanningFile<'_>, table: &Table<'_>, numbering: Numbering, rows: &mut Vec<Row>, log: &mut Log) {
    let (Some(phase), status) = (table.column(&["phase"]), table.column(&["status"])) else { return };
    let id = if phase == 0 { table.column(&["req"]).unwrap_or(0) } else { 0 };
    let needed = phase.max(id).max(status.unwrap_or(0)) + 1;
    for TableRow { at: text, cells } in &table.rows {
        if traceability::is_label(cells)
            || text::after_word(text::skip_marks(text), "total").is_some_and(|it| !it.starts_with('-'))
        {
            continue;
        }
        if cells.len() < needed {
            traceability::report_short_row(page, text, cells, needed, log);
            continue;
        }
        let status = status.map(|status| cells[status]);
        let state = status.and_then(|status| GSD.status(&status_words(status))).map(|(_, state)| state);
        let phases = phases(&plain(cells[phase]), state, numbering);
        rows.push(Row {
            id: plain(cells[id]),
            unassigned: phases.is_none(),
            phases: phases.unwrap_or_default(),
            phases_at: page.at(cells[phase]),
            status: status.map(plain).unwrap_or_default(),
            status_at: status.map(|status| page.at(status)),
            state,
        });
    }
}

/// `None` when the cell leaves the row unassigned.
fn phases(cell: &str, state: Option<State>, numbering: Numbering) -> Option<Vec<Key>> {
    let words = text::without_parentheses(cell);
    let words = text::skip_marks(&words);
    let runs = numbering.in_cell(words, false);
    if !runs.is_empty() {
        let mut ids = Vec::new();
        runs.into_iter().for_each(|run| expand(run, &mut ids));
        return Some(ids.into_iter().map(Key::Number).collect());
    }
    let name = declaration::title(after_phase(words).unwrap_or(words));
    let folded = fold_name(&name);
    if UNASSIGNED.contains(&&*folded) {
        return None;
    }
    let is_earlier_milestone = state != Some(State::Open) && milestones::version(cell).is_some();
    Some(if is_earlier_milestone || EVERY_PHASE.contains(&&*folded) { Vec::new() } else { vec![Key::Name(name)] })
}

fn expand(Run { first, last }: Run, ids: &mut Vec<PhaseId>) {
    let between = first.number() + 1..last.number();
    let fits =
        first.milestone == last.milestone && ids.len() as u64 + between.end.saturating_sub(between.start) < MAX_PHASES;
    let milestone = first.milestone;
    ids.extend((first != last).then_some(first));
    ids.extend(between.take_while(|_| fits).map(|number| PhaseId::whole(number).in_milestone(milestone)));
    ids.push(last);
}
