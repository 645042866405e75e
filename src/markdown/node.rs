//! A block of a document, and the ways to move from it.

use std::ops::Range;

use super::Document;
use crate::text::Span;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Heading(u8),
    /// The text of a tight list item is a paragraph too.
    Paragraph,
    List,
    Item {
        checked: Option<bool>,
    },
    Quote,
    Code {
        fenced: bool,
    },
    Html,
    /// Its children are rows, the header first.
    Table,
    Row,
    Rule,
    Footnote,
}

#[derive(Debug)]
pub(super) struct Block {
    pub kind: Kind,
    pub span: Span,
    /// The words of a heading or paragraph, without `#` marks or a checkbox.
    pub inline: Span,
    /// The index after its last descendant.
    pub after: usize,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Node<'d> {
    document: Document<'d>,
    index: usize,
}

impl<'d> Node<'d> {
    pub(super) fn new(document: Document<'d>, index: usize) -> Self {
        Self { document, index }
    }

    pub(super) fn siblings(document: Document<'d>, indices: Range<usize>) -> impl Iterator<Item = Self> + Clone {
        let within = move |index: usize| (index < indices.end).then(|| Self::new(document, index));
        std::iter::successors(within(indices.start), move |node| within(node.block().after))
    }

    pub fn kind(self) -> Kind {
        self.block().kind
    }

    /// The block without the blank space around it.
    pub fn span(self) -> Span {
        self.document.span_of(self.raw())
    }

    pub fn raw(self) -> &'d str {
        self.document.text[self.block().span.clone()].trim()
    }

    /// The source without the block's own marks: `#` for a heading, the bullet and checkbox for an item.
    pub fn content(self) -> &'d str {
        let block = self.block();
        let span = match (block.kind, self.children().next()) {
            (Kind::Heading(_) | Kind::Paragraph, _) => block.inline.clone(),
            (Kind::Item { .. }, Some(first)) if first.kind() == Kind::Paragraph => {
                first.block().inline.start.min(block.span.end)..block.span.end
            }
            (Kind::Item { .. }, Some(first)) => first.block().span.start.min(block.span.end)..block.span.end,
            (Kind::Item { .. }, None) => block.span.end..block.span.end,
            _ => block.span.clone(),
        };
        self.document.text[span].trim()
    }

    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        Self::siblings(self.document, self.index + 1..self.block().after)
    }

    pub fn descendants(self) -> impl Iterator<Item = Self> + Clone {
        (self.index + 1..self.block().after).map(move |index| Self::new(self.document, index))
    }

    fn block(self) -> &'d Block {
        &self.document.parsed.blocks[self.index]
    }
}
