//! Turns the CommonMark parser's events into a document.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::node::{Block, Kind};
use super::{Document, Frontmatter, Link};
use crate::workspace::Span;

/// Metadata blocks stay off, as they swallow any `---` pair. Wikilinks are scanned apart, in `links`.
const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_MATH);

pub(super) fn document(text: &str) -> Document<'_> {
    let document = Document {
        text,
        frontmatter: Frontmatter::find(text),
        blocks: Vec::with_capacity(64),
        code_spans: Vec::new(),
        markdown_links: Vec::new(),
        literal: Vec::new(),
    };
    let start = document.body_start();
    let mut builder = Builder { document, open: Vec::new(), in_tight_text: false };
    for (event, span) in Parser::new_ext(&text[start..], OPTIONS).into_offset_iter() {
        builder.take(event, span.start + start..span.end + start);
    }
    builder.document
}

struct Builder<'a> {
    document: Document<'a>,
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
                    self.document.markdown_links.extend(Link::from_tag(tag, span.clone()));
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
                self.document.code_spans.push(span.clone());
                self.literal_words(span);
            }
            // Before a digit, `$` is a price and closes nothing.
            Event::InlineMath(_) if self.document.text[span.end..].starts_with(char::is_numeric) => self.words(span),
            Event::InlineMath(_) | Event::DisplayMath(_) | Event::InlineHtml(_) => self.literal_words(span),
            _ => self.words(span),
        }
    }

    fn open(&mut self, kind: Kind, span: Span) {
        self.close_tight_text();
        if matches!(kind, Kind::Code { .. } | Kind::Html) {
            self.document.literal.push(span.clone());
        }
        self.open.push(self.document.blocks.len());
        self.document.blocks.push(Block { kind, inline: span.end..span.end, span, after: 0 });
    }

    fn close(&mut self) {
        if let Some(index) = self.open.pop() {
            self.document.blocks[index].after = self.document.blocks.len();
        }
    }

    fn close_tight_text(&mut self) {
        if std::mem::take(&mut self.in_tight_text) {
            self.close();
        }
    }

    fn literal_words(&mut self, span: Span) {
        self.document.literal.push(span.clone());
        self.words(span);
    }

    fn words(&mut self, mut span: Span) {
        // The parser leaves an escape's backslash out of the text that follows it.
        if self.document.text[..span.start].ends_with('\\') {
            span.start -= 1;
        }
        if self.open.last().is_some_and(|index| matches!(self.document.blocks[*index].kind, Kind::Item { .. })) {
            self.open(Kind::Paragraph, span.clone());
            self.in_tight_text = true;
        }
        let Some(block) = self.open.last().map(|index| &mut self.document.blocks[*index]) else { return };
        block.inline = if block.inline.is_empty() { span } else { block.inline.start..block.inline.end.max(span.end) };
        if self.in_tight_text {
            block.span = block.inline.clone();
        }
    }

    fn tick(&mut self, ticked: bool) {
        for index in self.open.iter().rev() {
            if let Kind::Item { checked } = &mut self.document.blocks[*index].kind {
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
