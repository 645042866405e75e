//! How SARIF spells a message and a place.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use crate::Position;
use crate::output::github::places::Place;
use crate::output::text::safe;

pub(super) const ROOT_ID: &str = "%SRCROOT%";

/// A colon is encoded too, since in a first segment it would read as a scheme.
const RELATIVE_URI: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');
/// A Windows drive keeps its colon.
const ABSOLUTE_URI: &AsciiSet = &RELATIVE_URI.remove(b':');

/// One line of a message that holds no placeholder and no link (SARIF 3.11.5 and 3.11.6).
/// Brackets that cannot close a link stay as they are, so that a wikilink is still readable.
pub(super) fn plain(text: &str) -> String {
    let line = without_placeholders(text);
    if line.contains("](") { without_brackets(&line) } else { line }
}

/// A link to the related location with this id.
pub(super) fn link(label: &str, id: usize) -> String {
    format!("[{}]({id})", without_brackets(&without_placeholders(label)))
}

pub(super) fn physical_location(place: &Place) -> Value {
    json!({"artifactLocation": artifact(place), "region": region(place.range)})
}

pub(super) fn artifact(place: &Place) -> Value {
    if place.is_in_repository {
        return json!({"uri": utf8_percent_encode(&place.path, RELATIVE_URI).to_string(), "uriBaseId": ROOT_ID});
    }
    let path = place.path.strip_prefix('/').unwrap_or(&place.path);
    json!({"uri": format!("file:///{}", utf8_percent_encode(path, ABSOLUTE_URI))})
}

/// Code scanning needs a region, so a whole file has the start of its first line.
pub(super) fn region(range: Option<(Position, Position)>) -> Value {
    let top = Position { line: 1, column: 1 };
    let (start, end) = range.unwrap_or((top, top));
    json!({"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column})
}

fn without_placeholders(text: &str) -> String {
    safe(text).replace('{', "{{").replace('}', "}}")
}

fn without_brackets(text: &str) -> String {
    text.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]")
}
