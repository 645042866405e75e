//! A fix as data. `fix` is the only module that applies one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Location;
use crate::text::Span;
use crate::tree::Source;

/// A change to one file that fixes one finding.
#[derive(Debug, Clone)]
pub struct Fix {
    title: String,
    /// The text that the edits were cut for; empty for a new file.
    pub(crate) source: Arc<Source>,
    creates: bool,
    /// It only adds an item to a list that exists, so it can be made together with other such fixes.
    pub(crate) extends_list: bool,
    edits: Vec<Edit>,
}

/// One replacement within a [`Fix`].
#[derive(Debug, Clone)]
pub struct Edit {
    location: Location,
    text: String,
}

impl Fix {
    /// The spans must not overlap. Line ends in the new text are LF, and take the file's form when it is written.
    pub(crate) fn edit(
        title: impl Into<String>,
        source: &Arc<Source>,
        edits: impl IntoIterator<Item = (Span, String)>,
    ) -> Self {
        let mut edits: Vec<_> = edits.into_iter().collect();
        edits.sort_by_key(|(span, _)| span.start);
        let edits =
            edits.into_iter().map(|(span, text)| Edit { location: Location::new(source, span), text }).collect();
        Self { title: title.into(), source: Arc::clone(source), creates: false, extends_list: false, edits }
    }

    pub(crate) fn create(title: impl Into<String>, path: PathBuf, text: String) -> Self {
        Self { creates: true, ..Self::edit(title, &Arc::new(Source::new(path, String::new())), [(0..0, text)]) }
    }

    /// What it does, as a short command.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The absolute path of the file that it changes, which may not be the finding's.
    pub fn path(&self) -> &Path {
        self.source.path()
    }

    /// Whether the file is new.
    pub fn creates_file(&self) -> bool {
        self.creates
    }

    /// The replacements, in order and without overlap.
    pub fn edits(&self) -> &[Edit] {
        &self.edits
    }
}

impl Edit {
    pub(crate) fn span(&self) -> Span {
        self.location.text().map(|(_, span)| span).unwrap_or_default()
    }

    /// The text to replace; it is empty for an insertion.
    pub fn location(&self) -> &Location {
        &self.location
    }

    /// The new text, with LF line ends.
    pub fn text(&self) -> &str {
        &self.text
    }
}
