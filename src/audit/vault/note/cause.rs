//! The part of a doc that says why it was written, as a set of words.

use std::hash::BuildHasher;
use std::sync::LazyLock;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Heading;
use crate::markdown::{Document, Kind};
use crate::text::Span;

const HEADINGS: [&str; 3] = ["root cause", "problem", "motivation"];

const STOP_WORDS: &[&str] = &[
    "about", "after", "all", "also", "an", "and", "any", "are", "as", "at", "be", "because", "been", "before", "being",
    "but", "by", "can", "could", "did", "do", "does", "each", "for", "from", "had", "has", "have", "he", "her", "his",
    "how", "if", "in", "into", "is", "it", "its", "may", "more", "no", "not", "of", "on", "only", "or", "our", "she",
    "should", "so", "some", "than", "that", "the", "their", "them", "then", "there", "these", "they", "this", "those",
    "to", "too", "very", "was", "we", "were", "what", "when", "where", "which", "while", "who", "why", "will", "with",
    "would", "you", "your",
];

static STOP_MARKS: LazyLock<FxHashSet<u32>> = LazyLock::new(|| STOP_WORDS.iter().map(|word| mark(word)).collect());

#[derive(Debug)]
pub(crate) struct Cause {
    paragraphs: Box<[Span]>,
    /// A hash of each word but the stop words, in order and each once.
    pub marks: Box<[u32]>,
}

impl Cause {
    pub(super) fn read(document: &Document<'_>, headings: &[Heading]) -> Self {
        let cause = Self { paragraphs: paragraphs(document, headings), marks: Box::default() };
        let mut marks = Vec::with_capacity(cause.paragraphs.iter().map(|span| span.len() / 4).sum());
        marks.extend(cause.words(document.text).map(mark).filter(|mark| !STOP_MARKS.contains(mark)));
        marks.sort_unstable();
        marks.dedup();
        Self { marks: marks.into(), ..cause }
    }

    pub fn span(&self) -> Option<&Span> {
        self.paragraphs.first()
    }

    /// The words that the other cause has too, in the order of `text`, which is this one's note.
    pub fn shared_words(&self, text: &str, other: &Self) -> Vec<String> {
        let mut unseen = vec![true; other.marks.len()];
        let is_new =
            |word: &&str| other.marks.binary_search(&mark(word)).is_ok_and(|index| std::mem::take(&mut unseen[index]));
        self.words(text).filter(is_new).map(str::to_lowercase).collect()
    }

    fn words<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        let words = self.paragraphs.iter().flat_map(|span| text[span.clone()].split(|c: char| !c.is_alphanumeric()));
        words.filter(|word| word.len() > 1)
    }
}

/// The same in any letter case.
fn mark(word: &str) -> u32 {
    let is_lower = word.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
    (if is_lower { FxBuildHasher.hash_one(word) } else { FxBuildHasher.hash_one(word.to_lowercase()) }) as u32
}

/// The paragraphs under the cause's heading, or else those of the first callout.
fn paragraphs(document: &Document<'_>, headings: &[Heading]) -> Box<[Span]> {
    let within = |part: Span| -> Box<[Span]> {
        let paragraphs = document.all_blocks().filter(|block| block.kind() == Kind::Paragraph).map(|it| it.span());
        paragraphs.filter(|span| part.contains(&span.start)).collect()
    };
    let is_cause = |it: &&Heading| it.level > 1 && HEADINGS.iter().any(|name| it.is_called(name));
    let section = headings.iter().find(is_cause).map(|heading| within(heading.span.end..heading.section_end));
    let callout = || {
        let mut quotes = document.blocks().filter(|block| block.kind() == Kind::Quote);
        let callout = quotes.find(|quote| quote.raw().trim_start_matches(['>', ' ']).starts_with("[!"))?;
        let mut paragraphs = within(callout.span());
        let first = paragraphs.first_mut()?;
        first.start = first.end - document.text[first.clone()].split_once(']')?.1.trim_start().len();
        Some(paragraphs)
    };
    section.filter(|paragraphs| !paragraphs.is_empty()).or_else(callout).unwrap_or_default()
}
