//! Reads the phases, from headings, list items or a table, and ties each to its rows.

use rustc_hash::{FxHashMap, FxHashSet};

use super::ids::{self, Prefix};
use super::sections::Outline;
use super::sequencing::Schedule;
use crate::audit::plan::model::{Detail, Phase, PhaseId, Row, Size};
use crate::audit::plan::template::Holds;
use crate::markdown::label::fields;
use crate::markdown::page::{Page, extent, heading_level, is_item, is_prose, units};
use crate::markdown::placeholder::is_placeholder;
use crate::markdown::{Kind, Node, plain};
use crate::text::Span;
use crate::text::{bold_lead, first_line, head, skip_marks, strip_word, trim_separators, words};

pub(super) fn read<'d>(
    page: &Page<'d>,
    outline: &Outline<'d>,
    file: &str,
    title: &str,
) -> (Vec<Phase<'d>>, Vec<Row<'d>>) {
    let schedule = Schedule::find(&outline.body(Holds::Sequencing));
    let mut phases = written(page, &outline.body(Holds::Phases));
    if outline.holding(Holds::PhaseOutline).next().is_some() {
        phases.extend(outlined(page, &outline.body(Holds::PhaseOutline), &schedule));
    }
    for (section, body) in outline.holding(Holds::Steps) {
        phases.extend(section.heading.and_then(|heading| whole_file(page, heading, body, file, title)));
    }
    if !outline.sections.iter().any(|section| section.spec.holds.is_some_and(Holds::is_work)) {
        phases.extend(tabled(&schedule).into_iter().map(|phase| Phase { detail: Detail::Linked, ..phase }));
    }
    let rows = schedule.rows(&phases);
    tie(&mut phases, &rows);
    (phases, rows)
}

/// The headings that call themselves a phase, but whose number cannot be read.
pub(super) fn unread<'d>(outline: &Outline<'d>) -> Vec<&'d str> {
    let is_unread = |block: &Node<'_>| {
        let text = plain(block.content());
        // "Phase order" is about the phases, and is none of them.
        let is_phase = strip_word(skip_marks(&text), "phase").is_some_and(|rest| {
            let next = rest.split_whitespace().next().unwrap_or_default();
            !next.contains(char::is_lowercase) || next.contains(|c: char| c.is_ascii_digit() || c == ':')
        });
        is_phase && ids::leading(&text).is_none()
    };
    let headings =
        outline.body(Holds::Phases).into_iter().filter(|it| heading_level(*it).is_some_and(|level| level <= 3));
    headings.filter(is_unread).map(Node::raw).collect()
}

/// Headings that say `Phase`; or else numbered headings, list items or lead-ins; or else table rows.
fn written<'d>(page: &Page<'d>, body: &[Node<'d>]) -> Vec<Phase<'d>> {
    let units = units(body);
    let is_lead_in = |unit: Node<'_>| is_item(unit) || is_prose(unit) && bold_lead(unit.content()).is_some();
    let is_heading = |unit: Node<'_>| heading_level(unit).is_some();
    let named = split(page, &units, &is_heading, Prefix::P);
    if !named.is_empty() {
        return named;
    }
    let others = [split(page, &units, &is_heading, Prefix::None), split(page, &units, &is_lead_in, Prefix::P)];
    let found = others.into_iter().max_by_key(Vec::len).filter(|it| !it.is_empty());
    found.unwrap_or_else(|| tabled(&Schedule::find(body)))
}

/// An epic's phases are its table's, described by its steps; but phases with headings of their own are read as such.
fn outlined<'d>(page: &Page<'d>, body: &[Node<'d>], schedule: &Schedule<'d>) -> Vec<Phase<'d>> {
    let mut phases = split(page, &units(body), &|unit| heading_level(unit).is_some(), Prefix::P);
    if phases.is_empty() {
        let steps = written(page, &steps(body));
        phases = tabled(schedule);
        let mut described: FxHashMap<&PhaseId, &Phase<'d>> = FxHashMap::default();
        described.extend(steps.iter().rev().map(|step| (&step.id, step)));
        for phase in &mut phases {
            if let Some(step) = described.get(&phase.id) {
                phase.body = format!("{}\n{}\n\n{}", step.at, step.body, phase.body);
                phase.size = step.size;
            }
        }
        if phases.is_empty() {
            phases = steps;
        }
    }
    for phase in &mut phases {
        let is_linked = |text: &str| text.contains(".md") || text.contains("/issues/");
        phase.detail = if is_linked(phase.at) || is_linked(&phase.body) { Detail::Linked } else { Detail::Beside };
    }
    phases
}

