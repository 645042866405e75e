//! A repository's docs as the picture shows them.

use std::path::PathBuf;

use super::model::Document;

#[derive(Debug, Clone, Default)]
pub(crate) struct Overview {
    /// Each audited document, with the number of references in it.
    pub documents: Vec<(PathBuf, usize)>,
}

impl Overview {
    pub(super) fn of(documents: &[Document]) -> Self {
        let view = |document: &Document| (document.source.path().to_owned(), document.references.len());
        Self { documents: documents.iter().map(view).collect() }
    }
}
