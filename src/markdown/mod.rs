//! One parse of a Markdown text, with byte spans, and the shapes that audits read from it. It knows no audit.

mod census;
pub(crate) mod date;
mod frontmatter;
mod inline;
pub(crate) mod label;
pub(crate) mod line;
mod links;
mod node;
pub(crate) mod outline;
pub(crate) mod page;
mod parse;
pub(crate) mod placeholder;
pub(crate) mod table;
mod written;
mod yaml;

pub(crate) use census::Census;
pub(crate) use frontmatter::Frontmatter;
pub(crate) use inline::plain;
pub(crate) use links::{Link, LinkSyntax};
pub(crate) use node::{Kind, Node};
pub(crate) use parse::Parsed;
pub(crate) use table::cells;
pub(crate) use written::as_written;
pub(crate) use yaml::{Shape, Value, YamlError};

use crate::text::{Span, span_within};

/// A text together with its parse. Every `&str` that it hands out is a slice of the text, so `span_of` can place it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Document<'a> {
    pub text: &'a str,
    pub frontmatter: Option<&'a Frontmatter>,
    parsed: &'a Parsed,
}

impl<'a> Document<'a> {
    pub fn span_of(self, part: &str) -> Span {
        span_within(self.text, part)
    }

    /// Where the text after the frontmatter starts.
    pub fn body_start(self) -> usize {
        self.frontmatter.map_or(0, |frontmatter| frontmatter.span.end)
    }

    /// The top-level blocks.
    pub fn blocks(self) -> impl Iterator<Item = Node<'a>> + Clone {
        Node::siblings(self, 0..self.parsed.blocks.len())
    }

    /// Every block at any depth, in the order of the text.
    pub fn all_blocks(self) -> impl Iterator<Item = Node<'a>> + Clone {
        (0..self.parsed.blocks.len()).map(move |index| Node::new(self, index))
    }

    /// The contents of the inline code that starts within `span`.
    pub fn code_in(self, span: Span) -> impl Iterator<Item = &'a str> {
        let first = self.parsed.code_spans.partition_point(|code| code.start < span.start);
        let within = self.parsed.code_spans[first..].iter().take_while(move |code| code.start < span.end);
        within.map(move |code| self.text[code.clone()].trim_matches('`').trim())
    }

    /// The body's lines outside fenced code and HTML comments, for formats that are read a line at a time.
    pub fn lines(self) -> impl Iterator<Item = &'a str> {
        let is_hidden = |block: &Node<'_>| match block.kind() {
            Kind::Code { fenced } => fenced,
            Kind::Html => block.raw().starts_with("<!--"),
            _ => false,
        };
        let mut hidden = self.all_blocks().filter(is_hidden).map(Node::span).peekable();
        self.text[self.body_start()..].lines().filter(move |line| {
            let line = self.span_of(line);
            while hidden.next_if(|block| block.end < line.start).is_some() {}
            hidden.peek().is_none_or(|block| block.start >= line.end.max(line.start + 1))
        })
    }
}