fn whole_file<'d>(page: &Page<'d>, at: &'d str, body: &[Node<'d>], file: &str, title: &str) -> Option<Phase<'d>> {
    let steps = steps(body);
    let text: Vec<String> = steps.iter().map(|block| page.uncommented(block.span())).collect();
    let body = text.join("\n\n");
    let id = ids::leading(file).filter(|lead| lead.id.stem.len() < 4);
    let id = id.map_or_else(|| PhaseId { stem: "1".into(), part: String::new() }, |lead| lead.id);
    let size = stated_size(page, page.document.body_start()..page.prose.len());
    (!is_placeholder(&body)).then(|| Phase { size, ..phase(id, title.to_owned(), at, body) })
}

/// An Implementation Plan without what it says of other work.
fn steps<'d>(body: &[Node<'d>]) -> Vec<Node<'d>> {
    let mut is_other = false;
    let is_step = |block: &Node<'_>| {
        if heading_level(*block) != Some(3) {
            return !is_other;
        }
        let name = crate::markdown::outline::Name::of(block.content());
        is_other = ["Dependencies", "Blocks"].iter().any(|it| name.fit(it).is_some());
        !is_other && name.fit("Steps").is_none()
    };
    body.iter().copied().filter(is_step).collect()
}

fn tabled<'d>(schedule: &Schedule<'d>) -> Vec<Phase<'d>> {
    schedule.entries().into_iter().map(|(id, name, at)| phase(id, name, at, at.to_owned())).collect()
}

fn phase<'d>(id: PhaseId, name: String, at: &'d str, body: String) -> Phase<'d> {
    Phase { id, name, at, body, size: None, row: None, parts: Vec::new(), detail: Detail::Here }
}

/// Cuts the units at each that passes the test and starts with an id.
fn split<'d>(page: &Page<'d>, units: &[Node<'d>], test: &dyn Fn(Node<'_>) -> bool, loosest: Prefix) -> Vec<Phase<'d>> {
    let start = |(index, unit): (usize, &Node<'d>)| {
        let opening = opening(*unit);
        let text = plain(opening);
        let lead = ids::leading(&text).filter(|lead| lead.prefix <= loosest)?;
        // A paragraph that opens a phase goes ahead of the items under it.
        let depth = heading_level(*unit).unwrap_or(if is_item(*unit) { 8 } else { 7 });
        Some((index, depth, lead.id, lead.rest.to_owned(), opening))
    };
    let mut starts: Vec<_> = units.iter().enumerate().filter(|(_, unit)| test(**unit)).filter_map(start).collect();
    let outermost = starts.iter().map(|start| start.1).min();
    let mut seen = FxHashSet::default();
    // "Phase 1 exit criteria" is more about Phase 1, and no second one.
    starts.retain(|(_, depth, id, rest, _)| {
        Some(*depth) == outermost && (seen.insert(id.clone()) || !rest.trim_start().starts_with(char::is_lowercase))
    });
    let ends: Vec<usize> = starts.iter().skip(1).map(|start| start.0).chain([units.len()]).collect();
    let read = |((index, _, id, rest, opening), end): ((usize, u8, PhaseId, String, &'d str), usize)| {
        let first = units[index];
        let own =
            units[index..end].iter().skip(1).take_while(|unit| !is_item(first) || is_owned_by_item(**unit)).count();
        let own = &units[index..=index + own];
        let from = match heading_level(first) {
            Some(_) => first.span().end,
            None if opening.ends_with("**") => page.span_of(opening).end,
            // A plain item's first words are its name and its description at once.
            None => page.span_of(opening).start,
        };
        let span = from..extent(own).end.max(from);
        let (name, size) = name_and_size(&rest);
        let size = size.or_else(|| stated_size(page, span.clone()));
        Phase { size, parts: parts(own), ..phase(id, name, first_line(first.raw()), described(page, span)) }
    };
    starts.into_iter().zip(ends).map(read).collect()
}

/// Code that follows a list item is the item's, though it is not indented.
fn is_owned_by_item(unit: Node<'_>) -> bool {
    matches!(unit.kind(), Kind::Code { .. })
}

