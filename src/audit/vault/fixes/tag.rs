//! Adds or corrects a `type/*` tag, in the style of the YAML around it.

use std::sync::Arc;

use crate::audit::vault::kind::{HUB_TAG, Kind};
use crate::audit::vault::note::TypeTag;
use crate::finding::Fix;
use crate::markdown::{Shape, Value};
use crate::text::Span;
use crate::tree::Source;

pub(crate) fn add(source: &Arc<Source>, word: &str) -> Option<Fix> {
    let tag = format!("type/{word}");
    let insert = |at: usize, text: String| vec![(at..at, text)];
    let edits = match source.document().frontmatter {
        // An opening `---` that is never closed needs a person.
        None if source.text().trim_start().starts_with("---") => return None,
        None => insert(0, format!("---\ntags:\n  - {tag}\n---\n")),
        Some(frontmatter) => match frontmatter.field("tags") {
            Some((key, value)) => to_field(source, key, value, &tag)?,
            None => {
                let indent =
                    frontmatter.fields.first().map_or(Some(""), |(key, _)| indent_before(source, &key.span))?;
                insert(source.line_span(frontmatter.span.end - 1).start, format!("{indent}tags:\n{indent}  - {tag}\n"))
            }
        },
    };
    // Spine's index sees a hub's tag only as a line of its own.
    let is_hidden = word == HUB_TAG && !edits.iter().any(|(_, text)| text.contains(&format!("- {tag}")));
    (!is_hidden).then(|| Fix::edit(format!("Add the tag {tag}"), source, edits))
}

pub(crate) fn correct(source: &Arc<Source>, tag: &TypeTag, word: &str) -> Option<Fix> {
    let is_literal = source.text()[tag.span.clone()].to_ascii_lowercase().starts_with("type/");
    let edit = (tag.span.clone(), format!("type/{word}"));
    // A type of the author's own, such as `type/meeting`, says something that the name does not.
    let is_spines = tag.word == HUB_TAG || Kind::of_tag(&tag.word).is_some();
    (is_literal && is_spines && (word != HUB_TAG || tag.is_plain_item))
        .then(|| Fix::edit(format!("Change the tag to type/{word}"), source, [edit]))
}

fn to_field(source: &Source, key: &Value, value: &Value, tag: &str) -> Option<Vec<(Span, String)>> {
    let (text, span) = (source.text(), &value.span);
    let line_end = |offset| source.line_span(offset).end;
    let insert = |at: usize, text: String| (at..at, text);
    let quoted_like = |item: &Value| match text[item.span.clone()].chars().next() {
        Some(quote @ ('"' | '\'')) => format!("{quote}{tag}{quote}"),
        _ => tag.to_owned(),
    };
    let is_one_tag = |it: &str| !it.is_empty() && !it.contains(|c: char| c.is_whitespace() || ",[]{}".contains(c));
    Some(match &value.shape {
        Shape::Null if matches!(&text[span.clone()], "~" | "null" | "Null" | "NULL") => {
            vec![(span.clone(), format!("[{tag}]"))]
        }
        Shape::Null => {
            vec![insert(line_end(key.span.start), format!("\n{}  - {tag}", indent_before(source, &key.span)?))]
        }
        Shape::List(items) if value.bare => {
            let line = &text[source.line_span(span.start)];
            let (indent, last) = (&line[..line.len() - line.trim_start().len()], items.last()?);
            let tag = if tag.ends_with(HUB_TAG) { tag.to_owned() } else { quoted_like(last) };
            vec![insert(line_end(last.span.end.saturating_sub(1).max(last.span.start)), format!("\n{indent}- {tag}"))]
        }
        Shape::List(items) if text[span.start..].starts_with('[') => match items.last() {
            Some(last) => vec![insert(last.span.end, format!(", {}", quoted_like(last)))],
            None => vec![insert(span.start + 1, tag.to_owned())],
        },
        Shape::Text(only) if is_one_tag(only) && text[span.clone()].trim_matches(['"', '\'']) == only => {
            vec![insert(span.start, "[".into()), insert(span.end, format!(", {}]", quoted_like(value)))]
        }
        _ => return None,
    })
}

/// `None` if the key does not open its line or the frontmatter is JSON.
fn indent_before<'a>(source: &'a Source, key: &Span) -> Option<&'a str> {
    let opens_with_brace = source.text().trim_start().trim_start_matches('-').trim_start().starts_with('{');
    let before = &source.text()[source.line_span(key.start).start..key.start];
    (before.trim().is_empty() && !opens_with_brace).then_some(before)
}
