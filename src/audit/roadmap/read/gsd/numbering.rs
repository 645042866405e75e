//! How a GSD project spells phase numbers: alone, in lists and ranges, and in directory names.

use super::PlanningFile;
use crate::audit::roadmap::id::{PhaseId, take_number};
use crate::audit::roadmap::language;
use crate::audit::roadmap::phases::Roadmap;
use crate::markdown::line;
use crate::text;
use crate::text::starts_with_digit;

const RANGE_MARKS: [&str; 7] = ["-", "–", "—", "..", "~", "to", "through"];
const LIST_MARKS: [&str; 9] = [", and", ",", ";", "&", "+", "/", "and", "→", "->"];

#[derive(Debug, Clone, Copy)]
pub(super) struct Numbering {
    /// `2-01` is a phase of milestone 2, and so neither a range nor a plan.
    prefixed: bool,
    /// A project code may stand before a number. Otherwise `A-1` and `B-1` would be taken for one phase.
    coded: bool,
    /// The milestone that a number with no prefix belongs to.
    milestone: Option<u64>,
}

/// One phase, or a range of them.
#[derive(Debug)]
pub(super) struct Run {
    pub first: PhaseId,
    pub last: PhaseId,
}

impl Numbering {
    pub fn of(config: &serde_json::Value, roadmap: Option<&PlanningFile<'_>>) -> Self {
        let shows_prefix = |text: &&str| {
            let number = line::heading(text).and_then(|(_, title)| text::after_word(text::skip_marks(title), "phase"));
            let rest = number.filter(|number| !number.starts_with('0')).and_then(take_number);
            rest.is_some_and(|(_, rest)| rest.starts_with("-0"))
        };
        let prefixed = match config["phase_id_convention"].as_str() {
            Some(convention) => matches!(convention, "milestone-prefixed" | "bracket"),
            None => roadmap.is_some_and(|page| page.lines.iter().any(shows_prefix)),
        };
        Self { prefixed, coded: config["project_code"].is_string(), milestone: None }
    }

    /// For the other files, where a bare number means the milestone in hand if every phase has a prefix.
    pub fn within(self, roadmap: &Roadmap) -> Self {
        let numbered = || roadmap.live().filter_map(|phase| Some((phase.finished, phase.key.id()?.milestone)));
        let in_hand = numbered().find(|(finished, _)| !finished).or_else(|| numbered().last());
        let milestone = in_hand.and_then(|(_, it)| it).filter(|_| numbered().all(|(_, it)| it.is_some()));
        Self { prefixed: self.prefixed || milestone.is_some(), milestone, ..self }
    }

    /// The id at the start of `text`, behind any project code, and what follows it.
    pub fn take(self, text: &str) -> Option<(PhaseId, &str)> {
        if let Some((milestone, rest)) = coded_milestone(text) {
            return PhaseId::take(rest).map(|(id, rest)| (id.in_milestone(Some(milestone)), rest));
        }
        let text = after_code(text).and_then(|rest| rest.strip_prefix('-')).filter(|_| self.coded).unwrap_or(text);
        let prefix = take_number(text).filter(|_| self.prefixed);
        let prefixed =
            prefix.and_then(|(milestone, rest)| Some((Some(milestone), PhaseId::take(rest.strip_prefix('-')?)?)));
        let (milestone, (id, rest)) = prefixed.or_else(|| Some((self.milestone, PhaseId::take(text)?)))?;
        Some((id.in_milestone(milestone), rest))
    }

    /// The phase of a directory with a legal name.
    pub fn directory(self, name: &str) -> Option<PhaseId> {
        // A directory with no prefix was made before the project took up prefixes.
        let (id, rest) = Self { milestone: None, coded: true, ..self }.take(name)?;
        (rest.is_empty() || rest.starts_with('-')).then_some(id)
    }

