//! GSD's STATE.md: one cursor, in any of several forms, in a free-form document.

use super::{Numbering, PlanningFile, declaration, milestones};
use crate::audit::roadmap::id::PhaseId;
use crate::audit::roadmap::language;
use crate::audit::roadmap::model::{Closing, Cursor, Position};
use crate::audit::roadmap::phases::Key;
use crate::finding::Location;
use crate::markdown::{cells, label, line, outline};
use crate::text;
use crate::text::starts_with_digit;

/// The cursor and, if it has no position although it should, the reason.
pub(super) fn read(page: &PlanningFile<'_>, numbering: Numbering) -> (Cursor, Option<&'static str>) {
    let section =
        outline::sections(&page.lines, |_, title| language::mentions(title, &language::CURRENT_POSITION)).next();
    let lines = section.map_or(&page.lines[..], |(_, body)| body);
    let field = |name| lines.iter().find_map(|text| label::opening_line(text, name));
    // Below Current Position, a plain `Phase:` line is about some other phase.
    let above = section.and_then(|(heading, _)| page.lines.split(|text| std::ptr::eq(*text, heading)).next());
    let value = labelled(lines, &language::PHASE)
        .or_else(|| labelled(lines, &language::CURRENT_PHASE))
        .or_else(|| labelled(&page.lines, &language::CURRENT_PHASE))
        .or_else(|| under_heading(&page.lines))
        .or_else(|| labelled(above?, &language::PHASE))
        .or_else(|| in_frontmatter(page))
        .or_else(|| section?.1.iter().find_map(|text| bold_phase(text)));
    let position = value.map(|value| position(page, value, numbering));
    let unread = match position {
        None => Some("STATE.md has no `Phase:` line for its current position"),
        Some(None) => Some("the cursor's phase number does not parse"),
        Some(Some(_)) => None,
    };
    (Cursor { position: position.flatten(), closing: closing(page, field("Status")), ..Cursor::default() }, unread)
}

/// The value of the first line or two-cell table row with one of these labels.
fn labelled<'a>(lines: &[&'a str], names: &[&str]) -> Option<&'a str> {
    lines.iter().enumerate().find_map(|(index, text)| {
        if !text.trim_start().starts_with('|') {
            return names.iter().find_map(|name| label::opening_line(text, name));
        }
        let is_header =
            lines.get(index + 1).is_some_and(|next| next.contains('-') && !next.contains(char::is_alphanumeric));
        let [name, value] = cells(text)[..] else { return None };
        let name = text::unemphasised(text::unemphasised(name).trim_end_matches(':'));
        (!is_header && text::is_one_of(name, names)).then(|| text::unemphasised(value))
    })
}

/// The phase in a Current Phase heading, or in the first line below it.
fn under_heading<'a>(lines: &[&'a str]) -> Option<&'a str> {
    let is_wanted = |_, title: &str| {
        language::CURRENT_PHASE.iter().any(|name| text::strip_phrase(text::skip_marks(title), name).is_some())
    };
    let (heading, body) = outline::sections(lines, is_wanted).next()?;
    let title = text::skip_marks(line::heading(heading)?.1);
    let in_title = language::CURRENT_PHASE.iter().find_map(|name| label::opening(title, name)).map(str::trim);
    let first = || body.iter().map(|text| text::unemphasised(text)).find(|text| !text.is_empty());
    let is_cursor = |text: &&str| {
        let words = text::skip_marks(text);
        language::after_singular(words).is_some() || text::strip_word(words, "none").is_some()
    };
    in_title
        .filter(|value| !value.is_empty())
        .or_else(|| labelled(body, &language::PHASE))
        .or_else(|| first().filter(is_cursor))
}

fn in_frontmatter<'a>(page: &PlanningFile<'a>) -> Option<&'a str> {
    let value = page.frontmatter?.get("current_phase").filter(|value| value.text().is_some())?;
    Some(page.source.text()[value.span.clone()].trim_matches(['"', '\'']))
}

/// A line such as `**Phase 2: Tides**`.
fn bold_phase(text: &str) -> Option<&str> {
    let words = text::bold_lead(text)?;
    language::after_singular(words).is_some_and(starts_with_digit).then_some(words)
}

/// Words in place of a number, such as `Not started`, are kept as a name, which may be a phase's.
fn position(page: &PlanningFile<'_>, value: &str, numbering: Numbering) -> Option<Position> {
    let text = value.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '(');
    let text = language::after_singular(text).unwrap_or(text);
    let is_quantity = |rest: &str| rest.starts_with('%') || text::after_word(rest.trim_start(), "phases").is_some();
    let Some((id, rest)) = numbering.take(text).filter(|(_, rest)| !is_quantity(rest)) else {
        let label =
            text::words(text).next().filter(|word| word.len() <= 4 && word.ends_with(|c: char| c.is_ascii_digit()));
        let name = label.map_or_else(|| declaration::title(text), str::to_owned);
        let name = Position { phase: Key::Name(name), at: page.at(value), total: None };
        return (!starts_with_digit(text) || numbering.take(text).is_some()).then_some(name);
    };
    let after_id = rest.trim_start_matches(['*', '_', '`', ' ', '\t']);
    let total = language::OF
        .iter()
        .find_map(|word| text::after_word(after_id, word))
        .map(|total| total.trim_start_matches('*'))
        .and_then(|total| {
            let (id, rest) = PhaseId::take(total).filter(|(_, rest)| !rest.starts_with('+'))?;
            Some((id.number(), page.at(text::before(total, rest))))
        });
    Some(Position { phase: Key::Number(id), at: page.at(text::before(text, rest)), total })
}

fn closing(page: &PlanningFile<'_>, status: Option<&str>) -> Option<Closing> {
    let in_frontmatter = |name| page.frontmatter?.get(name);
    let header =
        in_frontmatter("status").and_then(|it| Some((it.text()?, Location::new(page.source, it.span.clone()))));
    let mut statuses = status.map(|text| (text, page.at(text))).into_iter().chain(header);
    let (text, at) = statuses.find(|(text, _)| {
        let words = text.replace(['_', '-'], " ");
        text::mentions(&words, "milestone complete") || text::after_word(text::skip_marks(&words), "archived").is_some()
    })?;
    let version = milestones::version(text).or_else(|| milestones::version(in_frontmatter("milestone")?.text()?));
    Some(Closing { version: version.map(str::to_ascii_lowercase), at })
}
