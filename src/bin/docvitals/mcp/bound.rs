//! Keeps a result small, and says what that cost.

use docvitals::printable;
use schemars::JsonSchema;
use serde::Serialize;

/// Bytes of JSON for the main list of a result. Claude Code warns at 10,000 tokens and cuts at 25,000.
pub const LIST_BYTES: usize = 14_000;
/// For each lesser list.
pub const ASIDE_BYTES: usize = 2_000;
const LINE_BYTES: usize = 800;

// A text cut to one short and printable line. A doc comment here would be repeated all over the schemas.
#[derive(Clone, Serialize, JsonSchema)]
pub struct Line(String);

pub fn line(text: &str) -> String {
    let text = printable(text);
    if text.len() <= LINE_BYTES { text } else { format!("{}…", &text[..text.floor_char_boundary(LINE_BYTES)]) }
}

/// The leading items that fit. There is always one, so that paging moves on.
pub fn fitting<T: Serialize>(items: impl IntoIterator<Item = T>, bytes: usize) -> Vec<T> {
    let (mut kept, mut used) = (Vec::new(), 0);
    for item in items {
        used += serde_json::to_vec(&item).map_or(0, |json| json.len()) + 1;
        if used > bytes && !kept.is_empty() {
            break;
        }
        kept.push(item);
    }
    kept
}

/// One page of a list. What it leaves out is added to `left_out`.
pub fn page<T: Serialize>(items: Vec<T>, offset: usize, noun: &str, left_out: &mut Vec<String>) -> Vec<T> {
    let total = items.len();
    let page = fitting(items.into_iter().skip(offset), LIST_BYTES);
    let next = offset.saturating_add(page.len());
    if page.len() < total {
        let onward = if next < total { format!("; offset {next} gives the next") } else { String::new() };
        left_out.push(format!("{} of {total} {noun}{onward}", total - page.len()));
    }
    page
}

/// The start of a lesser list.
pub fn aside<T: Serialize>(items: Vec<T>, bytes: usize, noun: &str, left_out: &mut Vec<String>) -> Vec<T> {
    let total = items.len();
    let kept = fitting(items, bytes);
    if kept.len() < total {
        left_out.push(format!("{} of {total} {noun}; a narrower request shows them", total - kept.len()));
    }
    kept
}

impl Line {
    pub fn new(text: impl AsRef<str>) -> Self {
        Self(line(text.as_ref()))
    }
}
