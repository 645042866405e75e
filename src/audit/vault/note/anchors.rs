//! A note's headings and block ids, and whether a link's fragment names one.

use std::sync::OnceLock;

use crate::audit::vault::fold;
use crate::markdown::{self, Document, Kind, outline};
use crate::text;
use crate::text::Span;

/// Obsidian reads these as spaces when it compares headings.
const IGNORED: &str = "!\"#$%&()*+,.:;<=>?@^`{|}~/[]\\";

/// Indices of headings by their keys, in order.
type HeadingIndex = Box<[(Box<str>, usize)]>;
const TRIED_AS_SPELT: usize = 32;

#[derive(Debug)]
pub(crate) struct Anchors {
    pub headings: Box<[Heading]>,
    /// Each `^block` and `[^footnote]`, in lower case and in order.
    ids: Box<[String]>,
    /// Built only for a note that a link points into.
    by_key: OnceLock<HeadingIndex>,
}

#[derive(Debug)]
pub(crate) struct Heading {
    pub level: u8,
    pub span: Span,
    /// Without the `#` marks.
    pub words: Box<str>,
    /// Where the next heading of its level or a higher one starts.
    pub section_end: usize,
}

impl Heading {
    /// Its words from the first letter on, past any emoji, number or emphasis.
    pub fn title(&self) -> &str {
        self.words.trim_start_matches(|c: char| !c.is_alphabetic())
    }

    pub fn is_called(&self, phrase: &str) -> bool {
        text::strip_phrase(self.title(), phrase).is_some()
    }
}

impl Anchors {
    pub(super) fn read(document: &Document<'_>) -> Self {
        let footnotes = document.all_blocks().filter(|block| block.kind() == Kind::Footnote);
        let footnotes = footnotes.filter_map(|footnote| footnote.raw().split_inclusive(']').next());
        let mut ids: Box<[_]> = block_ids(document).chain(footnotes).map(fold::key).collect();
        ids.sort_unstable();
        Self { headings: headings(document), ids, by_key: OnceLock::new() }
    }

    /// `fragment` is what follows a link's first `#`: a heading, a chain of headings, or an id.
    pub fn has(&self, fragment: &str) -> bool {
        let parts = || fragment.split('#').map(str::trim).filter(|part| !part.is_empty());
        if let Some(id) = parts().next_back().filter(|part| part.starts_with('^') || part.starts_with("[^")) {
            return self.ids.binary_search(&fold::key(id)).is_ok();
        }
        // Most links spell one of a few headings exactly, and need no index.
        if !fragment.contains('#') && self.headings.iter().take(TRIED_AS_SPELT).any(|it| *it.words == *fragment) {
            return true;
        }
        let by_key = self.by_key.get_or_init(|| self.index());
        let descend = |(from, level), part: &str| {
            let key = heading_key(part);
            let later = &by_key[by_key.partition_point(|(it, index)| (&**it, *index) < (&*key, from))..];
            let mut named = later.iter().take_while(|(it, _)| **it == *key).map(|(_, index)| *index);
            let index = named.find(|index| self.headings[*index].level > level)?;
            Some((index + 1, self.headings[index].level))
        };
        parts().try_fold((0, 0), descend).is_some()
    }

    /// A link may spell a heading with its marks or without them.
    fn index(&self) -> HeadingIndex {
        let spellings = self.headings.iter().enumerate().flat_map(|(index, heading)| {
            [heading_key(&heading.words), heading_key(&markdown::plain(&heading.words))].map(|it| (it.into(), index))
        });
        let mut by_key: Vec<_> = spellings.collect();
        by_key.sort_unstable();
        by_key.dedup();
        by_key.into()
    }
}

fn headings(document: &Document<'_>) -> Box<[Heading]> {
    let owned = |outline::Heading { level, node, section_end }| Heading {
        level,
        span: node.span(),
        words: node.content().into(),
        section_end,
    };
    outline::headings(*document, document.all_blocks()).into_iter().map(owned).collect()
}

fn block_ids<'a>(document: &Document<'a>) -> impl Iterator<Item = &'a str> {
    let text = document.text;
    let id_at = move |caret: usize| {
        let after = text[caret + 1..].trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '-');
        let ends_line = matches!(after.trim_start_matches([' ', '\t', '|']).chars().next(), None | Some('\n'));
        let stands_apart = !text[..caret].ends_with(char::is_alphanumeric);
        (ends_line && stands_apart && !document.is_literal(caret)).then(|| &text[caret..text.len() - after.len()])
    };
    memchr::memchr_iter(b'^', text.as_bytes()).filter_map(id_at).filter(|id| id.len() > 1)
}

fn heading_key(words: &str) -> String {
    let key = fold::key(words);
    let words = key.split(|c: char| c.is_whitespace() || IGNORED.contains(c)).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}