/// The words that name a heading, item or paragraph.
fn opening(unit: Node<'_>) -> &str {
    let text = unit.children().next().filter(|it| is_prose(*it)).unwrap_or(unit).content();
    if heading_level(unit).is_some() {
        return text;
    }
    // Two marks on each side make the lead-in; what follows it describes the phase.
    let lead_in = bold_lead(text).and_then(|bold| text.get(..crate::text::span_within(text, bold).end + 2));
    lead_in.filter(|it| plain(it).split(' ').count() > 2).unwrap_or(text)
}

/// Takes the size out of "(M): Cache" or "Agree · Gate · S".
fn name_and_size(rest: &str) -> (String, Option<Size>) {
    let rest = rest.replace(" - ", " — ");
    let pieces = || rest.split(['(', ')', '[', ']', '·', '—', '|', ',', ';']).flat_map(|it| it.split(" – "));
    let Some((piece, size)) = pieces().find_map(|piece| Some((piece, ids::only_size(piece)?))) else {
        return (trim_separators(&rest).to_owned(), None);
    };
    let span = crate::text::span_within(&rest, piece);
    let name = format!("{}{}", &rest[..span.start], &rest[span.end..]).replace("()", "").replace("[]", "");
    (trim_separators(&name).to_owned(), Some(size))
}

fn stated_size(page: &Page<'_>, span: Span) -> Option<Size> {
    let labelled = fields(page, span, &[("size", ()), ("effort", ())]);
    labelled.into_iter().find_map(|field| {
        let value = plain(first_line(head(page.text(field.value), 80).trim_start_matches(['*', '_'])));
        ids::only_size(words(&value).next()?).and(ids::size(value.split(['·', '.', ';', '|']).next()?))
    })
}

/// The body without a line that only gives the size.
fn described(page: &Page<'_>, span: Span) -> String {
    let is_size_line = |line: &&str| {
        let line = skip_marks(line);
        ["size", "effort"].iter().any(|label| strip_word(line, label).is_some()) && ids::only_size(line).is_some()
    };
    let text = page.uncommented(span);
    text.lines().filter(|line| !is_size_line(line)).collect::<Vec<_>>().join("\n").trim().to_owned()
}

/// The sub-deliverables: headings such as `2a. Lookup`, or else items and lead-ins that start so.
fn parts<'d>(own: &[Node<'d>]) -> Vec<(PhaseId, &'d str)> {
    let part = |unit: &Node<'d>| {
        let text = plain(first_line(unit.content()));
        let lead = ids::leading(&text).filter(|lead| lead.prefix != Prefix::Other && !lead.id.part.is_empty())?;
        let is_heading = heading_level(*unit).is_some();
        let is_set_off = lead.rest.trim_start().starts_with(['.', ':', ')', '(', '—', '–', '-']);
        // "3D view" and "5s timeout" are no parts.
        let is_small = text[..text.len() - lead.rest.len()].ends_with(|c| ('a'..'k').contains(&c));
        let is_part = match lead.id.letter() {
            Some(letter) => is_set_off && (is_heading || letter < b'k') || is_heading && is_small,
            None => is_heading,
        };
        is_part.then_some((lead.id, first_line(unit.raw())))
    };
    let nested = own[0].children().filter(|it| it.kind() == Kind::List).flat_map(Node::children);
    let units: Vec<_> = nested.chain(own[1..].iter().copied()).collect();
    let headed: Vec<_> = units.iter().filter(|unit| heading_level(**unit).is_some()).filter_map(part).collect();
    let is_labelled = |unit: &&Node<'_>| is_item(**unit) || is_prose(**unit) && bold_lead(unit.content()).is_some();
    if headed.is_empty() { units.iter().filter(is_labelled).filter_map(part).collect() } else { headed }
}

/// A part's row covers its phase, and a phase's row covers phases that are its parts.
fn tie(phases: &mut [Phase<'_>], rows: &[Row<'_>]) {
    let defined: FxHashSet<PhaseId> = phases.iter().map(|phase| phase.id.clone()).collect();
    let mut covered: FxHashMap<PhaseId, (usize, Option<Size>)> = FxHashMap::default();
    for (index, row) in rows.iter().enumerate().filter(|(_, row)| row.is_known) {
        let id = if defined.contains(&row.id) { row.id.clone() } else { row.id.parent() };
        let (_, size) = covered.entry(id).or_insert((index, None));
        *size = row.size.max(*size);
    }
    for phase in phases {
        let parent = || covered.get(&phase.id.parent()).filter(|_| phase.id.letter().is_some());
        if let Some((row, size)) = covered.get(&phase.id).or_else(parent) {
            (phase.row, phase.size) = (Some(*row), size.or(phase.size));
        }
    }
}
