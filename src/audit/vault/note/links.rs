//! A note's links into the vault, from its body and its properties.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use super::Heading;
use crate::markdown::{Document, Kind, Link, LinkSyntax, Parsed, Shape, Value};
use crate::text::Span;

#[derive(Debug)]
pub(crate) struct NoteLink {
    pub span: Span,
    pub syntax: LinkSyntax,
    pub place: Place,
    pub is_in_table: bool,
    /// The destination with its fragment.
    pub written: Box<str>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    Body,
    SeeAlso,
    Property,
    DerivedFrom,
}

pub(crate) struct Destination<'a> {
    pub path: Cow<'a, str>,
    /// What follows the first `#`.
    pub fragment: Cow<'a, str>,
}

impl NoteLink {
    pub fn destination<'a>(&'a self) -> Destination<'a> {
        let mark = memchr::memchr(b'#', self.written.as_bytes());
        let (path, fragment) = mark.map_or((&*self.written, ""), |at| (&self.written[..at], &self.written[at + 1..]));
        let decode = |part: &'a str| match self.syntax {
            LinkSyntax::Wiki => part.trim().into(),
            LinkSyntax::Markdown => percent_decode_str(part.trim()).decode_utf8_lossy(),
        };
        Destination { path: decode(path), fragment: decode(fragment) }
    }

    /// Where the destination's path stands in the note's text, unless it is spelt with escapes or by reference.
    pub fn path_span(&self, text: &str) -> Option<Span> {
        let whole = &text[self.span.clone()];
        let opening = match self.syntax {
            LinkSyntax::Wiki => whole.find("[["),
            LinkSyntax::Markdown => whole.rfind("]("),
        };
        let rest = whole[opening? + 2..].trim_start();
        let rest = rest.strip_prefix('<').unwrap_or(rest);
        let (start, path) = (self.span.end - rest.len(), self.written.split('#').next()?.trim_end());
        rest.starts_with(path).then(|| start..start + path.len())
    }

    fn new(span: Span, link: &Link<'_>, place: Place) -> Option<Self> {
        let is_internal = !link.target.is_empty() && (link.syntax == LinkSyntax::Wiki || !is_external(link.target));
        is_internal.then(|| Self { span, syntax: link.syntax, place, is_in_table: false, written: link.target.into() })
    }
}

pub(super) fn read(document: &Document<'_>, headings: &[Heading]) -> Box<[NoteLink]> {
    let mut links = Vec::new();
    // Obsidian reads no property of broken frontmatter.
    for (key, value) in document.frontmatter.iter().filter(|it| it.error.is_none()).flat_map(|it| &it.fields) {
        let is_derivation = key.text().is_some_and(|key| key.eq_ignore_ascii_case("derived_from"));
        in_property(document.text, value, if is_derivation { Place::DerivedFrom } else { Place::Property }, &mut links);
    }
    let see_also = headings.iter().filter(|heading| heading.is_called("see also"));
    let mut see_also = sweep(see_also.map(|heading| heading.span.start..heading.section_end));
    let mut in_table = sweep(document.all_blocks().filter(|it| it.kind() == Kind::Table).map(|it| it.span()));
    let in_body = document.links();
    links.reserve_exact(in_body.len());
    for link in in_body {
        let place = if see_also(link.span.start) { Place::SeeAlso } else { Place::Body };
        let is_in_table = in_table(link.span.start);
        links.extend(NoteLink::new(link.span.clone(), &link, place).map(|it| NoteLink { is_in_table, ..it }));
    }
    links.into()
}

/// Tells for rising offsets whether one of the ordered spans holds each.
fn sweep(spans: impl Iterator<Item = Span>) -> impl FnMut(usize) -> bool {
    let mut spans = spans.peekable();
    move |offset| {
        while spans.next_if(|span| span.end <= offset).is_some() {}
        spans.peek().is_some_and(|span| span.start <= offset)
    }
}

/// A property is a link only when the link is its whole text.
fn in_property(text: &str, value: &Value, place: Place, links: &mut Vec<NoteLink>) {
    match &value.shape {
        Shape::List(items) => items.iter().for_each(|item| in_property(text, item, place, links)),
        Shape::Map(fields) => fields.iter().for_each(|(_, value)| in_property(text, value, place, links)),
        Shape::Text(whole) => {
            let whole = whole.trim();
            let Some((syntax, target)) = whole_link(whole) else { return };
            let link = Link { syntax, span: 0..whole.len(), target: &target };
            let start = text[value.span.clone()].find(whole).map(|at| value.span.start + at);
            links.extend(NoteLink::new(start.map_or(value.span.clone(), |it| it..it + whole.len()), &link, place));
        }
        Shape::Null => {}
    }
}

fn whole_link(text: &str) -> Option<(LinkSyntax, String)> {
    if let Some(inner) = text.strip_prefix("[[").and_then(|rest| rest.strip_suffix("]]")) {
        let target = inner.split_once('|').map_or(inner, |(target, _)| target).trim();
        return (!inner.contains("]]")).then(|| (LinkSyntax::Wiki, target.to_owned()));
    }
    if !text.starts_with('[') || !text.ends_with(')') {
        return None;
    }
    let parsed = Parsed::new(text);
    let link = parsed.document(text).links().into_iter().find(|link| link.span == (0..text.len()))?;
    Some((link.syntax, link.target.to_owned()))
}

fn is_external(destination: &str) -> bool {
    let is_scheme = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_alphabetic())
            && word.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '+' | '-' | '.'))
    };
    let start: Vec<u8> = percent_decode_str(destination).take(2).collect();
    // Markdown reads the start of `\\host\share` as one escaped backslash.
    matches!(start[..], [b'\\', ..] | [b'/', b'/' | b'\\'])
        || destination.split_once(':').is_some_and(|(scheme, _)| is_scheme(scheme))
}
