//! Walks a GSD roadmap, noting each declaration and range with the heading and `<details>` that hold it.

use super::declaration::{self, Declared};
use super::milestones::{self, Range};
use super::numbering::{Run, after_phase};
use super::{Numbering, PlanningFile};
use crate::audit::roadmap::language;
use crate::audit::roadmap::phases::Key;
use crate::markdown::cells;
use crate::markdown::line::{self, ListItem};
use crate::text;
use crate::text::starts_with_digit;

#[derive(Default)]
pub(super) struct Outline<'a> {
    pub declarations: Vec<Declaration<'a>>,
    pub ranges: Vec<Range>,
    pub unparsed: Vec<&'a str>,
    folds: Vec<Fold>,
}

pub(super) struct Declaration<'a> {
    pub key: Key,
    pub name: String,
    pub line: &'a str,
    /// Its place among the page's lines.
    pub index: usize,
    pub is_heading: bool,
    /// Only firm declarations can be duplicates.
    pub is_firm: bool,
    pub ticked: Option<bool>,
    /// The milestone heading or `<details>` that it is under, by its line's index.
    pub group: Option<usize>,
    pub version: Option<&'a str>,
    fold: Option<usize>,
}

/// A `<details>` block.
struct Fold {
    line: usize,
    parent: Option<usize>,
    /// What its summary says, if anything.
    shipped: Option<bool>,
    has_open_entry: bool,
}

/// A heading that is still open.
struct Heading<'a> {
    line: usize,
    level: usize,
    declares_phase: bool,
    is_milestone: bool,
    is_phase_list: bool,
    version: Option<&'a str>,
    shipped: Option<bool>,
}

struct Walk<'a> {
    outline: Outline<'a>,
    numbering: Numbering,
    headings: Vec<Heading<'a>>,
    fold: Option<usize>,
    /// In a table of milestones, the column that lists their phases.
    range_column: Option<usize>,
    /// The place of the line in hand.
    index: usize,
    /// Whether a bold bullet with no checkbox declares a phase even outside a list of phases.
    takes_bullets: bool,
}

impl<'a> Outline<'a> {
    /// Beside real entries or headings, a bullet such as `- **Phase 2**: ...` is a remark. With none, it is a phase.
    pub fn of(page: &PlanningFile<'a>, numbering: Numbering) -> Self {
        let outline = Self::walk(page, numbering, false);
        let is_empty = outline.declarations.is_empty() && !outline.ranges.iter().any(|range| range.shipped);
        if is_empty { Self::walk(page, numbering, true) } else { outline }
    }

    fn walk(page: &PlanningFile<'a>, numbering: Numbering, takes_bullets: bool) -> Self {
        let mut walk = Walk {
            outline: Self::default(),
            numbering,
            headings: Vec::new(),
            fold: None,
            range_column: None,
            index: 0,
            takes_bullets,
        };
        for (index, text) in page.lines.iter().enumerate() {
            walk.take(index, text);
        }
        let mut outline = walk.outline;
        // If a `<details>` block does not say whether its milestone shipped, it counts as shipped when all its phases
        // are ticked. A block comes before those inside it, so their parent is already settled.
        for index in 0..outline.folds.len() {
            let fold = &outline.folds[index];
            let in_shipped = fold.parent.is_some_and(|parent| outline.folds[parent].shipped == Some(true));
            outline.folds[index].shipped = Some(in_shipped || fold.shipped.unwrap_or(!fold.has_open_entry));
        }
        outline
    }

    /// Whether it is inside a shipped `<details>`.
    pub fn is_folded(&self, declaration: &Declaration<'_>) -> bool {
        declaration.fold.is_some_and(|fold| self.folds[fold].shipped == Some(true))
    }
}

impl<'a> Walk<'a> {
    fn take(&mut self, index: usize, text: &'a str) {
        self.index = index;
        let may_have_tag = text.contains('<');
        let has_tag = |tag| may_have_tag && text.split('`').step_by(2).any(|outside_code| outside_code.contains(tag));
        if has_tag("<details") {
            self.outline.folds.push(Fold { line: index, parent: self.fold, shipped: None, has_open_entry: false });
            self.fold = Some(self.outline.folds.len() - 1);
        }
        if let Some(fold) = self.fold.filter(|_| has_tag("<summary")) {
            self.outline.folds[fold].shipped = milestones::says_shipped(text);
            self.add_ranges(text, self.numbering.mentioned(text));
        } else if let Some((level, title)) = line::heading(text) {
            self.heading(index, text, level, title);
        } else if !line::item(text).is_some_and(|item| self.entry(text, &item)) {
            self.prose(text);
        }
        if let Some(fold) = self.fold.filter(|_| has_tag("</details")) {
            let fold = &self.outline.folds[fold];
            self.headings.retain(|heading| heading.line < fold.line);
            self.fold = fold.parent;
        }
    }

    fn heading(&mut self, index: usize, text: &'a str, level: usize, title: &'a str) {
        self.headings.retain(|heading| heading.level < level);
        let declared = declaration::parse(title, self.numbering).filter(|_| level > 1);
        let declares_phase = declared.is_some();
        let is_plain = level > 1 && !declares_phase;
        let version = if is_plain { milestones::version(title) } else { None };
        match declared {
            Some(declared) => self.declare(text, declared, None),
            None => {
                let runs = self.numbering.mentioned(title);
                self.add_ranges(text, runs.into_iter().filter(|run| version.is_some() || run.first != run.last));
            }
        }
        self.headings.push(Heading {
            line: index,
            level,
            declares_phase,
            is_milestone: version.is_some() || is_plain && text::mentions(title, "milestone"),
            is_phase_list: is_plain && language::after_plural(text::skip_marks(title)).is_some(),
            version,
            shipped: if is_plain { milestones::says_shipped(title) } else { None },
        });
    }

