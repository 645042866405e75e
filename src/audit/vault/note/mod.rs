//! One note, parsed into the little that the rules need. Its text is not kept, which keeps a large vault small.

mod anchors;
mod cause;
mod dates;
pub(super) mod file_list;
mod hashes;
mod links;
mod tags;

use std::hash::BuildHasher;

pub(super) use anchors::{Anchors, Heading};
pub(super) use cause::Cause;
pub(super) use dates::Dating;
pub(super) use links::{Destination, NoteLink, Place};
use rustc_hash::FxBuildHasher;
pub(super) use tags::{Misplacement, Tags, TypeTag};

use crate::cite::ListedFile;
use crate::markdown::{Frontmatter, Value, YamlError};
use crate::text::Span;
use crate::tree::Source;

#[derive(Debug)]
pub(crate) struct Note {
    /// Where a finding about the note as a whole is shown: its first heading, or else its first line.
    pub head: Span,
    /// Those that stay within the vault, in the order of the text.
    pub links: Box<[NoteLink]>,
    pub anchors: Anchors,
    pub aliases: Box<[String]>,
    pub tags: Tags,
    pub yaml_error: Option<Box<YamlError>>,
    pub dating: Dating,
    /// Marked as obsolete or superseded.
    pub is_retired: bool,
    /// It is a drawing of the Excalidraw plugin.
    pub is_drawing: bool,
    /// The entries of its `**Files changed:**` and `**New files:**` lists.
    pub listed: Box<[ListedFile]>,
    pub cause: Cause,
    /// The words that may be the start of a commit's hash, in lower case.
    pub hashes: Box<[String]>,
    /// It may hold a suppression comment.
    pub names_docvitals: bool,
    digest: u64,
}

impl Note {
    pub fn parse(source: &Source) -> Self {
        let text = source.text();
        let document = source.document();
        let frontmatter = document.frontmatter;
        let anchors = Anchors::read(&document);
        let headings = &anchors.headings;
        let aliases = ["aliases", "alias"].into_iter().filter_map(|key| frontmatter?.get(key));
        Self {
            head: headings.first().map_or_else(|| 0..text.lines().next().map_or(0, str::len), |it| it.span.clone()),
            links: links::read(&document, headings),
            aliases: aliases.flat_map(Value::items).filter_map(Value::text).map(str::to_owned).collect(),
            tags: Tags::read(&document),
            yaml_error: frontmatter.and_then(|it| it.error.clone()).map(Box::new),
            dating: Dating::read(&document, headings, source.path()),
            is_retired: frontmatter.is_some_and(is_retired),
            is_drawing: frontmatter.is_some_and(|it| it.field("excalidraw-plugin").is_some()),
            listed: file_list::read(&document).into(),
            cause: Cause::read(&document, headings),
            hashes: hashes::read(text),
            names_docvitals: text.contains("docvitals"),
            digest: FxBuildHasher.hash_one(text),
            anchors,
        }
    }

    /// Whether the note's spans are spans of this text.
    pub fn was_parsed_from(&self, source: &Source) -> bool {
        self.digest == FxBuildHasher.hash_one(source.text())
    }
}

fn is_retired(frontmatter: &Frontmatter) -> bool {
    let is =
        |key, word: &str| frontmatter.get(key).and_then(Value::text).is_some_and(|it| it.eq_ignore_ascii_case(word));
    let has_successor =
        frontmatter.get("superseded_by").is_some_and(|it| it.items().iter().any(|it| it.text() != Some("")));
    is("obsolete", "true") || is("status", "superseded") || has_successor
}
