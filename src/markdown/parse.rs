//! Turns the CommonMark parser's events into a document.

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::node::{Block, Kind};
use super::{Document, Frontmatter};
use crate::text::Span;

/// Metadata blocks stay off, as they swallow any `---` pair. Wikilinks are scanned apart, in `links`.
const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_MATH);

/// The structure of a text, as spans. It borrows nothing, so it can be kept beside the text.
#[derive(Debug, Default)]
pub(crate) struct Parsed {
    frontmatter: Option<Frontmatter>,
    /// Parents come before their children. The list is flat, so that deep nesting cannot overflow the stack.
    pub(super) blocks: Vec<Block>,
    /// Inline code with its backticks, in order.
    pub(super) code_spans: Vec<Span>,
    /// Each `[label](destination)`, with its destination.
    pub(super) markdown_links: Vec<(Span, String)>,
    /// Code, HTML and math, where nothing is a link; in order.
    pub(super) literal: Vec<Span>,
}

impl Parsed {
    /// For a file, use `Source::document`, which keeps the parse.
    pub fn new(text: &str) -> Self {
        let parsed = Self { frontmatter: Frontmatter::find(text), blocks: Vec::with_capacity(64), ..Self::default() };
        let start = parsed.document(text).body_start();
        let mut builder = Builder { text, parsed, open: Vec::new(), in_tight_text: false };
        for (event, span) in Parser::new_ext(&text[start..], OPTIONS).into_offset_iter() {
            builder.take(event, span.start + start..span.end + start);
        }
        builder.parsed
    }

    /// `text` must be the text that was parsed.
    pub fn document<'a>(&'a self, text: &'a str) -> Document<'a> {
        Document { text, frontmatter: self.frontmatter.as_ref(), parsed: self }
    }
}

struct Builder<'a> {
    text: &'a str,
    parsed: Parsed,
    open: Vec<usize>,
    /// Whether the innermost open block is a paragraph that the parser did not announce.
    in_tight_text: bool,
}

impl<'a> Builder<'a> {
    fn take(&mut self, event: Event<'a>, span: Span) {
        match event {
            Event::Start(tag) => match block_kind(&tag) {
                Some(kind) => self.open(kind, span),
                None => {
                    self.parsed.markdown_links.extend(link_destination(tag).map(|target| (span.clone(), target)));
                    self.words(span);
                }
            },
            Event::End(tag) if ends_block(tag) => {
                self.close_tight_text();
                self.close();
            }
            Event::End(_) => {}
            Event::Rule => {
                self.open(Kind::Rule, span);
                self.close();
            }
            Event::TaskListMarker(ticked) => self.tick(ticked),
            Event::Code(_) => {
                self.parsed.code_spans.push(span.clone());
                self.literal_words(span);
            }
            // Before a digit, `$` is a price and closes nothing.
            Event::InlineMath(_) if self.text[span.end..].starts_with(char::is_numeric) => self.words(span),
            Event::InlineMath(_) | Event::DisplayMath(_) | Event::InlineHtml(_) => self.literal_words(span),
            _ => self.words(span),
        }
    }

    fn open(&mut self, kind: Kind, span: Span) {
        self.close_tight_text();
        if matches!(kind, Kind::Code { .. } | Kind::Html) {
            self.parsed.literal.push(span.clone());
        }
        self.open.push(self.parsed.blocks.len());
        self.parsed.blocks.push(Block { kind, inline: span.end..span.end, span, after: 0 });
    }

    fn close(&mut self) {
        if let Some(index) = self.open.pop() {
            self.parsed.blocks[index].after = self.parsed.blocks.len();
        }
    }

    fn close_tight_text(&mut self) {
        if std::mem::take(&mut self.in_tight_text) {
            self.close();
        }
    }

    fn literal_words(&mut self, span: Span) {
        self.parsed.literal.push(span.clone());
        self.words(span);
    }

    fn words(&mut self, mut span: Span) {
        // The parser leaves an escape's backslash out of the text that follows it.
        if self.text[..span.start].ends_with('\\') {
            span.start -= 1;
        }
        if self.open.last().is_some_and(|index| matches!(self.parsed.blocks[*index].kind, Kind::Item { .. })) {
            self.open(Kind::Paragraph, span.clone());
            self.in_tight_text = true;
        }
        let Some(block) = self.open.last().map(|index| &mut self.parsed.blocks[*index]) else { return };
        block.inline = if block.inline.is_empty() { span } else { block.inline.start..block.inline.end.max(span.end) };
        if self.in_tight_text {
            block.span = block.inline.clone();
        }
    }

    fn tick(&mut self, ticked: bool) {
        for index in self.open.iter().rev() {
            if let Kind::Item { checked } = &mut self.parsed.blocks[*index].kind {
                *checked = Some(ticked);
                return;
            }
        }
    }
}

fn block_kind(tag: &Tag<'_>) -> Option<Kind> {
    Some(match tag {
        Tag::Paragraph => Kind::Paragraph,
        Tag::Heading { level, .. } => Kind::Heading(*level as u8),
        Tag::BlockQuote(_) => Kind::Quote,
        Tag::CodeBlock(kind) => Kind::Code { fenced: matches!(kind, CodeBlockKind::Fenced(_)) },
        Tag::HtmlBlock => Kind::Html,
        Tag::List(_) => Kind::List,
        Tag::Item => Kind::Item { checked: None },
        Tag::FootnoteDefinition(_) => Kind::Footnote,
        Tag::Table(_) => Kind::Table,
        Tag::TableHead | Tag::TableRow => Kind::Row,
        _ => return None,
    })
}

fn ends_block(tag: TagEnd) -> bool {
    !matches!(tag, TagEnd::TableCell | TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image)
}

/// A bare web or mail address is not counted as a link.
fn link_destination(tag: Tag<'_>) -> Option<String> {
    let (Tag::Link { link_type, dest_url, .. } | Tag::Image { link_type, dest_url, .. }) = tag else { return None };
    let is_address = matches!(link_type, LinkType::Autolink | LinkType::Email);
    (!is_address).then(|| dest_url.into_string())
}
