//! A document as a list of the things that it cites.

use std::sync::Arc;

use super::manifest::Runner;
use crate::text::Span;
use crate::tree::{Source, paths};

pub(super) struct Document {
    pub source: Arc<Source>,
    /// From the repository's root, with `/`.
    pub path: String,
    pub references: Vec<Reference>,
}

#[derive(Debug)]
pub(super) struct Reference {
    /// The cited text itself, without backticks or a line number.
    pub span: Span,
    pub cited: Cited,
    /// Its sentence gives it as an example, or says that it is gone or still to be made. So it need not exist.
    pub is_excused: bool,
}

#[derive(Debug)]
pub(super) enum Cited {
    Path(PathReference),
    Command(Runner),
    /// An identifier or an environment variable.
    Symbol,
}

#[derive(Debug)]
pub(super) struct PathReference {
    /// With `/` between its names and none at either end. It is empty in a link to a heading of the same page.
    pub path: String,
    pub form: Form,
    /// It was written with a leading `/`.
    pub is_from_root: bool,
    /// It was written with a closing `/`.
    pub is_folder: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// In inline code or in prose.
    Text,
    /// A word of a shell command, which may run in any folder.
    Argument,
    /// An entry of a drawn tree. The top line of a tree often names the repository, and is then no part of the path.
    TreeEntry {
        has_top_line: bool,
    },
    Link {
        anchor: Option<String>,
    },
}

impl Document {
    pub fn text_of(&self, reference: &Reference) -> &str {
        &self.source.text()[reference.span.clone()]
    }

    pub fn line_of(&self, reference: &Reference) -> &str {
        self.source.text()[self.source.line_span(reference.span.start)].trim()
    }

    pub fn folder(&self) -> &str {
        paths::split(&self.path).0
    }
}

impl PathReference {
    pub fn new(written: &str, form: Form) -> Self {
        let (is_from_root, is_folder) = (written.starts_with('/'), written.ends_with('/'));
        Self { path: written.trim_matches('/').to_owned(), form, is_from_root, is_folder }
    }

    pub fn is_link(&self) -> bool {
        matches!(self.form, Form::Link { .. })
    }

    /// The paths that it may stand for, before a starting folder is chosen.
    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        let below_top = self.path.split_once('/').filter(|_| self.form == Form::TreeEntry { has_top_line: true });
        std::iter::once(self.path.as_str()).chain(below_top.map(|(_, rest)| rest))
    }

    /// Each place that it may mean, nearest to the document first, as the starting folder and the whole path.
    pub fn places<'d>(&self, document: &'d Document) -> Vec<(&'d str, String)> {
        let mut starts: Vec<_> = paths::folders(&document.path).collect();
        if self.is_from_root {
            starts.reverse();
        }
        let mut places = Vec::new();
        for spelling in self.spellings() {
            places.extend(starts.iter().filter_map(|start| Some((*start, join(start, spelling)?))));
        }
        places
    }
}

/// `None` if the path leads out of the repository.
pub(super) fn join(folder: &str, path: &str) -> Option<String> {
    let mut names = Vec::new();
    for name in folder.split('/').chain(path.split('/')) {
        match name {
            "" | "." => {}
            ".." => _ = names.pop()?,
            _ => names.push(name),
        }
    }
    Some(names.join("/"))
}
