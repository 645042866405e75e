//! Reads the validation criteria: top-level items and table rows, or else paragraphs, or else scripts.

use super::leftovers;
use super::sections::Outline;
use crate::audit::plan::model::Criterion;
use crate::audit::plan::template::Holds;
use crate::markdown::page::{Page, is_item, is_prose, units};
use crate::markdown::placeholder::is_dismissal;
use crate::markdown::table::{is_loose_table, tables_in};
use crate::markdown::{Kind, Node};
use crate::text::Span;
use crate::text::{bold_lead, first_line, has_word, skip_marks, split_digits};

pub(super) fn read<'d>(page: &Page<'d>, outline: &Outline<'d>, leftovers: &[&str]) -> Vec<Criterion<'d>> {
    let mut criteria = Vec::new();
    for (section, body) in outline.holding(Holds::Criteria) {
        let mut entries = entries(page, body);
        let has_prefix = |text: &str| section.spec.prefix.as_ref().is_some_and(|it| skip_marks(text).starts_with(it));
        if entries.iter().any(|(_, text)| has_prefix(text)) {
            entries.retain(|(_, text)| has_prefix(text));
        }
        criteria.extend(entries.into_iter().map(|(span, text)| Criterion {
            is_leftover: leftovers::any_in(page, leftovers, &span),
            at: first_line(page.text(span)),
            text: without_id(&text).trim().to_owned(),
        }));
    }
    criteria
}

fn entries(page: &Page<'_>, body: &[Node<'_>]) -> Vec<(Span, String)> {
    let units = units(body);
    let tables = tables_in(body);
    let is_listed = !tables.is_empty() || units.iter().any(|unit| is_item(*unit));
    let mut entries: Vec<(Span, String)> = Vec::new();
    let mut is_open = false;
    for unit in units {
        let text = || page.uncommented(page.span_of(unit.content()));
        if let (Kind::Code { .. }, Some((_, last)), true) = (unit.kind(), entries.last_mut(), is_open) {
            // The command under "Run this:" belongs to it.
            *last += &format!("\n\n{}", unit.raw());
            continue;
        }
        let is_paragraph = || is_prose(unit) && !is_loose_table(unit) && !is_title(unit.content());
        is_open = (is_item(unit) || !is_listed && is_paragraph()) && !is_dismissal(&text());
        entries.extend(is_open.then(|| (unit.span(), text())));
    }
    for row in tables.iter().flat_map(|table| &table.rows).filter(|row| !row.cells.iter().all(|it| is_dismissal(it))) {
        // A row's own number is not a measure.
        let is_number = |(column, cell): &(usize, &&str)| *column == 0 && cell.chars().all(|c| c.is_ascii_digit());
        let cells = row.cells.iter().enumerate().filter(|it| !is_number(it));
        let cells: Vec<_> = cells.map(|(_, cell)| page.uncommented(page.span_of(cell))).collect();
        entries.push((page.span_of(row.at), cells.join(" | ")));
    }
    if entries.is_empty() {
        entries.extend(body.iter().filter(|it| is_script(**it)).map(|it| (it.span(), it.raw().to_owned())));
    }
    entries.sort_by_key(|(span, _)| span.start);
    entries
}

/// A fence of shell commands.
fn is_script(block: Node<'_>) -> bool {
    block.kind() == Kind::Code { fenced: true }
        && has_word(first_line(block.raw()), &["sh", "bash", "shell", "console"])
}

fn is_title(markdown: &str) -> bool {
    bold_lead(markdown).is_some_and(|bold| bold.len() + 4 == markdown.len() && bold.ends_with(':'))
}

/// Drops a label such as `**SC-001**:`, whose number would pass for a measure.
fn without_id(text: &str) -> &str {
    let start = text.trim_start_matches(['*', '_']);
    let after_letters = start.trim_start_matches(|c: char| c.is_ascii_uppercase());
    let (digits, rest) = split_digits(after_letters.strip_prefix('-').unwrap_or(after_letters));
    let is_id = (1..=3).contains(&(start.len() - after_letters.len())) && !digits.is_empty();
    let rest = rest.trim_start_matches(['*', '_']).strip_prefix(':').or(rest.strip_prefix(" |"));
    let is_whole =
        |rest: &&str| is_id && (bold_lead(text).is_none_or(|bold| bold.len() < 10)) && !rest.trim().is_empty();
    rest.filter(is_whole).map_or(text, |rest| rest.strip_prefix("**").unwrap_or(rest))
}
