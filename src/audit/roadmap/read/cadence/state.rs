//! Cadence's STATE.md: a title and four fields.

use jiff::civil::Date;

use super::{Log, Misspellings, PlanningFile, take_id};
use crate::audit::Extent;
use crate::audit::roadmap::CONSISTENCY;
use crate::audit::roadmap::catalogue as rule;
use crate::audit::roadmap::dialect::LIFECYCLE;
use crate::audit::roadmap::id::take_number;
use crate::audit::roadmap::model::{Cursor, Position};
use crate::audit::roadmap::phases::Key;
use crate::finding::Finding;
use crate::markdown::label;
use crate::markdown::line;
use crate::text;
use crate::words;

const FIELDS: [&str; 5] = ["Phase", "Plan", "Status", "Next", "Updated"];

struct Field<'a> {
    name: &'static str,
    line: &'a str,
    value: &'a str,
}

/// `may_be_closed` says that the roadmap is not known to list a phase.
pub(super) fn read(page: &PlanningFile<'_>, strict: bool, may_be_closed: bool, log: &mut Log) -> Cursor {
    let (fields, mut extra) = sort_lines(page, strict, log);
    let has = |name: &str| fields.iter().any(|field| field.name == name);
    let is_closed = !strict && may_be_closed && !has("Phase") && !has("Status");
    let required: &[_] = if is_closed { &["Next", "Updated"] } else { &["Phase", "Status", "Next", "Updated"] };
    if let Some(first) = fields.first().filter(|_| is_closed) {
        // The sentence that says so stands above the fields.
        let start = |text| page.source.span_of(text).start;
        extra.retain(|text| start(text) > start(first.line));
    }
    let missing: Vec<_> = required.iter().copied().filter(|name| !has(name)).collect();
    log.findings.extend(layout_fault(page, &missing, &extra));

    let mut cursor = Cursor::default();
    let mut misspellings = Misspellings::default();
    for field in &fields {
        match read_field(page, field, &mut cursor) {
            Ok(value) => {
                let standard = format!("{}: {value}", field.name);
                if field.line.trim_end() != standard.trim_end() {
                    misspellings.add(page.at(field.line), &standard);
                }
            }
            Err(finding) => log.findings.push(*finding),
        }
    }
    misspellings.report("cursor line", log);
    if cursor.position.is_none() && !is_closed {
        log.gap(CONSISTENCY, Extent::Part, "the cursor's phase could not be read");
    }
    cursor
}

