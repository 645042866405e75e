//! Finds a document's links, in both syntaxes, where Obsidian would show them.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::Document;
use crate::text::Span;

static CLOSER: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("]]"));
static COMMENT: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("%%"));
static MATH: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("$$"));

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum LinkSyntax {
    Wiki,
    Markdown,
}

#[derive(Debug, Clone)]
pub(crate) struct Link<'a> {
    pub syntax: LinkSyntax,
    /// The whole link, with its brackets and any `!`.
    pub span: Span,
    /// The destination as written, with its fragment and without its label.
    pub target: &'a str,
}

impl<'a> Document<'a> {
    /// The body's links in order, leaving out those in code, HTML, math and `%%` comments.
    pub fn links(&self) -> Vec<Link<'a>> {
        let mut links = self.wikilinks();
        // `[[a]](b)` is a wikilink and some text, though CommonMark sees a link to `b`.
        let mut others = Vec::new();
        for (span, target) in &self.parsed.markdown_links {
            let next = links.get(links.partition_point(|wikilink| wikilink.span.end <= span.start));
            if next.is_none_or(|wikilink| wikilink.span.start > span.start) {
                others.push(Link { syntax: LinkSyntax::Markdown, span: span.clone(), target });
            }
        }
        links.extend(others);
        let (comments, math) = (self.between(&COMMENT, |_| true), self.math_blocks());
        links.retain(|link| !covers(&comments, link.span.start) && !covers(&math, link.span.start));
        links.sort_by_key(|link| link.span.start);
        links
    }

    /// Whether an offset lies in code, HTML or math.
    pub fn is_literal(&self, offset: usize) -> bool {
        covers(&self.parsed.literal, offset)
    }

    fn wikilinks(&self) -> Vec<Link<'a>> {
        let mut links = Vec::new();
        let mut from = self.body_start();
        // Searching for the end first, and back from there, stays linear on a line of unclosed brackets.
        while let Some(close) = CLOSER.find(&self.text.as_bytes()[from..]).map(|at| from + at) {
            let before = &self.text[from..close];
            let line = memchr::memrchr(b'\n', before.as_bytes()).map_or(before, |end| &before[end + 1..]);
            from = close + 2;
            let mut brackets = memchr::memrchr_iter(b'[', line.as_bytes());
            let Some(second) = brackets.find(|at| line[..*at].ends_with('[')) else { continue };
            let inner = &line[second + 1..];
            let open = close - inner.len() - 2;
            let backslashes = self.text[..open].bytes().rev().take_while(|byte| *byte == b'\\').count();
            if self.is_literal(open) || backslashes % 2 == 1 {
                continue;
            }
            let labelled = memchr::memchr(b'|', inner.as_bytes()).map(|bar| &inner[..bar]);
            let target = labelled.map_or(inner, |target| target.strip_suffix('\\').unwrap_or(target));
            let start = open - usize::from(self.text[..open].ends_with('!'));
            links.push(Link { syntax: LinkSyntax::Wiki, span: start..from, target: target.trim() });
        }
        links
    }

    /// CommonMark ends math at a blank line or a bullet, and Obsidian reads on to the closing `$$` line.
    fn math_blocks(&self) -> Vec<Span> {
        let is_margin = |c| matches!(c, ' ' | '\t' | '>');
        self.between(&MATH, |at| {
            let (before, after) = (&self.text[..at], &self.text[at + 2..]);
            matches!(before.trim_end_matches(is_margin).chars().next_back(), None | Some('\n'))
                && matches!(after.trim_start_matches(' ').chars().next(), None | Some('\n'))
        })
    }

    /// The stretches that pairs of a mark enclose. Once open, one ends at the next mark, even in what looks like HTML.
    fn between(&self, mark: &Finder<'_>, counts: impl Fn(usize) -> bool) -> Vec<Span> {
        let start = self.body_start();
        let marks = mark.find_iter(&self.text.as_bytes()[start..]).map(|at| start + at);
        let mut marks = marks.filter(|at| counts(*at));
        std::iter::from_fn(|| Some(marks.find(|at| !self.is_literal(*at))?..marks.next()? + mark.needle().len()))
            .collect()
    }
}

fn covers(ordered: &[Span], offset: usize) -> bool {
    ordered.get(ordered.partition_point(|span| span.end <= offset)).is_some_and(|span| span.start <= offset)
}
