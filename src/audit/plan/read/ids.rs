//! The spellings of a phase's id, of lists and ranges of ids, and of sizes.

use crate::audit::plan::model::{PhaseId, Size};
use crate::text::{is_one_of, one_line, skip_marks, split_digits, strip_start, without_parentheses, words};

/// A wider range stands for its two ends alone.
const WIDEST_RANGE: u64 = 100;
/// More digits than this are no phase's number.
const LONGEST_ID: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::audit::plan) enum Prefix {
    Phase,
    P,
    /// `Milestone`, `Stage` or the like.
    Other,
    None,
}

/// An id at the start of a text.
pub(in crate::audit::plan) struct Lead<'t> {
    pub id: PhaseId,
    pub prefix: Prefix,
    pub rest: &'t str,
}

/// Reads `Phase 2`, `P2`, `02`, `2a`, `2.5` or `Phase B` from text without Markdown marks.
pub(in crate::audit::plan) fn leading(text: &str) -> Option<Lead<'_>> {
    lettered(text).filter(|lead| lead.id.is_numeric() || lead.prefix == Prefix::Phase)
}

/// The same, and a bare `B` too.
pub(super) fn lettered(text: &str) -> Option<Lead<'_>> {
    let start = skip_marks(text);
    if text[..text.len() - start.len()].contains(['#', '$', '~', '<', '>', '≥', '≤', '§']) {
        return None;
    }
    let (prefix, start) = split_prefix(start);
    let (digits, rest) = split_digits(start);
    let (stem, rest) = if digits.is_empty() {
        let (capitals, rest) = start.split_at(start.find(|c: char| !c.is_ascii_uppercase()).unwrap_or(start.len()));
        let is_roman = !capitals.is_empty() && capitals.chars().all(|c| "IVX".contains(c));
        (capitals.len() == 1 || is_roman).then_some(start.split_at(capitals.len() + split_digits(rest).0.len()))?
    } else {
        (&digits[digits.find(|c| c != '0').unwrap_or(digits.len() - 1)..], rest)
    };
    let (part, rest) = match rest.as_bytes() {
        [b'.', digit, ..] if digit.is_ascii_digit() => rest.split_at(1 + split_digits(&rest[1..]).0.len()),
        [letter, ..] if letter.is_ascii_alphabetic() && !digits.is_empty() => (&rest[..1], split_digits(&rest[1..]).1),
        _ => ("", rest),
    };
    let goes_on = rest.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '%')
        || part.starts_with('.') && rest.strip_prefix('.').is_some_and(|it| !split_digits(it).0.is_empty());
    (!goes_on && stem.len() + part.len() <= LONGEST_ID).then(|| Lead {
        id: PhaseId { stem: stem.into(), part: part.to_ascii_lowercase() },
        prefix,
        rest,
    })
}

fn split_prefix(text: &str) -> (Prefix, &str) {
    let after_p = |text| strip_start(text, "p").filter(|rest: &&str| rest.starts_with(|c: char| c.is_ascii_digit()));
    let after = |nouns: &[&str]| {
        let rest =
            nouns.iter().find_map(|noun| strip_start(text, noun)).filter(|it| !it.starts_with(char::is_alphabetic));
        rest.map(|rest| rest.trim_start_matches([' ', '-', '#', '_']))
    };
    if let Some(rest) = after(&["phases", "phase"]) {
        (Prefix::Phase, after_p(rest).unwrap_or(rest))
    } else if let Some(rest) = after(&["milestone", "stage", "step", "sprint", "slice", "pr"]) {
        (Prefix::Other, rest)
    } else {
        after_p(text).map_or((Prefix::None, text), |rest| (Prefix::P, rest))
    }
}

/// The ids that open a text, as in `2`, `2–4` or `2/3`, and what follows them.
pub(super) fn run(text: &str) -> Option<(Vec<PhaseId>, Lead<'_>)> {
    let mut lead = lettered(text)?;
    let mut ids = vec![lead.id.clone()];
    loop {
        let spaced = [" – ", " - ", " to ", " through "].iter().find_map(|it| lead.rest.strip_prefix(it));
        let range = ["–", "-", "—", "..", "…"].iter().find_map(|it| lead.rest.strip_prefix(it));
        let joined = ["/", "+", " + ", " & "].iter().find_map(|it| lead.rest.strip_prefix(it));
        let next = spaced.or(range).or(joined).filter(|it| it.starts_with(char::is_alphanumeric)).and_then(lettered);
        // "2 - 3 new tables" is a phase and its name.
        let next =
            next.filter(|it| it.id.is_numeric() == lead.id.is_numeric() && (spaced.is_none() || it.rest.is_empty()));
        let Some(next) = next else { return Some((ids, lead)) };
        ids.extend(between(&lead.id, &next.id).into_iter().filter(|_| joined.is_none()));
        ids.push(next.id.clone());
        lead = Lead { prefix: lead.prefix, ..next };
        if ids.len() as u64 > WIDEST_RANGE {
            return Some((ids, lead));
        }
    }
}

fn between(first: &PhaseId, last: &PhaseId) -> Vec<PhaseId> {
    if let (Some(from), Some(to)) = (first.letter(), last.letter())
        && first.stem == last.stem
    {
        return (from + 1..to).map(|it| PhaseId { stem: first.stem.clone(), part: char::from(it).into() }).collect();
    }
    match (first.stem.parse::<u64>(), last.stem.parse::<u64>()) {
        (Ok(from), Ok(to)) if from < to && to - from <= WIDEST_RANGE => {
            (from + 1..to).map(|it| PhaseId { stem: it.to_string(), part: String::new() }).collect()
        }
        _ => Vec::new(),
    }
}

/// The items of a cell's list, without its remarks.
pub(super) fn items(cell: &str) -> Vec<String> {
    let text = [" and ", " or ", " then ", " / ", "->"]
        .iter()
        .fold(without_parentheses(cell), |it, word| it.replace(word, ","));
    text.split([',', ';', '+', '&', '·', '→']).map(one_line).collect()
}

/// The largest size in a text such as `M`, `S–M` or `L (two PRs)`.
pub(super) fn size(text: &str) -> Option<Size> {
    let text = without_parentheses(text);
    let is_all_sizes = words(&text).all(|word| one_size(word).is_some());
    let meant =
        words(&text).enumerate().filter(|(at, word)| is_all_sizes || *at == 0 || !word.contains(char::is_lowercase));
    meant.filter_map(|(_, word)| one_size(word)).max()
}

/// The same for a text that says nothing else, as part of a heading must.
pub(super) fn only_size(text: &str) -> Option<Size> {
    let mut rest = words(text).skip_while(|word| is_one_of(word, &["size", "effort"]));
    rest.try_fold(None, |largest: Option<Size>, word| Some(largest.max(Some(one_size(word)?)))).flatten()
}

fn one_size(word: &str) -> Option<Size> {
    let sizes = [("s", Size::S), ("m", Size::M), ("l", Size::L), ("xl", Size::XL)];
    sizes.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, size)| size)
}
