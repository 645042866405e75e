//! GSD's traceability table, whose columns go by their headers or, where those do not say, by their cells.

use rustc_hash::FxHashMap;

use super::numbering::{Run, after_phase};
use super::{Log, Numbering, PlanningFile, declaration, milestones, requirement_ids, status};
use crate::audit::Extent;
use crate::audit::roadmap::catalogue as rule;
use crate::audit::roadmap::dialect::GSD;
use crate::audit::roadmap::id::PhaseId;
use crate::audit::roadmap::language;
use crate::audit::roadmap::model::{Row, State};
use crate::audit::roadmap::phases::{Key, fold_name};
use crate::audit::roadmap::read::traceability;
use crate::audit::roadmap::{CONSISTENCY, REQUIREMENTS};
use crate::finding::Finding;
use crate::markdown::outline;
use crate::markdown::plain;
use crate::markdown::table::{Table, TableRow};
use crate::{text, words};

/// Once a cell names this many, a range stands for its two ends.
const MAX_PHASES: u64 = 100;
const UNASSIGNED: [&str; 7] = ["", "tbd", "na", "none", "unassigned", "unmapped", "tba"];
const EVERY_PHASE: [&str; 2] = ["all", "allphases"];

/// A table with the places of its columns.
struct Columns<'t, 'a> {
    table: &'t Table<'a>,
    id: usize,
    phase: usize,
    status: Option<usize>,
}

/// What a Status cell says. The fields are those of [`Row`].
#[derive(Clone, Default)]
struct Status {
    words: String,
    state: Option<State>,
    completed: Option<String>,
}

/// `None` when there is no table. Between milestones that is no fault, since the roadmap has nothing to trace yet.
pub(super) fn read(
    page: &PlanningFile<'_>,
    numbering: Numbering,
    is_between_milestones: bool,
    log: &mut Log,
) -> Option<Vec<Row>> {
    let is_section = |level, title: &str| level > 1 && language::mentions(title, &language::TRACEABILITY);
    let sections: Vec<_> = outline::sections(&page.lines, is_section).collect();
    let tables: Vec<_> = sections.iter().flat_map(|(_, body)| traceability::tables(body)).collect();
    let mut usable: Vec<_> = tables.iter().filter_map(|table| Columns::of(table, numbering)).collect();
    // Under any other heading, a table counts only if its cells leave no doubt.
    let elsewhere = if usable.is_empty() { traceability::tables(&page.lines) } else { Vec::new() };
    usable.extend(elsewhere.iter().filter_map(|table| Columns::of(table, numbering)).filter(Columns::is_unmistakable));

    // A table that starts with the phase is a tally, unless there is no other.
    let Some(main) = usable.iter().min_by_key(|columns| (columns.phase == 0, columns.status.is_none())) else {
        match tables.first() {
            Some(first) => traceability::report_unusable(
                page.at(first.header.at),
                "the traceability table has no Phase column",
                log,
            ),
            None if is_between_milestones => {}
            None => traceability::report_absent(page, sections.first().copied(), log),
        }
        return None;
    };
    let mut rows = Vec::new();
    for columns in &usable {
        if columns.status.is_some() && columns.phase != 0 || columns.table.has_same_header(main.table) {
            read_table(page, columns, numbering, &mut rows, log);
        }
    }
    // A status is compared with the row's phase, so nothing is missed while no row has one.
    if main.status.is_none() && rows.iter().any(|row| !row.unassigned) {
        for check in [REQUIREMENTS, CONSISTENCY] {
            log.gap(check, Extent::Part, "the traceability table has no Status column");
        }
    }
    report_unknown_vocabulary(&mut rows, log);
    Some(rows)
}

