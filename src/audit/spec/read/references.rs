//! Reads a list of ids and ranges, such as `1.2, 3.1-3.4` or `US1/US2`.

use super::Id;
use crate::text::{before, strip_word};

const COMMAS: [char; 9] = [',', '，', '、', ';', '；', '/', '&', '+', '・'];
const DASHES: [char; 7] = ['-', '–', '—', '~', '～', '〜', '…'];

/// One id or range, with the text of each end.
pub(super) struct Reference<'t> {
    pub ends: [(Id, &'t str); 2],
    pub is_formal: bool,
}

/// The id or range at the start of the text, and what follows it.
pub(super) fn one<'t>(text: &'t str, separators: &[char], is_formal: bool) -> Option<(Reference<'t>, &'t str)> {
    let (first, rest) = Id::parse(text, separators)?;
    let start = (first, before(text, rest));
    let gap = rest.trim_start();
    let range_word = || ["through", "thru", "to"].iter().find_map(|word| strip_word(gap, word));
    let after_dash =
        gap.strip_prefix(DASHES).or(gap.strip_prefix("...")).or(gap.strip_prefix("..")).or_else(range_word);
    if let Some(tail) = after_dash.map(str::trim_start)
        && let Some((mut last, after)) = Id::parse(tail, separators)
        && (last.family.is_empty() || last.family == start.0.family)
    {
        // "3.1-4" ends at 3.4.
        let omitted = start.0.steps.len().saturating_sub(last.steps.len());
        last = Id { steps: [&start.0.steps[..omitted], &last.steps].concat(), ..start.0.clone() };
        if last >= start.0 {
            return Some((Reference { ends: [start, (last, before(tail, after))], is_formal }, after));
        }
    }
    Some((Reference { ends: [start.clone(), start], is_formal }, rest))
}

/// The references in a list. `skip_label` drops a word that may stand before an id. Other prose cites nothing.
pub(super) fn list<'t>(text: &'t str, is_formal: bool, skip_label: impl Fn(&'t str) -> &'t str) -> Vec<Reference<'t>> {
    let mut found = Vec::new();
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || COMMAS.contains(&c) || "*_`[]".contains(c));
        rest = skip_label(strip_word(rest, "and").unwrap_or(rest).trim_start());
        if let Some((reference, after)) = one(rest, &['.'], is_formal) {
            let next = after.trim_start();
            let is_bare = reference.ends[0].0.family.is_empty() && reference.ends[0].0.steps.len() == 1;
            let has_unit = reference.ends[1].0.steps.iter().any(|(_, letters)| letters.len() > 1);
            // "3 retries", "200ms" and "99.9%" are amounts.
            let has_noun = is_bare && next.starts_with(char::is_alphabetic) && strip_word(next, "and").is_none();
            if !has_unit && !has_noun && !next.starts_with('%') {
                found.push(reference);
                rest = after;
                continue;
            }
        }
        let Some(next) = after_prose(rest) else { return found };
        rest = next;
    }
}

/// What follows the next comma that is outside brackets.
fn after_prose(text: &str) -> Option<&str> {
    let mut depth = 0_usize;
    for (at, c) in text.char_indices() {
        match c {
            '(' | '（' => depth += 1,
            ')' | '）' => depth = depth.checked_sub(1)?,
            ',' | '，' | '、' | ';' if depth == 0 => return Some(&text[at + c.len_utf8()..]),
            _ => {}
        }
    }
    None
}