/// The first line of each field, and the lines that are no field.
fn sort_lines<'a>(page: &PlanningFile<'a>, strict: bool, log: &mut Log) -> (Vec<Field<'a>>, Vec<&'a str>) {
    let mut lines = page.lines.iter().copied().filter(|text| !text.trim().is_empty()).peekable();
    lines.next_if(|text| line::heading(text).is_some());
    let (mut fields, mut extra) = (Vec::<Field<'_>>::new(), Vec::new());
    for text in lines {
        let mut allowed = FIELDS.into_iter().filter(|name| !(strict && *name == "Plan"));
        let Some((name, value)) = allowed.find_map(|name| Some((name, label::opening_line(text, name)?))) else {
            extra.push(text);
            continue;
        };
        match fields.iter().find(|field| field.name == name) {
            None => fields.push(Field { name, line: text, value }),
            Some(first) => {
                let message = format!("the cursor has a second `{name}` line; it holds each field once");
                let finding = Finding::new(&rule::CURSOR_SHAPE, page.at(text), name, message, "Keep the true one.")
                    .with_fault("repeated");
                log.findings.push(finding.with_related(page.at(first.line), "the first"));
            }
        }
    }
    (fields, extra)
}

/// One finding for all extra and missing lines, since a misspelt label or another layout causes both.
fn layout_fault(page: &PlanningFile<'_>, missing: &[&str], extra: &[&str]) -> Option<Finding> {
    let lacks = format!("lacks {}", words::list(missing.iter().map(|name| format!("`{name}`")), 4));
    let has = |text| match extra.len() {
        1 => format!("has the extra line `{}`", words::excerpt(text, 50)),
        n => format!("has {n} extra lines"),
    };
    let (at, fault, help) = match (extra.first(), missing.is_empty()) {
        (None, true) => return None,
        (None, false) => (page.top(), lacks, "Add each missing line, as `Field: value`."),
        (Some(text), true) => {
            (page.at(text), has(text), "Keep each field on one line, and move other notes elsewhere.")
        }
        (Some(text), false) => {
            (page.at(text), format!("{lacks} and {}", has(text)), "Write the four as `Field: value`, and nothing else.")
        }
    };
    let message = format!("the cursor {fault}; it is exactly Phase, Status, Next and Updated");
    let subject = if missing.is_empty() { "STATE.md".into() } else { missing.join(", ") };
    // An extra line is known by its label, since the value after it changes as work goes on.
    let extra_labels = extra.iter().map(|text| words::excerpt(text.split(':').next().unwrap_or(text), 50));
    let finding = Finding::new(&rule::CURSOR_SHAPE, at, subject, message, help)
        .with_faults(missing.iter().map(|name| format!("no {name}")))
        .with_faults(extra_labels.map(|label| format!("extra {label}")));
    Some(extra.iter().skip(1).take(5).fold(finding, |finding, text| finding.with_related(page.at(text), "also extra")))
}

/// Stores the field in the cursor, and gives its value as Cadence would write it.
fn read_field(page: &PlanningFile<'_>, field: &Field<'_>, cursor: &mut Cursor) -> Result<String, Box<Finding>> {
    let Field { name, line: text, value } = *field;
    let at = page.at(if value.is_empty() { text } else { value });
    let fault = |rule, expected: &str, example: &str| {
        let found = if value.is_empty() { "empty".into() } else { format!("`{}`", words::excerpt(value, 50)) };
        let (message, help) =
            (format!("`{name}` is {found}; expected {expected}"), format!("Write it as `{name}: {example}`."));
        Box::new(Finding::new(rule, at.clone(), name, message, help).with_fault("wrong value"))
    };
    match name {
        "Phase" => {
            let unparsed = || fault(&rule::CURSOR_SHAPE, "`N of M (name)`", "2 of 4 (Name)");
            let (id, rest) = take_id(value).ok_or_else(unparsed)?;
            let (total, digits, title) = of_total(rest).ok_or_else(unparsed)?;
            let standard = format!("{id} of {total} {}", if title.is_empty() { "(name)" } else { title });
            let at = page.at(text::before(value, rest));
            cursor.position = Some(Position { phase: Key::Number(id), at, total: Some((total, page.at(digits))) });
            Ok(standard)
        }
        "Plan" => take_number(value)
            .and_then(|(plan, rest)| of_total(rest).filter(|(total, ..)| plan.max(1) <= *total))
            .map(|_| value.into())
            .ok_or_else(|| fault(&rule::CURSOR_SHAPE, "`K of J`, where J is at least 1 and at least K", "1 of 2")),
        "Status" => {
            let status = text::one_line(value).to_lowercase();
            cursor.status = Some((status.clone(), at));
            // An unknown status has no standard spelling.
            Ok(if LIFECYCLE.contains(&status.as_str()) { status } else { value.into() })
        }
        "Updated" => {
            let day = date(value).ok_or_else(|| fault(&rule::CURSOR_DATE, "a date, year first", "YYYY-MM-DD"))?;
            cursor.updated = Some((day, at));
            Ok(day.to_string())
        }
        _ if value.is_empty() => Err(fault(&rule::CURSOR_SHAPE, "the next step", "/cad-plan 2")),
        _ => Ok(text.strip_prefix("Next: ").unwrap_or(value).trim_end().into()),
    }
}

/// From ` of 4 (name)`: the total, its digits and the bracketed name, which may be absent.
fn of_total(text: &str) -> Option<(u64, &str, &str)> {
    let text = text::after_word(text.trim_start(), "of")?;
    let (total, rest) = take_number(text)?;
    let title = text::unemphasised(rest);
    (title.is_empty() || title.starts_with('(') && title.ends_with(')'))
        .then(|| (total, text::before(text, rest), title))
}

/// A date, perhaps with a time after it, and nothing else.
fn date(text: &str) -> Option<Date> {
    let has_time = text.parse::<jiff::Timestamp>().is_ok() || text.parse::<jiff::civil::DateTime>().is_ok();
    let (day, rest) = crate::markdown::date::leading(text)?;
    (day.year() >= 1000 && (rest.is_empty() || has_time)).then_some(day)
}
