//! GSD's STATE.md: one `Phase:` line in a free-form document.

use super::{Numbering, PlanningFile, declaration, milestones};
use crate::audit::roadmap::id::PhaseId;
use crate::audit::roadmap::model::{Closing, Cursor, Position};
use crate::audit::roadmap::phases::Key;
use crate::finding::Location;
use crate::markdown::label;
use crate::markdown::outline;
use crate::text;
use crate::text::starts_with_digit;

/// The cursor and, if it has no position although it should, the reason.
pub(super) fn read(page: &PlanningFile<'_>, numbering: Numbering) -> (Cursor, Option<&'static str>) {
    let section = outline::sections(&page.lines, |_, title| text::mentions(title, "current position")).next();
    let lines = section.map_or(&page.lines[..], |(_, body)| body);
    let field = |name| lines.iter().find_map(|text| label::opening_line(text, name));
    let position = field("Phase").map(|value| position(page, value, numbering));
    let unread = match position {
        None => Some("STATE.md has no `Phase:` line for its current position"),
        Some(None) => Some("the cursor's phase number does not parse"),
        Some(Some(_)) => None,
    };
    (Cursor { position: position.flatten(), closing: closing(page, field("Status")), ..Cursor::default() }, unread)
}

/// Words in place of a number, such as `Not started`, are kept as a name, which may be a phase's.
fn position(page: &PlanningFile<'_>, value: &str, numbering: Numbering) -> Option<Position> {
    let text = value.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '(');
    let text = text::after_word(text, "phase").unwrap_or(text);
    let is_quantity = |rest: &str| rest.starts_with('%') || text::after_word(rest.trim_start(), "phases").is_some();
    let Some((id, rest)) = numbering.take(text).filter(|(_, rest)| !is_quantity(rest)) else {
        let name = Position { phase: Key::Name(declaration::title(text)), at: page.at(value), total: None };
        return (!starts_with_digit(text) || numbering.take(text).is_some()).then_some(name);
    };
    let after_id = rest.trim_start_matches(['*', '_', '`', ' ', '\t']);
    let total = text::after_word(after_id, "of").map(|total| total.trim_start_matches('*')).and_then(|total| {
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
