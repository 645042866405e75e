//! Finds labelled fields, such as `**Lean:** (a)`, wherever they stand: in bullets, paragraphs, cells or one line.

use super::line;
use super::page::Page;
use crate::text::{Span, head, span_within, strip_phrase, strip_word, tail, unemphasised, words};

const EMPHASIS: [char; 2] = ['*', '_'];
const COLONS: [char; 2] = [':', '：'];

pub(crate) struct Field<T> {
    pub label: T,
    /// Where the label starts.
    pub start: usize,
    /// Up to the next label.
    pub value: Span,
}

impl<T> Field<T> {
    pub fn is_filled(&self, page: &Page<'_>) -> bool {
        page.prose[self.value.clone()].contains(|c: char| c.is_alphanumeric() || matches!(c, '`' | '✅' | '🔒'))
    }
}

/// The value of a line such as `- **Name:** value`, without the emphasis around it.
pub(crate) fn opening_line<'t>(line: &'t str, name: &str) -> Option<&'t str> {
    opening(line_content(line), name).map(unemphasised)
}

/// A line without its bullet and the emphasis around it, so that any label is at the very start.
pub(crate) fn line_content(line: &str) -> &str {
    unemphasised(line::item(line).map_or(line, |item| item.text))
}

/// What follows `name:` at the very start of a text.
pub(crate) fn opening<'t>(text: &'t str, name: &str) -> Option<&'t str> {
    after_colon(strip_phrase(text, name)?.trim_start_matches('`'))
}

/// What follows the first `name:` anywhere in a line.
pub(crate) fn within_line<'t>(line: &'t str, name: &str) -> Option<&'t str> {
    let value = words(line).find_map(|word| opening(&line[span_within(line, word).start..], name))?;
    Some(value.trim_start_matches(EMPHASIS))
}

/// What follows the first of `names` that is in bold and outside code. The colon may be left out.
pub(crate) fn in_bold<'t>(line: &'t str, names: &[&str]) -> Option<&'t str> {
    let outside_code = line.split('`').step_by(2);
    outside_code.flat_map(|part| part.matches("**").chain(part.matches("__"))).find_map(|mark| {
        let start = &line[span_within(line, mark).end..];
        let rest = names.iter().find_map(|name| strip_phrase(start, name))?;
        let rest = rest.trim_start().trim_start_matches(COLONS).trim_start();
        let value = rest.strip_prefix("**").or(rest.strip_prefix("__"))?;
        Some(after_colon(value).unwrap_or(value))
    })
}

/// What follows the colon that ends a label. The label's emphasis may close before that colon.
fn after_colon(after_name: &str) -> Option<&str> {
    after_name.trim_start_matches(['*', '_', ' ', '\t']).strip_prefix(COLONS)
}

/// Every field in a span of a page. Where two of the `labels` start alike, the longer must come first.
pub(crate) fn fields<T: Copy>(page: &Page<'_>, span: Span, labels: &[(&str, T)]) -> Vec<Field<T>> {
    let prose = &page.prose[..span.end];
    let mut fields: Vec<Field<T>> = Vec::new();
    for start in words(&prose[span.start..]).map(|word| span_within(prose, word).start) {
        if fields.last().is_some_and(|field| start < field.value.start) {
            continue;
        }
        let found = labels.iter().find_map(|(name, label)| {
            let after = strip_word(&prose[start..], name)?;
            Some((*label, value_after(tail(&prose[..start], 40), &prose[start..], after)?))
        });
        let Some((label, value)) = found else { continue };
        if let Some(previous) = fields.last_mut() {
            previous.value.end = previous.value.start + without_bullet(&prose[previous.value.start..start]).len();
        }
        fields.push(Field { label, start, value: span.end - value.len()..span.end });
    }
    fields
}

/// The text after a label, or `None` when the word is only a word.
fn value_after<'t>(before: &str, word: &str, after: &'t str) -> Option<&'t str> {
    let is_bold = before.ends_with("**") || before.ends_with("__");
    let lead = before.trim_end_matches(EMPHASIS).trim_end_matches([' ', '\t']);
    let after_remark = skip_remark(after);
    let rest = after_remark.trim_start_matches(EMPHASIS).trim_start_matches(' ');
    if let Some(value) = after_colon(after_remark) {
        let is_marked = is_bold || after_remark.starts_with(EMPHASIS) || value.starts_with(EMPHASIS);
        let opens = !lead.ends_with(char::is_alphanumeric) || word.starts_with(char::is_uppercase);
        return (is_marked || opens).then_some(value);
    }
    let line_start = without_bullet(lead);
    let has_bullet = line_start.len() < lead.len();
    let opens_block = line_start.is_empty() || line_start.ends_with("\n\n") || line_start.ends_with('\n') && has_bullet;
    if is_bold
        && opens_block
        && let Some(value) = after_qualifier(word, after)
    {
        return Some(value);
    }
    // In capitals and with no colon, it is a tag on what precedes it.
    let is_closed = after_remark.trim_start_matches('.').starts_with(EMPHASIS);
    let is_lead_in =
        is_bold && opens_block && is_closed && word[..word.len() - after.len()].contains(char::is_lowercase);
    let is_heading = lead.ends_with("##") && rest.starts_with('\n');
    let is_cell = lead.ends_with("\n|") && rest.starts_with('|');
    (is_lead_in || is_heading || is_cell).then_some(rest)
}

/// The value of a bold label with a few more words, such as "**Options weighed:**".
fn after_qualifier<'t>(word: &str, after: &'t str) -> Option<&'t str> {
    let qualifier = &after[..head(after, 60).find(":**")?];
    let is_name = strip_word(word, "option").is_some() || strip_word(word, "status quo").is_some();
    let is_short = !qualifier.contains(['*', '\n']) && words(qualifier.split('(').next()?).count() <= 3;
    (is_short && !is_name).then(|| &after[qualifier.len() + 1..])
}

/// Passes over the remark in "Lean (revised):".
fn skip_remark(after: &str) -> &str {
    let opens = after.trim_start_matches(EMPHASIS).starts_with(" (");
    head(after, 120).find(')').filter(|_| opens).map_or(after, |end| &after[end + 1..])
}

/// The text without the bullet, number or marks that open the next line.
fn without_bullet(text: &str) -> &str {
    let rest = text.trim_end_matches(|c: char| c.is_ascii_digit() || " \t-*+_.)>#|".contains(c));
    if rest.is_empty() || rest.ends_with('\n') { rest } else { text }
}
