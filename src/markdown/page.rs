//! A document with its code and comments masked, so that a search for words meets only prose.

use super::{Document, Kind, Node};
use crate::text::Span;

pub(crate) struct Page<'d> {
    pub document: Document<'d>,
    /// The text at the same offsets. Comments and fences are blank but for a fence's first backtick; inline code is `x`s.
    pub prose: String,
    comments: Vec<Span>,
}

impl<'d> Page<'d> {
    pub fn new(document: Document<'d>) -> Self {
        let mut prose = document.text.to_owned();
        let mut fill = |span: Span, with: &str| prose.replace_range(span.clone(), &with.repeat(span.len()));
        fill(0..document.body_start(), " ");
        for fence in document.all_blocks().filter(|block| block.kind() == Kind::Code { fenced: true }).map(Node::span) {
            fill(fence.clone(), " ");
            fill(fence.start..fence.end.min(fence.start + 1), "`");
        }
        document.code_in(0..document.text.len()).for_each(|code| fill(document.span_of(code), "x"));
        let mut comments = Vec::new();
        let mut from = 0;
        while let Some(start) = prose[from..].find("<!--").map(|at| from + at)
            && let Some(end) = prose[start..].find("-->").map(|at| start + at + 3)
        {
            prose.replace_range(start..end, &" ".repeat(end - start));
            comments.push(start..end);
            from = end;
        }
        Self { document, prose, comments }
    }

    pub fn text(&self, span: Span) -> &'d str {
        &self.document.text[span]
    }

    pub fn span_of(&self, part: &str) -> Span {
        self.document.span_of(part)
    }

    /// The masked twin of a slice of the text.
    pub fn prose_of(&self, part: &str) -> &str {
        &self.prose[self.span_of(part)]
    }

    /// The source of a span without its comments.
    pub fn uncommented(&self, span: Span) -> String {
        let first = self.comments.partition_point(|comment| comment.end <= span.start);
        let (mut kept, mut from) = (String::new(), span.start);
        for comment in self.comments[first..].iter().take_while(|comment| comment.start < span.end) {
            kept += self.text(from..comment.start.max(from));
            from = comment.end.min(span.end);
        }
        kept + self.text(from..span.end)
    }
}

/// The level of a `#` heading. Within a section, text over a line of dashes is prose and a closing rule.
pub(crate) fn heading_level(block: Node<'_>) -> Option<u8> {
    match block.kind() {
        Kind::Heading(level) if block.raw().starts_with('#') => Some(level),
        _ => None,
    }
}

pub(crate) fn is_prose(block: Node<'_>) -> bool {
    matches!(block.kind(), Kind::Paragraph | Kind::Heading(_)) && heading_level(block).is_none()
}

pub(crate) fn is_item(block: Node<'_>) -> bool {
    matches!(block.kind(), Kind::Item { .. })
}

/// The blocks, with each list replaced by its items.
pub(crate) fn units<'d>(blocks: &[Node<'d>]) -> Vec<Node<'d>> {
    let mut units = Vec::new();
    for block in blocks {
        if block.kind() == Kind::List { units.extend(block.children()) } else { units.push(*block) }
    }
    units
}

/// Every block within these, at any depth.
pub(crate) fn within<'d>(blocks: &[Node<'d>]) -> impl Iterator<Item = Node<'d>> + Clone {
    blocks.iter().flat_map(|block| std::iter::once(*block).chain(block.descendants()))
}

/// From the first block to the last.
pub(crate) fn extent(blocks: &[Node<'_>]) -> Span {
    blocks.first().zip(blocks.last()).map_or(0..0, |(first, last)| first.span().start..last.span().end)
}
