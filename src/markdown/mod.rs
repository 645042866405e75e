//! One parse of a Markdown text into blocks, links and frontmatter, all with byte spans. It knows no audit.

mod frontmatter;
mod inline;
mod links;
mod node;
mod parse;
mod yaml;

pub(crate) use frontmatter::Frontmatter;
pub(crate) use inline::plain;
pub(crate) use links::{Link, LinkSyntax};
pub(crate) use node::{Kind, Node, cells};
pub(crate) use yaml::{Shape, Value, YamlError};

use crate::workspace::{Span, span_within};

/// Every `&str` that a document hands out is a slice of its text, so `span_of` can place it.
#[derive(Debug)]
pub(crate) struct Document<'a> {
    pub text: &'a str,
    pub frontmatter: Option<Frontmatter>,
    /// Parents before their children. Flat, so that deep nesting cannot overflow the stack.
    blocks: Vec<node::Block>,
    /// Inline code with its backticks, in order.
    code_spans: Vec<Span>,
    markdown_links: Vec<Link<'a>>,
    /// Code, HTML and math, where nothing is a link; in order.
    literal: Vec<Span>,
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a str) -> Self {
        parse::document(text)
    }

    pub fn span_of(&self, part: &str) -> Span {
        span_within(self.text, part)
    }

    /// Where the text after the frontmatter starts.
    pub fn body_start(&self) -> usize {
        self.frontmatter.as_ref().map_or(0, |frontmatter| frontmatter.span.end)
    }

    /// The top-level blocks.
    pub fn blocks(&self) -> impl Iterator<Item = Node<'_>> + Clone {
        Node::siblings(self, 0..self.blocks.len())
    }

    /// Every block at any depth, in the order of the text.
    pub fn all_blocks(&self) -> impl Iterator<Item = Node<'_>> + Clone {
        (0..self.blocks.len()).map(|index| Node::new(self, index))
    }

    /// The contents of the inline code that starts within `span`.
    pub fn code_in(&self, span: Span) -> impl Iterator<Item = &'a str> {
        let first = self.code_spans.partition_point(|code| code.start < span.start);
        let within = self.code_spans[first..].iter().take_while(move |code| code.start < span.end);
        within.map(|code| self.text[code.clone()].trim_matches('`').trim())
    }

    /// The body's lines outside fenced code and HTML comments, for formats that are read a line at a time.
    pub fn lines(&self) -> impl Iterator<Item = &'a str> {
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
