//! Finds what a document cites. It knows nothing of the repository.

mod commands;
mod excuses;
mod links;
mod trees;
mod words;

use super::model::{Cited, Form, Reference};
use crate::markdown::page::Page;
use crate::markdown::{Kind, Node};
use crate::text::{is_one_of, span_within};
use crate::tree::Source;

/// The languages of fences that hold commands.
const SHELLS: &[&str] = &["", "sh", "bash", "zsh", "fish", "shell", "console", "powershell", "pwsh", "env", "dotenv"];

/// A slice of the document, and what it cites.
type Mention<'t> = (&'t str, Cited);

/// In the order of the text.
pub(super) fn references(source: &Source) -> Vec<Reference> {
    let page = Page::new(source.document());
    let links = links::Links::of(&page);
    let mut references = Vec::new();
    // The level of the heading that opened a section about the past or the future.
    let mut record_level = None;
    let mut lead_in = "";
    for block in page.document.all_blocks() {
        if let Kind::Heading(level) = block.kind()
            && record_level.is_none_or(|open| level <= open)
        {
            record_level = (level > 1 && excuses::opens_record(block.content())).then_some(level);
        }
        let mut add = |(text, cited): Mention<'_>, is_excused: bool| {
            references.push(Reference { span: page.span_of(text), cited, is_excused });
        };
        match block.kind() {
            Kind::Code { fenced: true } => {
                let is_sample = record_level.is_some() || excuses::introduces_sample(lead_in);
                for mention in in_fence(block) {
                    let line = source.line_span(page.span_of(mention.0).start);
                    let is_excused =
                        is_sample || excuses::in_sentence(source.text(), line, page.span_of(mention.0), &mention.1);
                    add(mention, is_excused);
                }
            }
            Kind::Paragraph | Kind::Heading(_) | Kind::Row | Kind::Html => {
                lead_in = &page.prose[block.span()];
                for mention in in_text(&page, block, &links) {
                    let span = page.span_of(mention.0);
                    let is_excused =
                        record_level.is_some() || excuses::in_sentence(&page.prose, block.span(), span, &mention.1);
                    add(mention, is_excused);
                }
            }
            _ => {}
        }
    }
    for (text, cited) in links.mentions(&page) {
        let span = page.span_of(text);
        let is_excused = excuses::follows_example(&page.prose[source.line_span(span.start).start..span.start]);
        references.push(Reference { span, cited, is_excused });
    }
    references.sort_by_key(|reference| reference.span.start);
    references.dedup_by_key(|reference| reference.span.start);
    references
}

fn in_text<'t>(page: &Page<'t>, block: Node<'t>, links: &links::Links) -> Vec<Mention<'t>> {
    let mut mentions = Vec::new();
    for code in page.document.code_in(block.span()).filter(|code| !page.prose_of(code).trim().is_empty()) {
        match words::path(code, Form::Text) {
            Some(path) => mentions.push(path),
            None => {
                mentions.extend(words::symbols(code));
                mentions.extend(commands::in_line(code).into_iter().filter(|_| code.contains(' ')));
            }
        }
    }
    if block.kind() != Kind::Html {
        for word in page.prose[block.span()].split(|c: char| c.is_whitespace() || c == '|') {
            if !word.contains('`') && !word.is_empty() {
                mentions.extend(words::in_prose(page.text(span_within(&page.prose, word))));
            }
        }
    }
    // A label that repeats its link's path is the same citation.
    mentions.retain(|(text, cited)| !matches!(cited, Cited::Path(_)) || !links.covers(page.span_of(text).start));
    mentions
}

fn in_fence(block: Node<'_>) -> Vec<Mention<'_>> {
    let mut lines = block.raw().lines();
    let opening = lines.next().unwrap_or_default().trim_start_matches(['`', '~']);
    let language = opening.split_whitespace().next().unwrap_or_default();
    let lines: Vec<_> = lines.collect();
    if is_one_of(language, &["md", "markdown", "diff", "mermaid"]) {
        return Vec::new();
    }
    match trees::entries(&lines) {
        Some(entries) => entries,
        None if is_one_of(language, SHELLS) => commands::in_script(&lines),
        None => Vec::new(),
    }
}
