//! Reads the risks: a table's rows, or else headings, items and paragraphs with the labelled lines under them.

use crate::audit::plan::model::{Mitigation, Risk};
use crate::markdown::label::fields;
use crate::markdown::page::{Page, heading_level, is_item, is_prose, units};
use crate::markdown::placeholder::{is_dismissal, is_placeholder};
use crate::markdown::table::{Table, TableRow, is_loose_table, tables_in};
use crate::markdown::{Kind, Node, plain};
use crate::text::{Span, span_within};
use crate::text::{bold_lead, first_line, has_phrase, has_word, head, is_one_of, strip_start, words};

#[rustfmt::skip]
const LEVELS: &[&str] = &[
    "low", "medium", "med", "moderate", "high", "critical", "severe", "minor", "major", "negligible", "catastrophic",
    "blocker", "p0", "sev1",
];
#[rustfmt::skip]
const CUES: &[&str] = &[
    "fallback", "fall back", "falls back", "workaround", "contingency", "countermeasure", "remedy", "rollback",
    "roll back", "addressed by", "handled by", "guarded by", "prevented by", "covered by",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Impact,
    Mitigation,
    Other,
}

const LABELS: [(&str, Label); 12] = [
    ("impact", Label::Impact),
    ("severity", Label::Impact),
    ("level", Label::Impact),
    ("consequence", Label::Impact),
    ("mitigation", Label::Mitigation),
    ("mitigations", Label::Mitigation),
    ("fallback", Label::Mitigation),
    ("response", Label::Mitigation),
    ("likelihood", Label::Other),
    ("probability", Label::Other),
    ("description", Label::Other),
    ("owner", Label::Other),
];

/// A unit with those after it that only add to it.
struct RiskText<'d> {
    first: Node<'d>,
    span: Span,
    has_fields: bool,
}

pub(super) fn read<'d>(page: &Page<'d>, body: &[Node<'d>]) -> Vec<Risk<'d>> {
    let body = without_questions(body);
    let mut tables = tables_in(&body);
    let is_of_risks = |table: &Table<'_>| table.column(&["risk", "impact", "sev", "mitigat"]).is_some();
    if tables.iter().any(is_of_risks) {
        tables.retain(is_of_risks);
    }
    let mut risks: Vec<Risk<'d>> = tables.iter().flat_map(|table| tabled(page, table)).collect();
    // Beside a table, a bullet is a note unless it is written out as a risk.
    let is_risk = |(entry, risk): &(RiskText<'_>, Risk<'_>)| {
        tables.is_empty() || is_item(entry.first) && risk.has_impact && risk.mitigation != Mitigation::Missing
    };
    let written = entries(page, &body).into_iter().map(|entry| {
        let text = entry.first.children().next().unwrap_or(entry.first).content();
        let name = plain(bold_lead(text).filter(|it| words(it).any(|word| !is_label_word(word))).unwrap_or(text));
        let (has_impact, mitigation) = weigh(page, entry.span.clone());
        let risk = Risk { name, at: first_line(entry.first.raw()), has_impact, mitigation };
        (entry, risk)
    });
    risks.extend(written.filter(is_risk).map(|(_, risk)| risk));
    risks
}

/// "Risks and open questions" holds both.
fn without_questions<'d>(body: &[Node<'d>]) -> Vec<Node<'d>> {
    let mut is_questions = false;
    let is_kept = |block: &Node<'_>| {
        let lead =
            heading_level(*block).map(|_| block.content()).or(bold_lead(block.content()).filter(|_| is_prose(*block)));
        let is_title = |lead: &&str| heading_level(*block).is_some() || has_word(lead, &["questions", "risks"]);
        if let Some(lead) = lead.filter(is_title) {
            is_questions = has_word(lead, &["questions", "assumptions"]) && !has_word(lead, &["risk", "risks"]);
        }
        !is_questions
    };
    body.iter().copied().filter(is_kept).collect()
}

fn tabled<'d>(page: &Page<'d>, table: &Table<'d>) -> Vec<Risk<'d>> {
    let chance = table.column(&["likelihood", "probab"]).filter(|it| table.column(&["impact", "sev"]) != Some(*it));
    let mitigation = table.column(&[
        "mitigat", "response", "fallback", "counter", "remed", "handling", "control", "guard", "action", "plan",
    ]);
    let impact = table
        .column_besides(&["impact", "sev", "level", "consequence", "priority", "rating", "effect"], &[mitigation])
        .or_else(|| {
            table.column_of(
                |cell| words(cell).next().is_some_and(|it| is_one_of(it, LEVELS)),
                &[Some(0), chance, mitigation],
            )
        });
    let width = table.header.cells.len();
    let name = table.column_besides(&["risk"], &[impact, mitigation]).unwrap_or(0);
    // Headers in other words, or in another language, are taken to be in the template's order.
    let spare = |column: usize| {
        (width == 3 && name == 0 && ![chance, impact, mitigation].contains(&Some(column))).then_some(column)
    };
    let is_owner = table.column(&["owner", "status"]).is_some();
    let (impact, mitigation) =
        (impact.or(spare(1).filter(|_| !is_owner)), mitigation.or(spare(2).filter(|_| !is_owner)));
    let risk = |row: &TableRow<'d>| {
        let in_prose = weigh(page, page.span_of(row.cell(name)));
        Risk {
            name: plain(row.cell(name)),
            at: row.at,
            has_impact: impact.map_or(in_prose.0, |column| !is_placeholder(row.cell(column))),
            mitigation: mitigation.map_or(in_prose.1, |column| stated_mitigation(row.cell(column))),
        }
    };
    // A row with one bold cell titles the rows under it.
    let is_title = |row: &&TableRow<'_>| row.cell(0).starts_with("**") && row.cells.len() == 1;
    table.rows.iter().filter(|row| !is_title(row) && !row.cells.iter().all(|it| says_none(it))).map(risk).collect()
}

