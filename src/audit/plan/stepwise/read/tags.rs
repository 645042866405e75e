//! Finds the elements of a GSD plan. They look like XML, but hold Markdown and code with no escaping.

use crate::text::span_within;

/// The tags that give a plan its structure, each with its depth. Any other `<word>` is text.
#[rustfmt::skip]
const TAGS: &[(&str, u8)] = &[
    ("objective", 0), ("execution_context", 0), ("context", 0), ("tasks", 0), ("verification", 0),
    ("success_criteria", 0), ("output", 0), ("task", 1), ("feature", 1), ("name", 2), ("files", 2), ("read_first", 2),
    ("action", 2), ("behavior", 2), ("implementation", 2), ("verify", 2), ("done", 2), ("acceptance_criteria", 2),
    ("how-to-verify", 2), ("automated", 3), ("manual", 3),
];

pub(super) struct Element<'d> {
    pub name: &'static str,
    /// Its opening tag.
    pub at: &'d str,
    pub content: &'d str,
    pub is_closed: bool,
}

/// A line of the body, with what it lies in.
pub(super) struct Line<'d> {
    pub text: &'d str,
    /// The innermost element that is open at any point of the line, or "".
    pub element: &'static str,
    /// The opening line of the fence around it.
    pub fence: Option<&'d str>,
}

#[derive(Default)]
pub(super) struct Tagged<'d> {
    /// In the order of their opening tags.
    pub elements: Vec<Element<'d>>,
    pub lines: Vec<Line<'d>>,
    pub unclosed_fence: Option<&'d str>,
}

struct Tag<'d> {
    name: &'static str,
    depth: u8,
    at: &'d str,
    is_closing: bool,
}

pub(super) fn read(body: &str) -> Tagged<'_> {
    let mut reader = Reader { body, tagged: Tagged::default(), open: Vec::new() };
    let mut fence: Option<&str> = None;
    for text in body.lines() {
        let trimmed = text.trim();
        match fence {
            Some(opening) if closes_fence(opening, trimmed) => fence = None,
            // An element's end also ends a fence that its author left open.
            Some(_) if tag_at(trimmed).is_some_and(|tag| tag.is_closing && reader.is_open(tag.name)) => {
                fence = None;
                reader.take_line(text);
            }
            Some(_) => reader.tagged.lines.push(Line { text, element: reader.innermost(), fence }),
            None if opens_fence(trimmed) => fence = Some(trimmed),
            None => reader.take_line(text),
        }
    }
    reader.close_from(0, body.len());
    Tagged { unclosed_fence: fence, ..reader.tagged }
}

struct Reader<'d> {
    body: &'d str,
    tagged: Tagged<'d>,
    /// The open elements, as their depth and their index. Depths rise, so there are at most four.
    open: Vec<(u8, usize)>,
}

impl<'d> Reader<'d> {
    fn take_line(&mut self, text: &'d str) {
        let mut element = self.innermost();
        // A tag opens only at the start of a line or straight after another tag. Elsewhere it is being talked about.
        let mut may_open_at = text.len() - text.trim_start().len();
        for (start, _) in text.match_indices('<') {
            let Some(tag) = tag_at(&text[start..]) else { continue };
            let is_quoted = text[..start].ends_with('`') && text[start + tag.at.len()..].starts_with('`');
            if tag.is_closing && !is_quoted {
                self.close(&tag);
            } else if !tag.is_closing && start == may_open_at && self.may_open(&tag) {
                self.open(&tag);
                element = tag.name;
            } else {
                continue;
            }
            may_open_at = text.len() - text[start + tag.at.len()..].trim_start().len();
        }
        self.tagged.lines.push(Line { text, element, fence: None });
    }

    /// An action may quote XML that has a `<name>` or an `<action>` of its own.
    fn may_open(&self, tag: &Tag<'_>) -> bool {
        self.innermost() != "action" || !["name", "files", "action", "output", "context", "feature"].contains(&tag.name)
    }

    fn open(&mut self, tag: &Tag<'d>) {
        let deeper = self.open.partition_point(|(depth, _)| *depth < tag.depth);
        self.close_from(deeper, span_within(self.body, tag.at).start);
        self.open.push((tag.depth, self.tagged.elements.len()));
        self.tagged.elements.push(Element { name: tag.name, at: tag.at, content: "", is_closed: false });
    }

    fn close(&mut self, tag: &Tag<'d>) {
        let elements = &mut self.tagged.elements;
        let Some(position) = self.open.iter().position(|(_, index)| elements[*index].name == tag.name) else { return };
        elements[self.open[position].1].is_closed = true;
        self.close_from(position, span_within(self.body, tag.at).start);
    }

    fn close_from(&mut self, position: usize, end: usize) {
        for (_, index) in self.open.drain(position..) {
            let element = &mut self.tagged.elements[index];
            element.content = self.body[span_within(self.body, element.at).end..end].trim();
        }
    }

    fn is_open(&self, name: &str) -> bool {
        self.open.iter().any(|(_, index)| self.tagged.elements[*index].name == name)
    }

    fn innermost(&self) -> &'static str {
        self.open.last().map_or("", |(_, index)| self.tagged.elements[*index].name)
    }
}

/// The known tag that a text starts with.
fn tag_at(text: &str) -> Option<Tag<'_>> {
    let inside = text.strip_prefix('<')?;
    let named = inside.strip_prefix('/').unwrap_or(inside);
    let is_named = |name: &str| named.strip_prefix(name).is_some_and(|rest| rest.starts_with(['>', ' ']));
    let &(name, depth) = TAGS.iter().find(|(name, _)| is_named(name))?;
    let end = inside.find(['<', '>']).filter(|end| inside[*end..].starts_with('>'))?;
    let at = &text[..end + 2];
    (!at.ends_with("/>")).then_some(Tag { name, depth, at, is_closing: inside.starts_with('/') })
}

fn opens_fence(line: &str) -> bool {
    line.starts_with("~~~") || line.starts_with("```") && !line.trim_start_matches('`').contains('`')
}

pub(super) fn closes_fence(opening: &str, line: &str) -> bool {
    let mark = if opening.starts_with('~') { '~' } else { '`' };
    line.chars().all(|character| character == mark)
        && line.len() >= opening.chars().take_while(|it| *it == mark).count()
}
