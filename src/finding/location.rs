//! A place in a file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::text::Span;
use crate::tree::Source;

/// A stretch of a file's text, or a whole file or folder.
#[derive(Debug, Clone)]
pub struct Location(Place);

#[derive(Debug, Clone)]
enum Place {
    Path(PathBuf),
    Text(Arc<Source>, Span),
}

/// A point in a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Position {
    /// From 1.
    pub line: usize,
    /// From 1, in characters unless the method that gave it says otherwise.
    pub column: usize,
}

impl Location {
    pub(crate) fn new(source: &Arc<Source>, span: Span) -> Self {
        let text = source.text();
        debug_assert!(text.get(span.clone()).is_some(), "{span:?} is not a span of {}", source.path().display());
        let start = text.floor_char_boundary(span.start);
        Self(Place::Text(Arc::clone(source), start..text.ceil_char_boundary(span.end.max(start))))
    }

    /// The place of `part`, a slice of the source's text.
    pub(crate) fn of(source: &Arc<Source>, part: &str) -> Self {
        Self::new(source, source.span_of(part))
    }

    /// A file or folder as a whole; it need not exist.
    pub(crate) fn whole(path: impl Into<PathBuf>) -> Self {
        Self(Place::Path(path.into()))
    }

    pub(crate) fn text(&self) -> Option<(&Arc<Source>, Span)> {
        match &self.0 {
            Place::Path(_) => None,
            Place::Text(source, span) => Some((source, span.clone())),
        }
    }

    /// The absolute path.
    pub fn path(&self) -> &Path {
        match &self.0 {
            Place::Path(path) => path,
            Place::Text(source, _) => source.path(),
        }
    }

    /// The whole line on which it starts, or `None` for a whole file or folder.
    pub fn line_text(&self) -> Option<&str> {
        let (source, span) = self.text()?;
        Some(&source.text()[source.line_span(span.start)])
    }

    /// The start and the exclusive end, or `None` for a whole file or folder.
    pub fn range(&self) -> Option<(Position, Position)> {
        self.measure(Source::column)
    }

    /// The same with columns in UTF-16 code units, as editors count them.
    pub fn utf16_range(&self) -> Option<(Position, Position)> {
        self.measure(|source, offset| source.text()[source.line_span(offset).start..offset].encode_utf16().count() + 1)
    }

    fn measure(&self, column: impl Fn(&Source, usize) -> usize) -> Option<(Position, Position)> {
        let (source, span) = self.text()?;
        let at = |offset| Position { line: source.line(offset), column: column(source, offset) };
        Some((at(span.start), at(span.end)))
    }
}