    /// The phases that `text` names after each "Phase" or "Phases".
    pub fn mentioned(self, text: &str) -> Vec<Run> {
        let (mut runs, mut read_to) = (Vec::new(), 0);
        let lower = text.to_ascii_lowercase();
        let found = language::PHASE.iter().flat_map(|word| lower.match_indices(word));
        let mut starts: Vec<_> = found.map(|(start, _)| start).collect();
        starts.sort_unstable();
        for start in starts {
            let is_word = !text[..start].ends_with(char::is_alphanumeric) && after_phase(&text[start..]).is_some();
            if is_word && start >= read_to {
                read_to = text.len() - self.list(&text[start..], false, &mut runs).len();
            }
        }
        runs
    }

    /// The same for a table cell, which may also start with a bare number.
    pub fn in_cell(self, cell: &str, is_plural: bool) -> Vec<Run> {
        let mut runs = Vec::new();
        let rest = self.list(cell, is_plural, &mut runs);
        if !rest.is_empty() {
            runs.extend(self.mentioned(rest));
        }
        runs
    }

    /// Reads a list such as `Phases 1-4, 6` from the start of `text`, and gives what follows it.
    fn list<'a>(self, text: &'a str, is_plural: bool, runs: &mut Vec<Run>) -> &'a str {
        let is_plural = is_plural || language::after_plural(text).is_some();
        let mut next = self.run(after_phase(text).unwrap_or(text), is_plural);
        let mut rest = text;
        while let Some((run, after)) = next {
            runs.push(run);
            rest = after;
            next = after_mark(rest, &LIST_MARKS).and_then(|text| match after_phase(text) {
                Some(text) => self.run(text, is_plural),
                None => self.run(text, is_plural).filter(|(_, after)| !counts_something(after)),
            });
        }
        rest
    }

    /// One phase or range at the start of `text`, and what follows it.
    pub fn run(self, text: &str, is_plural: bool) -> Option<(Run, &str)> {
        let (first, rest) = self.take(text)?;
        let end = after_mark(rest, &RANGE_MARKS).and_then(|end| {
            let (last, after) = self.take(after_phase(end).unwrap_or(end))?;
            let is_plan = !is_plural && rest.starts_with("-0");
            let is_name = last.has_letter() != first.has_letter() || rest.starts_with(' ') && counts_something(after);
            (last > first && !is_plan && !is_name).then_some((last, after))
        });
        let (last, rest) = end.unwrap_or_else(|| {
            let plan = rest.strip_prefix('-').and_then(take_number).filter(|_| rest.starts_with("-0"));
            (first.clone(), plan.map_or(rest, |(_, after)| after))
        });
        Some((Run { first, last }, rest))
    }
}

/// What follows a leading "Phase" or "Phases".
pub(super) fn after_phase(text: &str) -> Option<&str> {
    let rest = language::after_plural(text).or_else(|| language::after_singular(text))?;
    Some(rest.trim_start_matches([' ', '*', ':', '#']))
}

/// From `[SEA.02] 05` or `SEA.02-05`: the milestone, and the text from the phase's number on.
pub(super) fn coded_milestone(text: &str) -> Option<(u64, &str)> {
    let (milestone, rest) = take_number(after_code(text.trim_start_matches('['))?.strip_prefix('.')?)?;
    let rest = rest.strip_prefix([']', '-'])?.trim_start();
    Some((milestone, after_phase(rest).unwrap_or(rest))).filter(|(_, rest)| starts_with_digit(rest))
}

fn after_code(text: &str) -> Option<&str> {
    let rest = text.strip_prefix(|c: char| c.is_ascii_uppercase())?;
    Some(rest.trim_start_matches(|c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_'))
}

fn after_mark<'a>(text: &'a str, marks: &[&str]) -> Option<&'a str> {
    marks.iter().find_map(|mark| text.trim_start().strip_prefix(mark)).map(str::trim_start)
}

/// Whether the number before `rest` is a quantity, as in `Phases 1-4, 12 plans`.
fn counts_something(rest: &str) -> bool {
    let is_word = rest.trim_start().starts_with(char::is_alphabetic) && after_mark(rest, &["and "]).is_none();
    is_word || rest.strip_prefix('-').is_some_and(starts_with_digit)
}
