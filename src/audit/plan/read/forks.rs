//! Cuts the Decision Forks section into forks, whether each is a heading, a bullet, a paragraph or a table row.

use rustc_hash::FxHashMap;

use super::fork_fields::{self, Label};
use crate::audit::plan::model::{Fork, Lean, State};
use crate::markdown::page::{Page, extent, heading_level, is_item, is_prose, units};
use crate::markdown::placeholder::{is_blank, is_dismissal};
use crate::markdown::table::{Table, is_loose_table, tables_in};
use crate::markdown::{Kind, Node, plain};
use crate::text::Span;
use crate::text::{
    bold_lead, first_line, has_phrase, head, skip_marks, split_digits, strip_start, strip_word, trim_separators, words,
};

/// One fork's stretch of the section.
pub(super) struct Piece<'d> {
    pub at: &'d str,
    /// The heading or lead-in, which has the id and title and may have the status.
    pub opening: &'d str,
    pub span: Span,
    pub level: Option<u8>,
}

/// The forks that are not dropped; with none, also the heading, list or table that could not be read as any.
pub(super) fn read<'d>(page: &Page<'d>, body: &[Node<'d>], strict: bool) -> (Vec<Fork<'d>>, Option<&'d str>) {
    let units = units(body);
    let (pieces, outside) = cut(page, &units);
    let blocks: Vec<Node<'d>> = crate::markdown::page::within(body).collect();
    let mut forks: Vec<Fork<'d>> = pieces.iter().map(|it| fork_fields::read(page, it, &blocks, strict)).collect();
    let prose = outside.iter().filter(|it| it.kind() != Kind::Table).map(|it| it.raw());
    let ratifier = prose.filter(|text| names_ratifier(text)).map(|text| page.span_of(text).start).min();
    for table in tables_in(&outside) {
        forks.extend(tabled(page, &table, ratifier.is_some_and(|at| at < page.span_of(table.header.at).start)));
    }
    forks.sort_by_key(|fork| page.span_of(fork.at).start);
    let is_entry = |it: &&Node<'_>| {
        (is_item(**it) || it.kind() == Kind::Table || heading_level(**it).is_some()) && !says_none(it.content())
    };
    let is_excused = units.first().is_some_and(|first| says_none(first.content()));
    let unread = units.iter().find(is_entry).filter(|_| forks.is_empty() && !is_excused).map(|it| first_line(it.raw()));
    (without_echoes(forks).into_iter().filter(|fork| fork.state != Some(State::Dropped)).collect(), unread)
}

