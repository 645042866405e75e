//! Tables, with columns found by what their headers say.

use super::page::{is_prose, within};
use super::text::{is_blank, strip_start, words};
use crate::markdown::{Kind, Node, cells};
use crate::workspace::span_within;

pub(super) struct Table<'d> {
    pub header: Line<'d>,
    /// Without the empty ones.
    pub rows: Vec<Line<'d>>,
}

pub(super) struct Line<'d> {
    pub at: &'d str,
    pub cells: Vec<&'d str>,
}

impl<'d> Line<'d> {
    /// A cell that the row lacks is empty, at the row's end.
    pub fn cell(&self, column: usize) -> &'d str {
        self.cells.get(column).copied().unwrap_or(&self.at[self.at.len()..])
    }
}

impl Table<'_> {
    /// The first column whose header has a word that starts with one of `stems`, the best stem first.
    pub fn column(&self, stems: &[&str]) -> Option<usize> {
        self.column_besides(stems, &[])
    }

    pub fn column_besides(&self, stems: &[&str], taken: &[Option<usize>]) -> Option<usize> {
        let free = || self.header.cells.iter().enumerate().filter(|(column, _)| !taken.contains(&Some(*column)));
        // A remark in a header may name another column: "Alongside (merge order follows Depends on)".
        let says = |header: &str, stem: &str| {
            words(header.split('(').next().unwrap_or(header)).any(|word| strip_start(word, stem).is_some())
        };
        stems.iter().find_map(|stem| free().find(|(_, header)| says(header, stem))).map(|(column, _)| column)
    }

    /// The first column in which more than half of the cells pass a test.
    pub fn column_of(&self, test: impl Fn(&str) -> bool, taken: &[Option<usize>]) -> Option<usize> {
        let passes =
            |column: &usize| 2 * self.rows.iter().filter(|row| test(row.cell(*column))).count() > self.rows.len();
        (0..self.header.cells.len().min(20)).filter(|column| !taken.contains(&Some(*column))).find(passes)
    }
}

/// The tables in these blocks, those outside lists only. Lines of cells that Markdown does not take for a table are
/// read too: one with a faulty line under its header, or the rest of one after a blank line.
pub(super) fn tables<'d>(blocks: &[Node<'d>]) -> Vec<Table<'d>> {
    let mut tables: Vec<Table<'d>> = Vec::new();
    let mut continues = false;
    for block in blocks {
        let lines: Vec<&str> = match block.kind() {
            Kind::Table | Kind::Quote => {
                within(&[*block]).filter(|it| it.kind() == Kind::Row && it.raw().contains('|')).map(Node::raw).collect()
            }
            Kind::Html => continue,
            _ if is_loose_table(*block) => {
                block.content().lines().map(str::trim).filter(|it| it.starts_with('|')).collect()
            }
            _ => Vec::new(),
        };
        let mut lines = lines.into_iter();
        if !continues || block.kind() == Kind::Table {
            tables.extend(lines.next().map(|at| Table { header: Line { at, cells: cells(at) }, rows: Vec::new() }));
        }
        continues = block.kind() == Kind::Table || is_loose_table(*block);
        if let Some(table) = tables.last_mut() {
            let width = table.header.cells.len();
            table.rows.extend(lines.filter(|at| !is_blank(at)).map(|at| Line { at, cells: split(at, width) }));
        }
    }
    tables
}

pub(super) fn is_loose_table(block: Node<'_>) -> bool {
    (is_prose(block) || block.kind() == Kind::Code { fenced: false }) && block.raw().starts_with('|')
}

/// A bare `|` within code adds a cell, which is put back when the row has too many.
fn split(row: &str, width: usize) -> Vec<&str> {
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
