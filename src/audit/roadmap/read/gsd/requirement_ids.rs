//! Requirement ids in running text, alone and in ranges.

use crate::text;

const RANGE_MARKS: [&str; 10] = ["...", "..", "…", "–", "—", "~", "through", "thru", "to", "-"];
/// A wider range stands for its two ends.
const WIDEST_RANGE: u64 = 100;
/// The family is copied for each id that a list leaves unwritten, so its length is capped.
const LONGEST_FAMILY: usize = 40;

/// The id at the start of `text`, such as `AUTH-01`, `EXT-V2-03a` or `TEST-LIB`, and what follows it.
pub(super) fn take(text: &str) -> Option<(&str, &str)> {
    let is_capital = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_';
    let mut rest = text.strip_prefix(|c: char| c.is_ascii_uppercase())?.trim_start_matches(is_capital);
    let mut has_part = false;
    while let Some(part) = rest.strip_prefix('-').filter(|part| part.starts_with(is_capital)) {
        rest = part.trim_start_matches(is_capital);
        has_part = true;
    }
    while let Some(part) = rest.strip_prefix('.').filter(|part| text::starts_with_digit(part)) {
        rest = text::split_digits(part).1;
    }
    if text::before(text, rest).ends_with(|c: char| c.is_ascii_digit()) {
        rest = rest.strip_prefix(|c: char| c.is_ascii_lowercase()).unwrap_or(rest);
    }
    let is_whole_word = !rest.starts_with(|c: char| c.is_ascii_alphanumeric());
    (has_part && is_whole_word).then(|| (text::before(text, rest), rest))
}

/// The ids in a list such as `AUTH-01…03, PAY-02 (in part)`, each with the text that names it.
/// An id in the middle of a remark is not a member of the list.
pub(super) fn in_list(list: &str) -> Vec<(String, &str)> {
    let mut ids = Vec::new();
    let mut family = None;
    for member in outside_parentheses(list).flat_map(|part| part.split([',', ';', '，', '、', '+', '&', '/'])) {
        for member in member.split(" and ") {
            let mut rest = text::skip_marks(member);
            // In `AUTH-01/02`, the number alone continues the family.
            let number = rest.trim_end_matches([' ', '*', '`', ']', '.']);
            if let Some(family) = family.filter(|_| (1..=3).contains(&number.len()) && number.parse::<u64>().is_ok()) {
                ids.push((format!("{family}{number}"), number));
            }
            while let Some((id, after)) = take(rest) {
                family = Some(id.trim_end_matches(|c: char| c.is_ascii_digit()))
                    .filter(|family| family.ends_with('-') && family.len() <= LONGEST_FAMILY);
                let (range, after) = range(id, after).unwrap_or_else(|| (vec![id.to_owned()], after));
                ids.extend(range.into_iter().map(|id| (id, text::before(rest, after))));
                rest = after.trim_start_matches([' ', '*', '`']);
            }
        }
    }
    ids
}

/// The ids that open a cell. A title may follow them, and may mention other requirements.
pub(super) fn without_title(cell: &str) -> &str {
    cell.split([':', '：']).next().unwrap_or_default()
}

/// Every id in a line, wherever it stands, with ranges expanded.
pub(super) fn anywhere(line: &str) -> Vec<String> {
    let mut ids = Vec::new();
    let mut rest = line;
    while let Some(start) = rest.find(|c: char| c.is_ascii_uppercase()) {
        rest = &rest[start..];
        match take(rest) {
            Some((id, after)) => {
                ids.push(id.to_owned());
                ids.extend(range(id, after).into_iter().flat_map(|(range, _)| range));
                rest = after;
            }
            None => rest = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_')),
        }
    }
    ids
}

/// The range that starts with `first`, if the text after it gives an end.
fn range<'a>(first: &str, after: &'a str) -> Option<(Vec<String>, &'a str)> {
    let family = first.trim_end_matches(|c: char| c.is_ascii_digit());
    let width = first.len() - family.len();
    let end = RANGE_MARKS.iter().find_map(|mark| after.trim_start().strip_prefix(mark))?.trim_start();
    let (digits, rest) = text::split_digits(end.strip_prefix(family).unwrap_or(end));
    let (from, to): (u64, u64) = (first[family.len()..].parse().ok()?, digits.parse().ok()?);
    // In `AUTH-01 - 3 screens`, the number is a quantity.
    let is_quantity = !end.starts_with(family) && rest.trim_start().starts_with(char::is_alphabetic);
    if to <= from || is_quantity || first.len() > LONGEST_FAMILY {
        return None;
    }
    let numbers: Vec<u64> = if to - from < WIDEST_RANGE { (from..=to).collect() } else { vec![from, to] };
    Some((numbers.iter().map(|number| format!("{family}{number:0width$}")).collect(), rest))
}

fn outside_parentheses(text: &str) -> impl Iterator<Item = &str> {
    let mut parts = text.split(['(', '（']);
    let first = parts.next();
    first.into_iter().chain(parts.filter_map(|part| Some(part.rsplit_once([')', '）'])?.1)))
}