impl<'t, 'a> Columns<'t, 'a> {
    fn of(table: &'t Table<'a>, numbering: Numbering) -> Option<Self> {
        let names_phase =
            |cell: &str| after_phase(text::skip_marks(cell)).is_some_and(|rest| numbering.take(rest).is_some());
        let phase = table.column(&language::PHASE).or_else(|| table.column_of(names_phase, &[]))?;
        let status = table.column(&language::STATUS).or_else(|| table.column_of(is_status, &[Some(phase)]));
        let by_header = if phase == 0 { table.column(&["req"]) } else { None };
        let id = table.column_of(is_id, &[Some(phase), status]).filter(|id| *id <= 1).or(by_header).unwrap_or(0);
        Some(Self { table, id, phase, status })
    }

    fn is_unmistakable(&self) -> bool {
        self.phase != 0
            && self.table.column_of(is_id, &[]) == Some(self.id)
            && self.status.is_some()
            && self.table.column_of(is_status, &[]) == self.status
            && self.table.column(&["milestone"]).is_none()
    }
}

impl Status {
    fn of(cell: &str) -> Self {
        let state = status::of_cell(cell);
        let completed = if state == Some(State::Open) { status::completed(cell) } else { None };
        Self { words: plain(cell), state, completed }
    }
}

fn is_id(cell: &str) -> bool {
    requirement_ids::take(text::skip_marks(cell)).is_some()
}

fn is_status(cell: &str) -> bool {
    status::of_cell(cell).is_some()
}

/// When most statuses are unknown, the table has words of its own. That is one fault, and not one for each row.
fn report_unknown_vocabulary(rows: &mut [Row], log: &mut Log) {
    let total = rows.iter().filter(|row| row.status_at.is_some()).count();
    let mut unknown: Vec<_> = rows.iter_mut().filter(|row| row.status_at.is_some() && row.state.is_none()).collect();
    if unknown.len() < 2 || 2 * unknown.len() <= total {
        return;
    }
    let example = words::excerpt(&unknown[0].status, 50);
    let example = if example.is_empty() { "an empty one".into() } else { format!("`{example}`") };
    let message = format!(
        "{} of {total} rows have an unknown status, such as {example}; expected {}",
        unknown.len(),
        GSD.usual_statuses
    );
    let places: Vec<_> = unknown.iter_mut().filter_map(|row| row.status_at.take()).collect();
    log.findings.push(Finding::new(&rule::REQUIREMENT_STATUS, places[0].clone(), "Status", message, GSD.status_help));
    for check in [REQUIREMENTS, CONSISTENCY] {
        log.gap(check, Extent::Part, "most statuses in the traceability table are unknown");
    }
}

fn read_table(
    page: &PlanningFile<'_>,
    columns: &Columns<'_, '_>,
    numbering: Numbering,
    rows: &mut Vec<Row>,
    log: &mut Log,
) {
    let Columns { table, id, phase, status } = *columns;
    let needed = phase.max(id).max(status.unwrap_or(0)) + 1;
    // A table has few statuses, each in many rows.
    let mut statuses = FxHashMap::default();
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
        let known = status.map(|cell| statuses.entry(cell).or_insert_with(|| Status::of(cell)).clone());
        let Status { words, state, completed } = known.unwrap_or_default();
        let phases = phases(&plain(cells[phase]), state, numbering);
        let id = plain(cells[id]);
        rows.push(Row {
            members: members(&id),
            id,
            unassigned: phases.is_none(),
            phases: phases.unwrap_or_default(),
            phases_at: page.at(cells[phase]),
            status: words,
            status_at: status.map(|status| page.at(status)),
            state,
            completed,
        });
    }
}

/// An id of a form that we do not know, such as `R1`, stands for itself.
fn members(cell: &str) -> Vec<String> {
    if requirement_ids::take(cell).is_some_and(|(_, rest)| rest.is_empty()) {
        return vec![cell.to_owned()];
    }
    let ids = requirement_ids::in_list(requirement_ids::without_title(cell));
    if ids.is_empty() { vec![cell.to_owned()] } else { ids.into_iter().map(|(id, _)| id).collect() }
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