/// The pieces, and the units that belong to none.
fn cut<'d>(page: &Page<'d>, units: &[Node<'d>]) -> (Vec<Piece<'d>>, Vec<Node<'d>>) {
    let (mut pieces, mut outside): (Vec<Piece<'d>>, _) = (Vec::new(), Vec::new());
    let (mut is_open, mut has_options) = (false, false);
    for (index, unit) in units.iter().copied().enumerate() {
        let open_level = pieces.last().filter(|_| is_open).and_then(|piece| piece.level);
        let labels = || fork_fields::labels(page, unit.span());
        let mut starts = Vec::new();
        match heading_level(unit) {
            Some(level) if open_level.is_some_and(|open| level > open) => {}
            Some(level) => {
                is_open = heads_a_fork(page, unit, &units[index + 1..]);
                let piece = Piece { at: unit.raw(), opening: unit.content(), span: unit.span(), level: Some(level) };
                starts.extend(is_open.then_some(piece));
            }
            None if is_fork_table(unit) => is_open = false,
            None if open_level.is_some() || !is_item(unit) && !is_prose(unit) || is_loose_table(unit) => {}
            None => {
                starts = lead_ins(page, unit);
                let is_whole = || labels().contains(&Label::Options) && labels().len() > 1;
                if starts.is_empty() && (!is_open || has_options) && is_whole() {
                    let opening = bold_lead(unit.content()).unwrap_or(first_line(unit.content()));
                    starts.push(Piece { at: first_line(unit.raw()), opening, span: unit.span(), level: None });
                }
                has_options = has_options && starts.is_empty() || labels().contains(&Label::Options);
            }
        }
        is_open |= !starts.is_empty();
        match pieces.last_mut() {
            _ if !starts.is_empty() => pieces.extend(starts),
            Some(piece) if is_open => piece.span.end = unit.span().end,
            _ => outside.push(unit),
        }
    }
    (pieces, outside)
}

/// A heading is a fork's when it says so, or when a fork's fields follow it. Otherwise it only groups forks.
fn heads_a_fork(page: &Page<'_>, heading: Node<'_>, after: &[Node<'_>]) -> bool {
    let text = plain(heading.content());
    if id_and_title(&text).0.is_some() || strip_word(skip_marks(&text), "fork").is_some() {
        return true;
    }
    let own = &after[..after.iter().position(|it| heading_level(*it).is_some()).unwrap_or(after.len())];
    let holds_forks = own.iter().any(|unit| is_fork_table(*unit) || !lead_ins(page, *unit).is_empty());
    let labels = fork_fields::labels(page, extent(own));
    !holds_forks && (labels.contains(&Label::Options) || labels.iter().filter(|it| **it != Label::Other).count() > 1)
}

/// The forks that open with their id in an item or paragraph. In bold, one may open any line.
fn lead_ins<'d>(page: &Page<'d>, unit: Node<'d>) -> Vec<Piece<'d>> {
    let mut pieces: Vec<Piece<'d>> = Vec::new();
    let first = unit.children().next().filter(|it| is_prose(*it)).unwrap_or(unit).content();
    for (nth, line) in first.lines().map(str::trim).enumerate() {
        let start = page.span_of(line).start;
        let bold = bold_lead(head(page.text(start..page.span_of(first).end), 400));
        let text = plain(bold.unwrap_or(line));
        let is_opening = leading_id(&text).is_some_and(|(id, rest)| {
            let is_range = rest.strip_prefix(['–', '-', '/']).is_some_and(|it| leading_id(it).is_some());
            let is_set_off = !rest.trim_start().starts_with(|c: char| c.is_alphanumeric() || ",'’&".contains(c));
            let is_titled = bold.is_some() && rest.trim_start().starts_with(char::is_uppercase);
            id.starts_with('F') && !is_range && (is_set_off || is_titled)
        });
        if is_opening && (nth == 0 || bold.is_some() && !id_and_title(&text).1.is_empty()) {
            if let Some(previous) = pieces.last_mut() {
                previous.span.end = start;
            }
            let at = if nth == 0 { first_line(unit.raw()) } else { line };
            let opening = bold.filter(|_| !id_and_title(&text).1.is_empty()).unwrap_or(line);
            pieces.push(Piece { at, opening, span: start..unit.span().end, level: None });
        }
    }
    pieces
}

/// Splits "Fork F1: Title". The id may also close the title, as "(F1)".
pub(super) fn id_and_title(text: &str) -> (Option<String>, &str) {
    if let Some((id, rest)) = leading_id(text) {
        return (Some(id), trim_separators(rest));
    }
    let closing = text
        .rsplit_once('(')
        .and_then(|(_, end)| leading_id(end).filter(|(id, rest)| id.starts_with('F') && *rest == ")"));
    (closing.map(|(id, _)| id), trim_separators(strip_word(skip_marks(text), "fork").unwrap_or(text)))
}

/// `F1`, `F-1`, `F1b`, `D3`, or any of them or a number after `Fork`; numbering may come first.
fn leading_id(text: &str) -> Option<(String, &str)> {
    let text = skip_marks(skip_marks(text).trim_start_matches(|c: char| c.is_ascii_digit() || c == '.'));
    let named = strip_word(text, "fork").map(skip_marks);
    let text = named.unwrap_or(text);
    let letters = ["F", "DF", "D", "Q"].into_iter().find_map(|it| {
        let rest = strip_start(text, it)?;
        Some((it, rest.strip_prefix('-').unwrap_or(rest))).filter(|(_, rest)| !split_digits(rest).0.is_empty())
    });
    let (letters, rest) = letters.or(named.map(|rest| ("F", rest)))?;
    let number =
        words(rest).next().filter(|it| rest.starts_with(it) && it.starts_with(|c: char| c.is_ascii_digit()))?;
    (split_digits(number).1.len() <= 1).then(|| (format!("{letters}{number}"), &rest[number.len()..]))
}

fn is_fork_table(unit: Node<'_>) -> bool {
    let has_id = |cell: &str| leading_id(&plain(cell)).is_some_and(|(id, _)| id.starts_with('F'));
    tables_in(&[unit]).iter().any(|table| table.column_of(has_id, &[]) == Some(0))
}

fn tabled<'d>(page: &Page<'d>, table: &Table<'d>, has_shared_ratifier: bool) -> Vec<Fork<'d>> {
    let id = table.column_of(|cell| leading_id(&plain(cell)).is_some(), &[]).filter(|column| *column == 0);
    let status = table.column(&["status", "state"]);
    let ratifier = table.column(&["ratif", "owner", "decider", "approver"]);
    let locked = table.column_besides(&["locked"], &[status, ratifier]);
    let lean = table.column(&["lean", "recommend"]);
    let choice = locked.or(table.column(&["choice", "chosen", "outcome", "resolution"]));
    let options = table.column_besides(&["option", "alternative"], &[choice, lean]);
    let question = table.column(&["context", "question"]);
    let decision = table.column_besides(&["decision"], &[choice, lean]);
    let title = table.column_besides(&["title", "fork", "topic"], &[id]).or(question).or(decision);
    let context = question.or(decision).or(title);
    if id.is_none() && options.is_none() {
        return Vec::new();
    }
    let fork = |row: &crate::markdown::table::TableRow<'d>| {
        let filled = |column: Option<usize>| column.map(|it| row.cell(it)).filter(|cell| !is_blank(cell));
        let first = plain(row.cell(0));
        let (own_id, own_title) = id_and_title(&first);
        // Whatever stands in a column of ids is one.
        let is_word = id.is_some() && !first.contains(' ') && !is_blank(&first);
        let chosen = filled(choice).filter(|cell| !is_dismissal(cell));
        let stated = filled(status).map(|cell| fork_fields::state(cell).unwrap_or(State::Open));
        let implied =
            chosen.filter(|_| locked.is_some()).map(|cell| fork_fields::leading_state(cell).unwrap_or(State::Locked));
        let has_lean = chosen.or(filled(lean)).or(filled(decision.filter(|_| question.is_some()))).is_some();
        Fork {
            id: own_id.or(is_word.then(|| first.clone())),
            title: filled(title).map_or_else(|| own_title.to_owned(), plain),
            at: row.at,
            has_context: filled(context).is_some(),
            options: filled(options).map_or(0, |cell| fork_fields::inline_options(page.prose_of(cell))),
            table_without_options: options.is_none().then_some(table.header.at),
            lean: if has_lean { Lean::Stated } else { Lean::Missing },
            has_ratifier: has_shared_ratifier || filled(ratifier).is_some(),
            state: if row.cell(0).starts_with("~~") { Some(State::Dropped) } else { stated.or(implied) },
        }
    };
    table
        .rows
        .iter()
        .filter(|row| !is_dismissal(row.cell(0)) || row.cells.iter().any(|it| !is_dismissal(it)))
        .map(fork)
        .collect()
}

fn names_ratifier(text: &str) -> bool {
    words(text).any(|word| strip_start(word, "ratif").is_some())
        || has_phrase(text, &["locked by", "decided by", "approved by"])
}

fn says_none(text: &str) -> bool {
    is_dismissal(text) || words(text).next().is_some_and(|word| crate::text::is_one_of(word, &["no", "none"]))
}

/// Drops a summary line or later note that repeats the id of a fork written out elsewhere.
fn without_echoes(forks: Vec<Fork<'_>>) -> Vec<Fork<'_>> {
    let fullness = |fork: &Fork<'_>| (fork.options.min(2), fork.has_context, fork.at.starts_with('#'));
    let mut fullest = FxHashMap::default();
    for fork in &forks {
        let best = fullest.entry(fork.id.clone()).or_insert(fullness(fork));
        *best = fullness(fork).max(*best);
    }
    let is_own = |fork: &Fork<'_>| {
        fork.id.is_none() || fork.has_context && fork.at.starts_with('#') || fullest[&fork.id] == fullness(fork)
    };
    forks.into_iter().filter(is_own).collect()
}
