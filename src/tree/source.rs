//! A file's text with its one parse, and the one place where byte offsets become lines and columns.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::markdown::{Document, Parsed};
use crate::text::{Span, span_within};

const STRIDE: usize = 4096;

/// Text with no byte-order mark and LF line ends, so that no reader has to think of either.
#[derive(Debug)]
pub(crate) struct Source {
    path: PathBuf,
    text: String,
    parsed: OnceLock<Parsed>,
    line_starts: OnceLock<Vec<usize>>,
    /// Characters before each multiple of `STRIDE`, which keeps columns cheap on a very long line.
    characters: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn new(path: PathBuf, text: String) -> Self {
        Self {
            path,
            text: normalise(text),
            parsed: OnceLock::new(),
            line_starts: OnceLock::new(),
            characters: OnceLock::new(),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text as Markdown. It is parsed the first time that this is called.
    pub fn document(&self) -> Document<'_> {
        self.parsed.get_or_init(|| Parsed::new(&self.text)).document(&self.text)
    }

    /// Where `part`, a slice of this text, lies in it.
    pub fn span_of(&self, part: &str) -> Span {
        span_within(&self.text, part)
    }

    /// The line of an offset, from 1.
    pub fn line(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|start| *start <= offset)
    }

    /// The column of an offset, from 1, in characters.
    pub fn column(&self, offset: usize) -> usize {
        let start = self.line_span(offset).start;
        if offset - start <= STRIDE {
            return characters(&self.text.as_bytes()[start..offset]) + 1;
        }
        self.characters_before(offset) - self.characters_before(start) + 1
    }

    /// The line that holds an offset, without its line end.
    pub fn line_span(&self, offset: usize) -> Span {
        let (starts, line) = (self.line_starts(), self.line(offset));
        starts[line - 1]..starts.get(line).map_or(self.text.len(), |next| next - 1)
    }

    fn line_starts(&self) -> &[usize] {
        let after_line_ends = || memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|end| end + 1);
        self.line_starts.get_or_init(|| std::iter::once(0).chain(after_line_ends()).collect())
    }

    fn characters_before(&self, offset: usize) -> usize {
        let bytes = self.text.as_bytes();
        let totals = self.characters.get_or_init(|| {
            let running = bytes.chunks(STRIDE).scan(0, |total, chunk| {
                *total += characters(chunk);
                Some(*total)
            });
            std::iter::once(0).chain(running).collect()
        });
        totals[offset / STRIDE] + characters(&bytes[offset - offset % STRIDE..offset])
    }
}

fn characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| **byte & 0xC0 != 0x80).count()
}

fn normalise(mut text: String) -> String {
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    if memchr::memchr(b'\r', text.as_bytes()).is_some() {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    text
}
