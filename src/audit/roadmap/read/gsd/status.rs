//! A status as people write it in a cell or on a line.

use super::PlanningFile;
use crate::audit::roadmap::dialect::GSD;
use crate::audit::roadmap::language;
use crate::audit::roadmap::model::State;
use crate::audit::roadmap::phases::StatusCell;
use crate::markdown::plain;
use crate::text;

/// What GSD calls a phase on its way, besides the open statuses of a row.
const STAGES: [&str; 7] =
    ["planning", "planning complete", "ready to plan", "ready to execute", "executing", "queued", "next"];
/// Marks that call a phase open in any language.
const OPEN_MARKS: [char; 9] = ['📋', '📝', '🚧', '🔄', '🔧', '⏳', '⬜', '🔲', '○'];

/// The meaning of a cell, without its decoration and any bracketed tail: `✅ **Complete** (02-01)` is done.
pub(super) fn of_cell(cell: &str) -> Option<State> {
    let words = words(cell);
    let english = GSD.status(&words).map(|(_, state)| state);
    english.or_else(|| language::status(&words).map(|(state, _)| state))
}

/// A phase's status, if it plainly calls the phase done or open.
pub(super) fn of_phase(page: &PlanningFile<'_>, status: &str) -> Option<StatusCell> {
    let is_done = calls_phase_done(&plain(status))?;
    Some(StatusCell { is_done, at: page.at(status), completed: if is_done { None } else { completed(status) } })
}

/// A date or a remark may follow, as in `Complete — 4 May`.
fn calls_phase_done(status: &str) -> Option<bool> {
    let head = text::skip_marks(status).split(|c: char| c.is_ascii_digit() || "—–,;·".contains(c)).next()?;
    let head = head.split(" - ").next()?;
    match of_cell(head) {
        Some(state) => state.is_done(),
        // A tick alone does not call the phase done, since people also write `✅ Plans ready`.
        None => (is_stage(head) || status.starts_with(OPEN_MARKS)).then_some(false),
    }
}

fn is_stage(status: &str) -> bool {
    text::is_one_of(&words(status), &STAGES)
}

/// What an open status becomes when the work is done: "Complete" in its language, with its emphasis and any plan
/// numbers kept. `None` if it holds a remark, which may give a reason why the work is still open.
pub(super) fn completed(cell: &str) -> Option<String> {
    let from_words = text::skip_marks(cell);
    let tail = from_words.trim_start_matches(|c: char| c.is_alphabetic() || c == ' ');
    let status = text::before(from_words, tail).trim_end();
    let is_plan_number =
        |word: &str| word.eq_ignore_ascii_case("plan") || word.len() <= 2 && text::starts_with_digit(word);
    let is_open = of_cell(status) == Some(State::Open) || is_stage(status);
    if !is_open || !text::words(tail).all(is_plan_number) || cell.contains(['/', '~', '%']) {
        return None;
    }
    let word = language::status(&words(status)).map_or("Complete", |(_, complete)| complete);
    let head = text::before(cell, from_words).replace("[ ]", "[x]");
    Some(format!("{}{word}{}", with_tick(&head), with_tick(&from_words[status.len()..])))
}

/// The decoration of a status, with a tick in place of a mark such as `⏳`.
fn with_tick(decoration: &str) -> String {
    let is_mark = |c: char| !c.is_ascii() && !c.is_whitespace() && !"（）—–".contains(c);
    match decoration.split_once(is_mark) {
        Some((before, after)) => format!("{before}✅{}", after.replace(is_mark, "")),
        None => decoration.to_owned(),
    }
}

fn words(cell: &str) -> String {
    let text = plain(cell);
    let text = ["[x]", "[X]"].iter().find_map(|tick| text.strip_prefix(tick)).unwrap_or(&text);
    let head = text::skip_marks(text).split(['(', '[', '（']).next().unwrap_or_default();
    text::spaced_words(head)
}
