//! Kiro's numbered requirements with their criteria, and the references to them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::references::{self, Reference};
use super::{Id, NumberedHeading, Requirement, definition, lines};
use crate::markdown::line;
use crate::text::{before, head, is_one_of, skip_marks, split_digits, starts_with_digit};
use crate::tree::Source;

/// How the word for a requirement starts. In any other language, it is taken from the headings.
const WORDS: [&str; 11] = [
    "requirement",
    "requisit",
    "requerimiento",
    "exigence",
    "anforderung",
    "требовани",
    "需求",
    "要件",
    "要求",
    "요구",
    "yêu cầu",
];

/// `heading_word` is set to the start of the word that the headings use for a requirement.
pub(super) fn requirements(source: &Arc<Source>, heading_word: &mut String) -> Vec<Requirement> {
    let series = requirement_series(source);
    if let Some((label, _)) = &series {
        *heading_word = label.rsplit(' ').next().unwrap_or(label).chars().take(6).collect();
    }
    let mut found: Vec<Requirement> = Vec::new();
    let mut open: Option<Section> = None;
    let mut has_restarted = false;
    for (text, is_recap) in lines(source) {
        if let Some((level, title)) = line::heading(text) {
            open = open.filter(|section| level > section.level);
            let heading = NumberedHeading::parse(title).map(|it| NumberedHeading { id: plain_number(it.id), ..it });
            match heading {
                Some(heading) if open.as_ref().is_some_and(|it| found[it.index].id == heading.id) => {}
                Some(heading) if series.as_ref() == Some(&series_of(&heading, level)) => {
                    let is_bare = heading.label.is_empty();
                    has_restarted |= is_bare && heading.name == "1" && !found.is_empty();
                    open = Some(Section {
                        index: found.len(),
                        level,
                        list: None,
                        is_closed: false,
                        has_other_list: false,
                    });
                    found.push(Requirement { may_repeat: is_recap || has_restarted, ..heading.requirement(source) });
                }
                Some(heading) if heading.id.steps.len() > 1 || !heading.id.family.is_empty() => {
                    found.push(Requirement { may_repeat: true, ..definition(source, heading.id, heading.name, title) });
                }
                _ => {}
            }
        }
        if let Some((id, name)) = written_criterion(text) {
            found.push(Requirement { may_repeat: true, ..definition(source, id, name, text) });
        } else if let Some(section) = &mut open {
            for number in section.criterion_numbers(text) {
                let owner = &found[section.index];
                let criterion = definition(source, owner.id.child(number), &format!("{}.{number}", owner.name), text);
                found.push(Requirement { may_repeat: true, ..criterion });
            }
        }
    }
    found
}

/// The section of the requirement that is being read.
struct Section {
    index: usize,
    level: usize,
    /// The indent of its list of criteria, and how many items that has so far.
    list: Option<(usize, u32)>,
    /// Something other than a criterion has come after the list.
    is_closed: bool,
    /// A second list has started from the beginning.
    has_other_list: bool,
}

impl Section {
    /// A list that is numbered carelessly shows other numbers than those that are written, so an item has both.
    fn criterion_numbers(&mut self, text: &str) -> Vec<u32> {
        let Some((indent, written)) = numbered_item(text) else {
            if text.len() < 60 && text.to_ascii_lowercase().contains("acceptance criteria") {
                (self.list, self.has_other_list) = (None, false);
            }
            self.is_closed |= text.starts_with(|c: char| !c.is_whitespace());
            return Vec::new();
        };
        let position = match self.list {
            None => 1,
            Some((first, _)) if indent > first + 1 => return Vec::new(),
            Some((_, count)) if self.has_other_list || self.is_closed && written <= count => {
                self.has_other_list = true;
                return Vec::new();
            }
            Some((_, count)) => count + 1,
        };
        (self.list, self.is_closed) = (Some((indent, position)), false);
        if written == position { vec![written] } else { vec![written, position] }
    }
}

/// The indent and the number. In Chinese and Japanese, no space need follow the number.
fn numbered_item(text: &str) -> Option<(usize, u32)> {
    let item = text.trim_start();
    let (digits, rest) = split_digits(item.trim_start_matches('*'));
    rest.strip_prefix(['.', ')', '、', '．']).filter(|rest| !starts_with_digit(rest))?;
    Some((before(text, item).len(), digits.parse().ok()?))
}