    /// Whether the item declares a phase.
    fn entry(&mut self, text: &'a str, item: &ListItem<'a>) -> bool {
        let in_list = !self.in_phase() && (self.fold.is_some() || self.headings.iter().any(|it| it.is_phase_list));
        let has_checkbox = item.mark.is_some();
        let declared = match declaration::parse(item.text, self.numbering) {
            Some(Declared::Phase { key, name, is_firm }) => {
                let counts = if has_checkbox {
                    is_firm || in_list || item.text.starts_with("**")
                } else {
                    is_firm && item.indent == 0 && (in_list || self.takes_bullets && item.text.starts_with("**"))
                };
                counts.then_some(Declared::Phase { key, name, is_firm: is_firm && has_checkbox })
            }
            Some(Declared::Unparsed) => has_checkbox.then_some(Declared::Unparsed),
            None if in_list && has_checkbox && self.is_named_entry(item) => {
                let words = text::skip_marks(item.text);
                let name = declaration::title(after_phase(words).unwrap_or(words));
                Some(Declared::Phase { key: Key::Name(name.clone()), name, is_firm: false })
            }
            None => None,
        };
        declared.map(|declared| self.declare(text, declared, Some(item))).is_some()
    }

    /// An entry with a name and no number is told from a plan, a task or a milestone by its bold name.
    fn is_named_entry(&self, item: &ListItem<'_>) -> bool {
        let words = text::skip_marks(item.text);
        let is_listed_here = self.headings.last().is_some_and(|it| it.is_phase_list || it.is_milestone);
        let is_plan = starts_with_digit(words) || text::after_word(words, "plan").is_some();
        let is_milestone = milestones::version(words).is_some_and(|version| words.starts_with(version));
        let is_range = after_phase(words).is_some_and(starts_with_digit);
        let is_marked = item.text.starts_with("**") || self.headings.last().is_some_and(|it| it.is_phase_list);
        item.indent == 0 && is_listed_here && is_marked && !words.is_empty() && !is_plan && !is_milestone && !is_range
    }

    /// Outside a phase's own section, a line about a milestone may list its phases.
    fn prose(&mut self, text: &'a str) {
        let is_row = text.trim_start().starts_with('|');
        if !is_row {
            self.range_column = None;
        }
        if self.in_phase() {
            return;
        }
        let under_milestone = self.headings.last().is_some_and(|it| it.is_milestone);
        let has_version = milestones::version(text).is_some();
        let item = line::item(text);
        let is_listing = (item.is_some() || is_row) && has_version && (under_milestone || !is_row);
        let is_entry = item.is_some_and(|item| item.mark.is_some());
        let mut runs = self.numbering.mentioned(text);
        if is_row && under_milestone {
            let cells = cells(text);
            match self.range_column.and_then(|column| cells.get(column)) {
                Some(cell) if has_version => runs = self.numbering.in_cell(text::unemphasised(cell), true),
                Some(_) => {}
                None => self.range_column = cells.iter().position(|cell| text::mentions(cell, "phases")),
            }
        }
        let is_about_milestone = under_milestone || has_version || is_entry || self.fold.is_some();
        runs.retain(|run| is_listing || is_about_milestone && run.first != run.last);
        self.add_ranges(text, runs);
    }

    fn declare(&mut self, text: &'a str, declared: Declared, item: Option<&ListItem<'_>>) {
        let Declared::Phase { key, name, is_firm } = declared else { return self.outline.unparsed.push(text) };
        let ticked = item.and_then(ListItem::ticked);
        if let Some(fold) = self.fold {
            self.outline.folds[fold].has_open_entry |= ticked == Some(false);
        }
        let milestone = self.headings.iter().rev().find(|heading| heading.is_milestone);
        let group = milestone.map(|it| it.line).max(self.fold.map(|fold| self.outline.folds[fold].line));
        let version = milestone.and_then(|it| it.version);
        let (is_heading, fold) = (item.is_none(), self.fold);
        self.outline.declarations.push(Declaration {
            key,
            name,
            line: text,
            index: self.index,
            is_heading,
            is_firm,
            ticked,
            group,
            version,
            fold,
        });
    }

    fn add_ranges(&mut self, text: &str, runs: impl IntoIterator<Item = Run>) {
        let runs: Vec<_> = runs.into_iter().filter(|run| run.first.milestone.is_none()).collect();
        if runs.is_empty() {
            return;
        }
        let around = || self.fold.and_then(|fold| self.outline.folds[fold].shipped).or(self.headings.last()?.shipped);
        let shipped = milestones::says_shipped(text).or_else(around) == Some(true);
        self.outline.ranges.push(Range::new(&runs, shipped));
    }

    /// A `<details>` opened after a phase's heading starts afresh, as shipped milestones are often appended so.
    fn in_phase(&self) -> bool {
        let fold_start = self.fold.map_or(0, |fold| self.outline.folds[fold].line);
        self.headings.iter().any(|heading| heading.declares_phase && heading.line >= fold_start)
    }
}
