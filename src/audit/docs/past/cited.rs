//! Since when a document has cited something.

use memchr::memmem;

use super::Past;
use crate::audit::docs::kind;
use crate::audit::docs::model::{Document, Reference};
use crate::history::Content;
use crate::tree::paths;

/// A shorter line is too likely to be in two documents by chance.
const SHORTEST_MOVED_LINE: usize = 12;
/// In a commit that changed more pages than this, the source of a moved line is not looked for.
const MOST_PAGES_TO_COMPARE: usize = 30;

impl Past<'_> {
    /// The number of the first commit that was made while the document had the cited text.
    /// It follows the document through renames, and a line into the page that it was moved from.
    pub fn cited_since(&self, document: &Document, reference: &Reference) -> usize {
        let (text, line) = (document.text_of(reference), document.line_of(reference));
        let (mut path, mut until) = (document.path.as_str(), self.work_tree());
        if self.uncommitted.contains(path) && !self.read_committed(path).is_some_and(|page| holds(&page, text)) {
            return until;
        }
        loop {
            let changes = self.timeline().changes_to(path);
            let changes = &changes[..changes.partition_point(|change| change.commit < until)];
            // The change that wrote the text is the last one whose old version lacks it.
            let lacking = changes.partition_point(|change| !self.version_holds(change.before, text));
            let Some(writing) = changes[..lacking].last() else {
                // A file that git does not know may have been written at any time, so nothing is proved of it.
                let is_known = !changes.is_empty() || until < self.work_tree() || self.read_committed(path).is_some();
                return if is_known { 0 } else { until };
            };
            match self.source_of_line(writing.commit, path, line, text) {
                Some(source) => (path, until) = (source, writing.commit),
                None => return writing.commit + 1,
            }
        }
    }

    /// The commits just before which a cited name is looked for. A guide is often written ahead of its code, so some
    /// of the document's later changes are tried too. Trying all of them would read most of the history.
    pub fn moments(&self, document: &Document, reference: &Reference) -> Vec<usize> {
        let since = self.cited_since(document, reference);
        let changes = self.timeline().changes_to(&document.path);
        let later = &changes[changes.partition_point(|change| change.commit < since)..];
        let mut moments = vec![since];
        moments.extend(later.first().into_iter().chain(later.last()).map(|change| change.commit + 1));
        moments.dedup();
        moments
    }

    /// The page that had this text just before a commit put it into `path`.
    fn source_of_line(&self, commit: usize, path: &str, line: &str, text: &str) -> Option<&str> {
        let mut pages = Vec::new();
        for (other, change) in self.timeline().changes_in(commit) {
            if change.after.is_none() && change.other_name.as_deref() == Some(path) {
                return self.version_holds(change.before, text).then_some(other);
            }
            if other != path && change.before.is_some() && kind::is_document(paths::split(other).1) {
                pages.push((other, change.before));
            }
        }
        if line.len() < SHORTEST_MOVED_LINE || pages.len() > MOST_PAGES_TO_COMPARE {
            return None;
        }
        pages.into_iter().find(|(_, before)| self.version_holds(*before, line)).map(|(other, _)| other)
    }

    fn version_holds(&self, version: Option<Content>, text: &str) -> bool {
        version.and_then(|version| self.read(&version.name())).is_some_and(|page| holds(&page, text))
    }
}

/// Whether the text is there by itself, and not as a part of a longer name.
fn holds(page: &[u8], text: &str) -> bool {
    let (page, ..) = encoding_rs::UTF_8.decode(page);
    let page = page.as_bytes();
    let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    memmem::find_iter(page, text)
        .any(|start| !page[..start].last().is_some_and(is_name) && !page.get(start + text.len()).is_some_and(is_name))
}
