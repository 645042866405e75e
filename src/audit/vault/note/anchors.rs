//! A note's headings and block ids, and whether a link's fragment names one.

use std::sync::OnceLock;

use crate::audit::vault::fold;
use crate::markdown::{self, Document, Kind, outline};
use crate::text::Span;
use crate::{text, words};

/// Obsidian reads these as spaces when it compares headings.
const IGNORED: &str = "!\"#$%&()*+,.:;<=>?@^`{|}~/[]\\";

/// Each heading's key, level and index, in order.
type HeadingIndex = Box<[(Box<str>, u8, usize)]>;
const TRIED_AS_SPELT: usize = 32;
const DEEPEST_LEVEL: u8 = 6;
/// A suggestion is looked for among this many of a note's headings, and none is longer than this in bytes.
const HEADINGS_SKETCHED: usize = 100;
const LONGEST_SUGGESTION: usize = 100;
/// The edit distance is slow, so only the headings with the closest sketches get one.
const HEADINGS_COMPARED: usize = 3;

#[derive(Debug)]
pub(crate) struct Anchors {
    pub headings: Box<[Heading]>,
    /// Each `^block` and `[^footnote]`, in lower case and in order.
    ids: Box<[String]>,
    /// Built only for a note that a link points into.
    by_key: OnceLock<HeadingIndex>,
    /// Built only for a note that a dead link points into.
    sketches: OnceLock<Box<[u128]>>,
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
        Self { headings: headings(document), ids, by_key: OnceLock::new(), sketches: OnceLock::new() }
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
        let descend = |(from, above): (usize, u8), part: &str| {
            let key = heading_key(part);
            let first_at = |level: u8| {
                let at =
                    by_key.partition_point(|(other, depth, index)| (&**other, *depth, *index) < (&*key, level, from));
                let (other, depth, index) = by_key.get(at)?;
                (**other == *key && *depth == level).then_some((index + 1, level))
            };
            (above + 1..=DEEPEST_LEVEL).filter_map(first_at).min()
        };
        parts().try_fold((0, 0), descend).is_some()
    }

    /// The heading that a fragment most likely misspells.
    pub fn nearest_heading(&self, fragment: &str) -> Option<&str> {
        let sketch_all = || self.headings.iter().take(HEADINGS_SKETCHED).map(|it| sketch(&it.words)).collect();
        let wanted = sketch(fragment);
        let sketched = self.sketches.get_or_init(sketch_all).iter().zip(&self.headings);
        let short = sketched.filter(|(_, heading)| heading.words.len() <= LONGEST_SUGGESTION);
        let mut ranked: Vec<_> =
            short.map(|(sketch, heading)| ((sketch ^ wanted).count_ones(), &*heading.words)).collect();
        if ranked.len() > HEADINGS_COMPARED {
            ranked.select_nth_unstable(HEADINGS_COMPARED);
        }
        words::nearest(fragment, ranked.into_iter().take(HEADINGS_COMPARED).map(|(_, heading)| heading))
    }

    /// A link may spell a heading with its marks or without them.
    fn index(&self) -> HeadingIndex {
        let spellings = self.headings.iter().enumerate().flat_map(|(index, heading)| {
            [heading_key(&heading.words), heading_key(&markdown::plain(&heading.words))]
                .map(|it| (it.into(), heading.level, index))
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

/// One bit for each pair of neighbouring bytes. Similar texts have most of their bits in common.
fn sketch(text: &str) -> u128 {
    let bit =
        |pair: &[u8]| (u32::from(pair[0].to_ascii_lowercase()) * 37 + u32::from(pair[1].to_ascii_lowercase())) % 127;
    text.as_bytes().windows(2).take(LONGEST_SUGGESTION).fold(0, |bits, pair| bits | 1 << bit(pair))
}

fn heading_key(words: &str) -> String {
    let key = fold::key(words);
    let words = key.split(|c: char| c.is_whitespace() || IGNORED.contains(c)).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}
