//! Finds a note's `**Files changed:**` and `**New files:**` lists, in the shapes that people and models give them.

use std::iter::Peekable;
use std::sync::LazyLock;

use memchr::memmem::Finder;

use crate::cite::{ListedFile, list};
use crate::markdown::{self, Document, label, line};
use crate::text;
use crate::text::span_within;

const LABELS: [&str; 4] = ["files changed", "file changed", "new files", "new file"];
/// The middle of the word "file", which every label has.
static MIDDLES: LazyLock<[Finder<'_>; 2]> = LazyLock::new(|| ["ile", "ILE"].map(Finder::new));

pub(super) fn read(document: &Document<'_>) -> Vec<ListedFile> {
    in_lines(document.text, document.lines())
}

/// Every entry that [`read`] would give, and those in code fences too, without parsing the Markdown.
pub(crate) fn skim(text: &str) -> Vec<ListedFile> {
    in_lines(text, text.lines())
}

/// Where "file" stands next to the rest of a label, in order. This is far quicker than looking at each line.
fn likely_labels(text: &str) -> Vec<usize> {
    let bytes = text.as_bytes();
    let is_label = |at: &usize| {
        let Some((b'f' | b'F', before)) = bytes[..*at].split_last() else { return false };
        before.trim_ascii_end().last_chunk::<3>().is_some_and(|word| word.eq_ignore_ascii_case(b"new"))
            || text::strip_phrase(text[at + 3..].trim_start_matches(['s', 'S']), "changed").is_some()
    };
    let mut labels: Vec<_> = MIDDLES.iter().flat_map(|middle| middle.find_iter(bytes)).filter(is_label).collect();
    labels.sort_unstable();
    labels
}

fn in_lines<'a>(text: &'a str, lines: impl Iterator<Item = &'a str>) -> Vec<ListedFile> {
    let mut reader = Reader { text, lines: lines.peekable(), line_end: 0, entries: Vec::new() };
    for label in likely_labels(text) {
        while reader.line_end < label
            && let Some(line) = reader.next_line()
        {
            if let Some(rest) = Some(line).filter(|_| reader.line_end > label).and_then(after_label) {
                reader.list(Line::of(line), rest);
            }
        }
    }
    reader.entries
}

/// What follows a label: a bold one anywhere outside code, or a heading, or a plain `Files changed:` opening the line.
fn after_label(text: &str) -> Option<&str> {
    let content = Line::of(text).content;
    let heading = || {
        let title = content.strip_prefix('#')?.trim_start_matches('#');
        let rest = LABELS.iter().find_map(|name| text::strip_phrase(title, name))?;
        Some(rest.trim_start_matches([':', ' '])).filter(|rest| rest.is_empty())
    };
    let plain = || label::opening(content, LABELS[0]);
    label::in_bold(text, &LABELS).or_else(heading).or_else(plain)
}

/// A line without its quote marks, indent and bullet.
#[derive(Clone, Copy)]
struct Line<'a> {
    indent: usize,
    is_bullet: bool,
    content: &'a str,
}

impl<'a> Line<'a> {
    fn of(text: &'a str) -> Self {
        let unindented = text.trim_start_matches([' ', '\t', '>']);
        let item = line::item(unindented);
        Self {
            indent: text.len() - unindented.len(),
            is_bullet: item.is_some(),
            content: item.map_or(unindented, |item| item.text).trim(),
        }
    }

    fn is_blank(self) -> bool {
        self.content.is_empty() && !self.is_bullet
    }

    fn is_row(self) -> bool {
        !self.is_bullet && self.content.starts_with('|')
    }

    fn is_prose(self) -> bool {
        let opens_block = ["#", "```", "~~~", "---", "**", "<"].iter().any(|mark| self.content.starts_with(mark));
        !(self.is_blank() || self.is_bullet || self.is_row() || opens_block)
    }
}

struct Reader<'a, Lines: Iterator<Item = &'a str>> {
    text: &'a str,
    lines: Peekable<Lines>,
    line_end: usize,
    entries: Vec<ListedFile>,
}

impl<'a, Lines: Iterator<Item = &'a str>> Reader<'a, Lines> {
    fn list(&mut self, label: Line<'a>, rest: &'a str) {
        let earlier = self.entries.len();
        let inline = self.with_wrapped_lines(rest);
        self.entries.extend(list::in_run(self.text, inline));
        // Beside a label in a bullet, the other bullets are other facts.
        let floor = (label.is_bullet && self.entries.len() > earlier).then_some(label.indent);
        let after_blank = self.take_if(Line::is_blank).is_some();
        if self.take_if(Line::is_row).is_some() {
            while let Some(row) = self.take_if(Line::is_row) {
                let cell = markdown::cells(row.content).into_iter().next();
                self.entries.extend(cell.into_iter().flat_map(|cell| list::in_item(self.text, cell)));
            }
        } else {
            self.bullets(floor, after_blank || label.is_bullet);
        }
    }

    /// While `is_wary`, a bullet belongs to the list only if it opens with a path.
    fn bullets(&mut self, floor: Option<usize>, mut is_wary: bool) {
        let mut depth = None;
        let belongs = |line: Line<'_>, is_wary: bool| {
            line.is_bullet
                && floor.is_none_or(|it| line.indent > it)
                && (!is_wary || list::opens_with_one(line.content))
        };
        while let Some(item) = self.take_if(|line| belongs(line, is_wary)) {
            let is_remark = item.indent > *depth.get_or_insert(item.indent) && !list::opens_with_one(item.content);
            let mut whole = span_within(self.text, item.content);
            while let Some(more) = self.take_if(|line| line.is_prose() && line.indent > item.indent) {
                whole.end = span_within(self.text, more.content).end;
            }
            if !is_remark {
                self.entries.extend(list::in_item(self.text, &self.text[whole]));
            }
            is_wary = self.take_if(Line::is_blank).is_some();
        }
    }

    /// The rest of the label's line, and the lines that plainly carry it on.
    fn with_wrapped_lines(&mut self, rest: &'a str) -> &'a str {
        let mut whole = span_within(self.text, rest);
        let (mut last, mut in_remark) = (rest.trim_end(), false);
        loop {
            in_remark = last.rfind(['(', ')']).map_or(in_remark, |at| last[at..].starts_with('('));
            let is_open = in_remark || last.ends_with([',', ';']) || last.ends_with(" and");
            let carries_on =
                |next: &str| list::opens_with_one(next) || next.starts_with('(') || next.starts_with("and ");
            let Some(next) = self.take_if(|line| line.is_prose() && (is_open || carries_on(line.content))) else {
                return &self.text[whole];
            };
            (last, whole.end) = (next.content, span_within(self.text, next.content).end);
        }
    }

    /// The next line, if it follows at once, holds no label and passes the test.
    fn take_if(&mut self, test: impl Fn(Line<'a>) -> bool) -> Option<Line<'a>> {
        let next = *self.lines.peek()?;
        let follows = span_within(self.text, next).start == self.line_end + 1;
        (follows && test(Line::of(next)) && after_label(next).is_none()).then(|| self.next_line().map(Line::of))?
    }

    fn next_line(&mut self) -> Option<&'a str> {
        self.lines.next().inspect(|line| self.line_end = span_within(self.text, line).end)
    }
}
