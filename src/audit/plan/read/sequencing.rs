//! Reads the table of phases with their sizes and dependencies.

use rustc_hash::{FxHashMap, FxHashSet};

use super::ids::{self, Lead, Prefix};
use crate::audit::plan::model::{Everything, Phase, PhaseId, Related, Row};
use crate::markdown::table::{Table, TableRow, tables_in};
use crate::markdown::{Node, plain};
use crate::text::{has_word, is_one_of, strip_word, trim_separators, words};

/// After a bare number, these make it an amount or a day.
#[rustfmt::skip]
const UNITS: &[&str] = &[
    "min", "minutes", "hour", "hours", "day", "days", "week", "weeks", "month", "months", "prs", "approvals",
    "sprints", "x", "january", "february", "march", "april", "may", "june", "july", "august", "september", "october",
    "november", "december", "jan", "feb", "mar", "apr", "jun", "jul", "aug", "sep", "sept", "oct", "nov", "dec",
];

/// These may stand before the phase that a row waits for.
const LEAD_WORDS: &[&str] = &["after", "needs", "requires", "follows", "depends on", "blocked by"];

/// The sequencing tables, with their columns found.
pub(super) struct Schedule<'d>(Vec<(Table<'d>, Columns)>);

struct Columns {
    phase: usize,
    size: Option<usize>,
    depends_on: Option<usize>,
    parallel_with: Option<usize>,
}

/// The phases that a table may name.
struct Known<'p> {
    ids: FxHashSet<&'p PhaseId>,
    stems: FxHashSet<&'p str>,
    names: FxHashMap<String, &'p PhaseId>,
}