fn entries<'d>(page: &Page<'d>, body: &[Node<'d>]) -> Vec<RiskText<'d>> {
    let mut entries: Vec<RiskText<'d>> = Vec::new();
    let mut awaits_list = false;
    for unit in units(body) {
        if !(is_item(unit) || is_prose(unit) || matches!(unit.kind(), Kind::Heading(_))) || is_loose_table(unit) {
            continue;
        }
        let labelled = fields(page, unit.span(), &LABELS);
        let opens = words(unit.content()).next().map(|word| page.span_of(word).start);
        let is_field = labelled.first().is_some_and(|field| Some(field.start) == opens);
        let is_awaited = awaits_list && is_item(unit);
        awaits_list = is_awaited || !is_item(unit) && labelled.last().is_some_and(|field| !field.is_filled(page));
        match entries.last_mut() {
            Some(last) if is_field || is_awaited || is_prose(unit) && heading_level(last.first).is_some() => {
                last.span.end = unit.span().end;
                last.has_fields |= !labelled.is_empty();
            }
            _ => entries.push(RiskText { first: unit, span: unit.span(), has_fields: !labelled.is_empty() }),
        }
    }
    // A heading or paragraph with no field, over a list or a deeper heading, only introduces it.
    let depth = |entry: &RiskText<'_>| heading_level(entry.first).unwrap_or(if is_item(entry.first) { 8 } else { 7 });
    let depths: Vec<u8> = entries.iter().map(depth).collect();
    let is_plain =
        |entry: &RiskText<'_>| is_prose(entry.first) && !entry.has_fields && bold_lead(entry.first.content()).is_none();
    let is_all_plain = entries.iter().all(is_plain);
    let is_risk = |(index, entry): &(usize, RiskText<'_>)| {
        let introduces = !entry.has_fields && depths.get(index + 1).is_some_and(|next| *next > depths[*index]);
        !introduces && (is_all_plain || !is_plain(entry)) && !says_none(entry.first.content())
    };
    entries.into_iter().enumerate().filter(is_risk).map(|(_, entry)| entry).collect()
}

/// Whether prose gives an impact, and a mitigation.
fn weigh(page: &Page<'_>, span: Span) -> (bool, Mitigation) {
    let prose = &page.prose[span.clone()];
    let labelled = fields(page, span, &LABELS);
    let value = |label| {
        let field = labelled.iter().find(|field| field.label == label)?;
        Some(page.text(field.value.clone()).trim_matches(|c: char| c.is_whitespace() || "*_|".contains(c)))
    };
    let is_level = |word: &str| is_one_of(word, LEVELS) && !prose[span_within(prose, word).end..].starts_with("-level");
    let has_impact = value(Label::Impact).map_or_else(|| words(prose).any(is_level), |it| !is_placeholder(it));
    let mitigation = match value(Label::Mitigation) {
        Some(value) => stated_mitigation(value),
        None if is_open(prose) => Mitigation::Open,
        None if words(prose).any(|it| strip_start(it, "mitigat").is_some()) || has_phrase(prose, CUES) => {
            Mitigation::Stated
        }
        None => Mitigation::Missing,
    };
    (has_impact, mitigation)
}

fn stated_mitigation(markdown: &str) -> Mitigation {
    let opening = words(markdown).take(2).collect::<Vec<_>>().join(" ");
    if is_open(&opening) || opening.eq_ignore_ascii_case("none identified") {
        Mitigation::Open
    } else if is_placeholder(markdown) {
        Mitigation::Missing
    } else {
        Mitigation::Stated
    }
}

fn is_open(prose: &str) -> bool {
    has_phrase(prose, &["no mitigation", "no mitigations", "no known mitigation", "unmitigated"])
}

/// "None identified", or "No known risks."
fn says_none(markdown: &str) -> bool {
    let mut opening = words(head(markdown, 100)).take(4);
    is_dismissal(markdown)
        || opening.next().is_some_and(|it| it.eq_ignore_ascii_case("no"))
            && opening.any(|it| is_one_of(it, &["risk", "risks"]))
}

fn is_label_word(word: &str) -> bool {
    word.eq_ignore_ascii_case("risk") || is_one_of(word, LEVELS)
}
