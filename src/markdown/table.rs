//! Pipe tables, with columns found by what their headers say.
//!
//! Tables are read by line, because Markdown's own rules lose rows to a blank line or a stray cell.

use super::page::is_prose;
use super::placeholder::is_blank;
use super::{Kind, Node, plain};
use crate::text::{span_within, strip_start};

pub(crate) struct Table<'d> {
    pub header: TableRow<'d>,
    /// Whether a `|---|` line follows the header.
    pub has_rule: bool,
    /// The rows that are not empty.
    pub rows: Vec<TableRow<'d>>,
}

pub(crate) struct TableRow<'d> {
    /// The whole line.
    pub at: &'d str,
    pub cells: Vec<&'d str>,
}

/// The tables in these lines. Rows that stand apart, with no header of their own, continue the table above them.
pub(crate) fn tables<'d>(lines: &[&'d str]) -> Vec<Table<'d>> {
    let mut tables: Vec<Table<'d>> = Vec::new();
    let mut in_table = false;
    for (index, line) in lines.iter().map(|line| line.trim()).enumerate() {
        // An empty row of dashes looks like the rule under a header, so only the first of a run of rows can be a header.
        let has_rule = !in_table && line.contains('|') && lines.get(index + 1).is_some_and(|next| is_rule(next));
        if has_rule || tables.is_empty() && line.starts_with('|') {
            tables.push(Table { header: TableRow { at: line, cells: cells(line) }, has_rule, rows: Vec::new() });
            in_table = true;
        } else if let Some(table) = tables.last_mut() {
            in_table = line.starts_with('|') || in_table && table.accepts_without_leading_bar(line);
            if in_table && !is_blank(line) {
                table.rows.push(TableRow { at: line, cells: cells_for(line, table.header.cells.len()) });
            }
        }
    }
    tables
}

/// The tables in these blocks. Those inside lists are left out.
pub(crate) fn tables_in<'d>(blocks: &[Node<'d>]) -> Vec<Table<'d>> {
    let mut lines = Vec::new();
    for block in blocks {
        if block.kind() == Kind::Table || is_loose_table(*block) {
            lines.extend(block.raw().lines());
        } else if block.kind() == Kind::Quote {
            lines.extend(block.raw().lines().map(|line| line.trim_start_matches(['>', ' '])));
        }
        lines.push("");
    }
    tables(&lines)
}

/// Whether a block is lines of cells that Markdown does not take for a table.
pub(crate) fn is_loose_table(block: Node<'_>) -> bool {
    (is_prose(block) || block.kind() == Kind::Code { fenced: false }) && block.raw().starts_with('|')
}

/// The trimmed cells of a row.
pub(crate) fn cells(row: &str) -> Vec<&str> {
    let row = row.trim();
    let row = row.strip_prefix('|').unwrap_or(row);
    let mut cells = Vec::new();
    let mut start = 0;
    for bar in memchr::memchr_iter(b'|', row.as_bytes()).filter(|bar| !row[..*bar].ends_with('\\')) {
        cells.push(row[start..bar].trim());
        start = bar + 1;
    }
    if start < row.len() {
        cells.push(row[start..].trim());
    }
    cells
}

impl Table<'_> {
    /// The first column whose header has a word that starts with one of `stems`. Earlier stems are tried first.
    pub fn column(&self, stems: &[&str]) -> Option<usize> {
        self.column_besides(stems, &[])
    }

    /// The same, among the columns that are not `taken`.
    ///
    /// A remark in parentheses may speak of another column, as in "Notes (by phase)". So it counts only when no
    /// header has the word elsewhere and the remark starts with it, as the translation in "Fase (phase)" does.
    pub fn column_besides(&self, stems: &[&str], taken: &[Option<usize>]) -> Option<usize> {
        let find = |says: fn(&str, &str) -> bool| {
            let free = || self.header.cells.iter().enumerate().filter(|(column, _)| !taken.contains(&Some(*column)));
            stems.iter().find_map(|stem| free().find(|(_, header)| says(header, stem))).map(|(column, _)| column)
        };
        find(|header, stem| has_stem(split_remark(header).0, stem))
            .or_else(|| find(|header, stem| strip_start(split_remark(header).1, stem).is_some()))
    }

    /// The first column, besides those `taken`, in which more than half of the cells pass a test.
    pub fn column_of(&self, test: impl Fn(&str) -> bool, taken: &[Option<usize>]) -> Option<usize> {
        let passes =
            |column: &usize| self.rows.iter().filter(|row| test(row.cell(*column))).nth(self.rows.len() / 2).is_some();
        (0..self.header.cells.len().min(20)).filter(|column| !taken.contains(&Some(*column))).find(passes)
    }

    pub fn has_same_header(&self, other: &Self) -> bool {
        let titles =
            |table: &Self| table.header.cells.iter().map(|cell| plain(cell).to_lowercase()).collect::<Vec<_>>();
        titles(self) == titles(other)
    }

    /// Under a table whose lines start with a bar, a line without one may be prose that happens to hold a bar.
    fn accepts_without_leading_bar(&self, line: &str) -> bool {
        line.contains('|') && (!self.header.at.starts_with('|') || cells(line).len() == self.header.cells.len())
    }
}

impl<'d> TableRow<'d> {
    /// A cell that the row lacks is empty, and lies at the row's end.
    pub fn cell(&self, column: usize) -> &'d str {
        self.cells.get(column).copied().unwrap_or(&self.at[self.at.len()..])
    }
}

fn split_remark(header: &str) -> (&str, &str) {
    header.split_once(['(', '（']).unwrap_or((header, ""))
}

fn has_stem(text: &str, stem: &str) -> bool {
    text.char_indices().any(|(start, _)| {
        strip_start(&text[start..], stem).is_some() && !text[..start].ends_with(|c: char| c.is_ascii_alphanumeric())
    })
}

/// Editors turn hyphens into longer dashes, so those count too.
fn is_rule(line: &str) -> bool {
    let is_dash = |c| matches!(c, '-' | '–' | '—' | '=');
    line.contains('|')
        && line.contains(is_dash)
        && line.chars().all(|c| is_dash(c) || c.is_whitespace() || "|:".contains(c))
}

/// A bare `|` inside code splits a cell. The pieces are joined again when the row has more cells than `width`.
fn cells_for(row: &str, width: usize) -> Vec<&str> {
    let pieces = cells(row);
    if pieces.len() <= width {
        return pieces;
    }
    let mut joined: Vec<&str> = Vec::new();
    let mut is_in_code = false;
    for piece in pieces {
        match joined.last_mut() {
            Some(last) if is_in_code => *last = &row[span_within(row, last).start..span_within(row, piece).end],
            _ => joined.push(piece),
        }
        is_in_code ^= piece.matches('`').count() % 2 == 1;
    }
    joined
}