impl<'d> Schedule<'d> {
    pub fn find(body: &[Node<'d>]) -> Self {
        let mut all: Vec<_> = tables_in(body).into_iter().map(|table| (Columns::of(&table), table)).collect();
        // The section may hold other tables too, such as one of waves or a key to the sizes.
        let fitness = |(columns, table): &(Columns, Table<'_>)| {
            let is_of_phases = table.column(&["phase"]) == Some(columns.phase);
            let has_ids = table.rows.iter().any(|row| ids::leading(&plain(row.cell(columns.phase))).is_some());
            (has_ids || is_of_phases, columns.size.is_some(), is_of_phases)
        };
        let best = all.iter().map(fitness).max();
        all.retain(|it| Some(fitness(it)) == best);
        Self(all.into_iter().map(|(columns, table)| (table, columns)).collect())
    }

    /// Each row that starts with an id, with its name, for a plan whose phases the table defines.
    pub fn entries(&self) -> Vec<(PhaseId, String, &'d str)> {
        let entry = |(line, columns): (&TableRow<'d>, &Columns)| {
            let text = plain(line.cell(columns.phase));
            let lead = ids::leading(&text).filter(|_| !line.cell(columns.phase).starts_with("~~"))?;
            Some((lead.id, trim_separators(lead.rest).to_owned(), line.at))
        };
        self.lines().filter_map(entry).collect()
    }

    pub fn rows(&self, phases: &[Phase<'_>]) -> Vec<Row<'d>> {
        let known = Known {
            ids: phases.iter().map(|phase| &phase.id).collect(),
            stems: phases.iter().map(|phase| phase.id.stem.as_str()).collect(),
            names: phases.iter().filter(|it| !it.name.is_empty()).map(|it| (it.name.to_lowercase(), &it.id)).collect(),
        };
        let mut rows = Vec::new();
        for (line, columns) in self.lines() {
            let cell = line.cell(columns.phase);
            let size_cell = columns.size.map(|column| line.cell(column));
            let related = |column: Option<usize>| column.map_or_else(Vec::new, |it| known.related(line.cell(it)));
            let named = known.named(&plain(cell)).into_iter().filter(|id| known.has(id) || !cell.starts_with("~~"));
            for (nth, id) in named.enumerate() {
                // A row for several phases gives its dependencies once.
                let related = |column: Option<usize>| related(column.filter(|_| nth == 0));
                rows.push(Row {
                    is_known: known.has(&id),
                    id,
                    at: line.at,
                    size: size_cell.and_then(|cell| ids::size(&plain(cell))),
                    size_cell,
                    depends_on: related(columns.depends_on),
                    depends_on_everything: columns.depends_on.and_then(|column| everything(line.cell(column))),
                    parallel_with: related(columns.parallel_with),
                });
            }
        }
        rows
    }

    fn lines(&self) -> impl Iterator<Item = (&TableRow<'d>, &Columns)> {
        self.0.iter().flat_map(|(table, columns)| table.rows.iter().map(move |line| (line, columns)))
    }
}

impl Columns {
    fn of(table: &Table<'_>) -> Self {
        let parallel_with = table.column(&["parallel", "alongside", "concurren"]);
        let depends_on = table
            .column_besides(&["depend", "deps", "prereq", "requires", "needs", "after", "blocked"], &[parallel_with]);
        let has_ids = |column: &usize| table.rows.iter().any(|row| ids::leading(&plain(row.cell(*column))).is_some());
        let named = table.column_besides(&["phase"], &[parallel_with, depends_on]);
        let phase = named.filter(has_ids).or(Some(0).filter(has_ids)).or(named).unwrap_or(0);
        let taken = [Some(phase), parallel_with, depends_on];
        let size = table
            .column_besides(&["size", "sizing"], &taken)
            .or_else(|| table.column_of(|cell| ids::only_size(&plain(cell)).is_some(), &taken))
            .or_else(|| table.column_besides(&["effort", "complexity", "estimate"], &taken));
        Self { phase, size, depends_on, parallel_with }
    }
}

impl Known<'_> {
    /// A part is known if its phase is, and a phase's number if one of its parts is.
    fn has(&self, id: &PhaseId) -> bool {
        self.ids.contains(id) || self.ids.contains(&id.parent()) || id.part.is_empty() && self.stems.contains(&*id.stem)
    }

    /// The phases of a row's first cell, by id or else by name.
    fn named(&self, text: &str) -> Vec<PhaseId> {
        match ids::run(text) {
            Some((ids, last)) if ids.iter().all(|id| self.has(id)) || is_phase_shaped(&last, &ids) => ids,
            _ => self.names.get(&text.to_lowercase()).map(|id| (*id).clone()).into_iter().collect(),
        }
    }

    fn related<'d>(&self, cell: &'d str) -> Vec<Related<'d>> {
        let text = plain(&cell.replace("<br", ", <br"));
        let item = |item: &String| {
            // In "after 6" the number may be anything, so it counts only if it is a phase.
            let worded = LEAD_WORDS.iter().find_map(|word| strip_word(item, word)).map(str::trim_start);
            let Some((ids, last)) = ids::run(worded.unwrap_or(item)) else {
                let id = *self.names.get(&item.to_lowercase())?;
                return Some(Related { cell, known: vec![id.clone()], unknown: Vec::new() });
            };
            // "2 weeks of soak" and "Phase 4 of the billing plan" are none of this plan's phases.
            let next = words(last.rest).next().unwrap_or_default();
            if last.prefix == Prefix::None && is_one_of(next, UNITS)
                || next == "of"
                || last.prefix == Prefix::Other && !self.has(&last.id)
            {
                return None;
            }
            let is_shaped =
                worded.is_none() && is_phase_shaped(&last, &ids) || item.len() == 1 && self.stems.contains("A");
            let (known, unknown): (Vec<_>, Vec<_>) = ids.into_iter().partition(|id| self.has(id));
            (is_shaped || unknown.is_empty()).then_some(Related { cell, known, unknown })
        };
        ids::items(&text).iter().filter_map(item).collect()
    }
}

/// Reads "All", "All previous phases" or "Everything else", but not "All tests pass" or "All but 3".
fn everything(cell: &str) -> Option<Everything> {
    const EARLIER: &[&str] = &["above", "previous", "prior", "earlier", "preceding"];
    const FILLERS: &[&str] = &["after", "all", "everything", "of", "the", "other", "others", "else", "phases"];
    let text = crate::text::without_parentheses(cell);
    let says_no_more = words(&text).all(|word| is_one_of(word, FILLERS) || is_one_of(word, EARLIER));
    let meant = if has_word(&text, EARLIER) { Everything::Earlier } else { Everything::Others };
    (says_no_more && has_word(&text, &["all", "everything"])).then_some(meant)
}

/// Whether ids that match no phase were still meant as phases, unlike "48h soak", "404 page" or a date.
fn is_phase_shaped(last: &Lead<'_>, ids: &[PhaseId]) -> bool {
    let is_long = |id: &PhaseId| id.stem.len() > 2;
    let is_date = ids.len() > 1 && is_long(&ids[0]) || ids.len() > 2 && last.id.stem.len() == 4;
    let is_quantity = is_date || last.rest.starts_with(' ') && is_long(&last.id);
    match last.prefix {
        Prefix::Phase => true,
        Prefix::P => last.id.is_numeric(),
        Prefix::Other => false,
        Prefix::None => last.id.is_numeric() && !is_quantity && last.id.letter().is_none_or(|letter| letter < b'h'),
    }
}
