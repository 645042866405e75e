//! Puts a fix's edits into a text, and into a file's own bytes.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::Fix;

/// The text that the audits would read after the fix.
pub(super) fn text(fix: &Fix) -> String {
    into_text(fix, fix.source.text())
}

/// The file's bytes after the fix. `bytes` must decode to the text that the fix was cut for.
pub(super) fn bytes(fix: &Fix, bytes: &[u8]) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let text = into_text(fix, &encoding.decode_without_bom_handling(&bytes[mark..]).0);
    let mut fixed = bytes[..mark].to_vec();
    match encoding {
        _ if encoding == UTF_16LE => fixed.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
        _ if encoding == UTF_16BE => fixed.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
        _ => fixed.extend(text.bytes()),
    }
    fixed
}

/// `saved` may have any line ends, while the edits' spans count one byte for each.
fn into_text(fix: &Fix, saved: &str) -> String {
    // A source drops one mark more than the decoder does.
    let (mut read, mut position) = (0, saved.len() - saved.strip_prefix('\u{feff}').unwrap_or(saved).len());
    let mut advance_to = |offset: usize| {
        for _ in read..offset {
            position += if saved.as_bytes()[position..].starts_with(b"\r\n") { 2 } else { 1 };
        }
        read = read.max(offset);
        position
    };
    let (mut fixed, mut copied) = (String::new(), 0);
    for edit in fix.edits() {
        let (start, end) = (advance_to(edit.span().start), advance_to(edit.span().end));
        fixed.push_str(&saved[copied..start]);
        fixed.push_str(&edit.text().replace('\n', line_end_near(saved, start)));
        copied = end;
    }
    fixed + &saved[copied..]
}

/// The end of the line at `offset`, or of the last line that has one.
fn line_end_near(text: &str, offset: usize) -> &'static str {
    let next = text[offset..].find(['\r', '\n']).map(|at| offset + at);
    let Some(at) = next.or_else(|| text.rfind(['\r', '\n'])) else { return "\n" };
    match (&text[..at], &text[at..]) {
        (before, after) if after.starts_with("\r\n") || before.ends_with('\r') && after.starts_with('\n') => "\r\n",
        (_, after) if after.starts_with('\r') => "\r",
        _ => "\n",
    }
}