/// A line that opens with a whole id, such as "2.1 WHEN" or "- **NFR-1**".
fn written_criterion(text: &str) -> Option<(Id, &str)> {
    let start = skip_marks(line::item(text).map_or(text, |item| item.text));
    let (id, rest) = Id::parse(start, &['.']).filter(|_| !text.starts_with('#'))?;
    let is_whole = id.steps.len() > 1 || is_one_of(&id.family, &["R", "REQ", "FR", "NFR"]);
    is_whole.then(|| (plain_number(id), before(start, rest)))
}

/// Headings with one label form a series. Those with no label form one for each level.
fn series_of(heading: &NumberedHeading, level: usize) -> (String, usize) {
    let label = if heading.label.is_empty() { heading.id.family.to_lowercase() } else { heading.label.clone() };
    let level = if label.is_empty() { level } else { 0 };
    (label, level)
}

/// Phases and risks are numbered too. The requirements are the series that has the most lists of criteria.
fn requirement_series(source: &Source) -> Option<(String, usize)> {
    let mut scores = BTreeMap::<_, (bool, usize, usize)>::new();
    let mut awaiting_list = None;
    for text in source.document().lines() {
        if let Some((level, title)) = line::heading(text)
            && let Some(heading) = NumberedHeading::parse(title)
        {
            let series = series_of(&NumberedHeading { id: plain_number(heading.id), ..heading }, level);
            let score = scores.entry(series.clone()).or_default();
            *score = (WORDS.iter().any(|word| series.0.contains(word)), score.1, score.2 + 1);
            awaiting_list = Some(series);
        } else if (numbered_item(text).is_some() || written_criterion(text).is_some())
            && let Some(series) = awaiting_list.take()
        {
            scores.entry(series).or_default().1 += 1;
        }
    }
    let is_likely = |(is_known, with_list, all): (bool, usize, usize)| is_known || with_list * 2 > all;
    scores.into_iter().filter(|(_, score)| is_likely(*score)).max_by_key(|(_, score)| *score).map(|(series, _)| series)
}

/// `R1.2` and `REQ-1.2` are `1.2`.
fn plain_number(id: Id) -> Id {
    if is_one_of(&id.family, &["R", "REQ", "AC"]) { Id { family: String::new(), ..id } } else { id }
}

/// The ids after the word for a requirement, as in `_Requirements: 1.2_` or `**Validates: Requirements 1.2**`.
pub(super) fn references<'t>(text: &'t str, heading_word: &str) -> Vec<Reference<'t>> {
    let is_label = |word: &str| {
        let word = head(word, 60).to_lowercase();
        let has = |stem: &str| !stem.is_empty() && word.contains(stem);
        WORDS.into_iter().any(has) || has(heading_word) || ["req", "reqs", "cầu"].contains(&&*word)
    };
    let skip_label = |item: &'t str| {
        let rest = item.trim_start_matches(char::is_alphabetic);
        let is_id = Id::parse(item, &['.']).is_some();
        if !is_id && is_label(before(item, rest)) { rest.trim_start_matches(['.', ':', ' ', '#']) } else { item }
    };
    if !text.contains(|c: char| c.is_ascii_digit()) {
        return Vec::new();
    }
    let labels = text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 2 && is_label(word));
    for label in labels.take(4) {
        let span = crate::text::span_within(text, label);
        let (lead, after) = (text[..span.start].trim_end(), &text[span.end..]);
        let values = after.trim_start_matches([':', '：', '*', '_', ' ', '.', '\u{3000}']);
        // "Memory requirements: 1.5 GB" and "see requirement 4 of the other spec" are prose.
        let is_formal = !lead.contains(char::is_alphanumeric)
            || lead.ends_with(['_', '*'])
            || lead.ends_with([':', '：']) && lead.contains(['_', '*']);
        let mut found = references::list(values, is_formal, skip_label);
        for (id, _) in found.iter_mut().flat_map(|reference| &mut reference.ends) {
            *id = plain_number(id.clone());
        }
        if !found.is_empty() {
            return found;
        }
    }
    Vec::new()
}
