//! A plan as the rules see it. Every `at` is a slice of the plan's text, and so a place in it.

use std::fmt;
use std::sync::Arc;

use super::template::{Holds, SectionSpec, Template};
use crate::finding::{Finding, Location, Part, Rule};
use crate::markdown::Frontmatter;
use crate::tree::Source;

pub(super) struct Plan<'d> {
    pub source: &'d Arc<Source>,
    pub template: &'d Template,
    pub title: String,
    /// The title's heading or else the first line, where a finding about the whole plan goes.
    pub top: &'d str,
    pub header: Header<'d>,
    /// One for each section of the template.
    pub sections: Vec<Section<'d>>,
    pub phases: Vec<Phase<'d>>,
    /// Headings of phases whose number could not be read. With any, the set of phases is not known.
    pub unread_phases: Vec<&'d str>,
    /// The sequencing table's rows that name a phase.
    pub rows: Vec<Row<'d>>,
    pub forks: Vec<Fork<'d>>,
    /// A heading, list or table that stands where forks belong, when no fork could be read.
    pub unread_forks: Option<&'d str>,
    pub risks: Vec<Risk<'d>>,
    pub criteria: Vec<Criterion<'d>>,
    pub leftovers: Vec<&'d str>,
    /// It lacks a section of a template that people translate, and is not in English.
    pub may_be_translated: bool,
}

impl<'d> Plan<'d> {
    pub fn place(&self, at: &str) -> Location {
        Location::of(self.source, at)
    }

    pub fn phase_finding(
        &self,
        rule: &'static Rule,
        at: &str,
        id: &PhaseId,
        message: String,
        help: impl Into<String>,
    ) -> Finding {
        Finding::new(rule, self.place(at), id.subject(), message, help).about(id.as_part())
    }

    /// The heading and the section that holds these, if the plan has it.
    pub fn section(&self, holds: impl Fn(Holds) -> bool) -> Option<(&'d str, &Section<'d>)> {
        self.sections.iter().filter(|it| it.spec.holds.is_some_and(&holds)).find_map(|it| Some((it.heading?, it)))
    }

    pub fn required_sections(&self) -> impl Iterator<Item = &Section<'d>> {
        self.sections.iter().filter(|section| !section.spec.optional)
    }
}

pub(super) enum Header<'d> {
    Present(&'d Frontmatter),
    Absent,
    /// Its opening `---` has no partner.
    Unclosed(&'d str),
    /// It follows other text, where no tool looks for it.
    Misplaced(&'d str),
}

pub(super) struct Section<'d> {
    pub spec: &'d SectionSpec,
    /// `None` when the section is missing.
    pub heading: Option<&'d str>,
    /// Its body is empty, or only says "None" in one of the usual ways.
    pub is_placeholder: bool,
    /// It holds a marker of the blank template, which then explains any lack of entries.
    pub has_leftover: bool,
    /// For a missing section: a heading of another level, or a bold lead-in, with its name.
    pub lookalike: Option<&'d str>,
    /// For a missing section: a `##` heading that nearly has its name.
    pub near_miss: Option<&'d str>,
}

/// `2`, `4a`, `1.5` or `B`, however it was spelled.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct PhaseId {
    /// Digits with no leading zero, or capitals. Text, so that no number is too long.
    pub stem: String,
    /// Empty, a small letter, or a dot and digits.
    pub part: String,
}

impl PhaseId {
    pub fn parent(&self) -> Self {
        Self { stem: self.stem.clone(), part: String::new() }
    }

    pub fn is_numeric(&self) -> bool {
        self.stem.starts_with(|c: char| c.is_ascii_digit())
    }

    pub fn letter(&self) -> Option<u8> {
        self.part.bytes().next().filter(u8::is_ascii_lowercase)
    }

    pub fn as_part(&self) -> Part {
        Part::Phase(self.to_string())
    }

    /// How findings name the phase.
    pub fn subject(&self) -> String {
        format!("Phase {self}")
    }
}

impl fmt::Display for PhaseId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.stem, self.part)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Size {
    S,
    M,
    L,
    XL,
}

pub(super) struct Phase<'d> {
    pub id: PhaseId,
    pub name: String,
    pub at: &'d str,
    /// What the judge reads: Markdown without comments or a size line.
    pub body: String,
    /// The largest that its heading, its text or its rows give.
    pub size: Option<Size>,
    /// The first row of the sequencing table that covers it.
    pub row: Option<usize>,
    pub parts: Vec<(PhaseId, &'d str)>,
    pub detail: Detail,
}

/// Where a phase's deliverables are written down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Here,
    /// In a file or an issue that the plan points to.
    Linked,
    /// In a file with the phase's number beside the plan, if there is one.
    Beside,
}

pub(super) struct Row<'d> {
    pub id: PhaseId,
    pub at: &'d str,
    pub is_known: bool,
    pub size: Option<Size>,
    /// `None` when the table has no such column.
    pub size_cell: Option<&'d str>,
    pub depends_on: Vec<Related<'d>>,
    pub depends_on_everything: Option<Everything>,
    pub parallel_with: Vec<Related<'d>>,
}

/// What a cell that says "All" stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Everything {
    /// "All above".
    Earlier,
    Others,
}

/// One item of a cell's list: a phase, or a range of them.
pub(super) struct Related<'d> {
    pub cell: &'d str,
    pub known: Vec<PhaseId>,
    pub unknown: Vec<PhaseId>,
}

pub(super) struct Fork<'d> {
    pub id: Option<String>,
    pub title: String,
    pub at: &'d str,
    pub has_context: bool,
    pub options: usize,
    /// The header of its table, when that has no column for options.
    pub table_without_options: Option<&'d str>,
    pub lean: Lean,
    pub has_ratifier: bool,
    /// `None` when it is not stated, which counts as open.
    pub state: Option<State>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Lean {
    Stated,
    /// There is a `Decision` in its place, which `--strict` does not accept.
    Refused,
    Missing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Open,
    Locked,
    Dropped,
}

impl Fork<'_> {
    pub fn is_complete(&self) -> bool {
        let has_fields = self.id.is_some() && self.has_context && self.has_ratifier && self.state.is_some();
        has_fields && self.options >= 2 && self.lean == Lean::Stated
    }
}

pub(super) struct Risk<'d> {
    pub name: String,
    pub at: &'d str,
    pub has_impact: bool,
    pub mitigation: Mitigation,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mitigation {
    Stated,
    /// The plan says that there is none.
    Open,
    Missing,
}

pub(super) struct Criterion<'d> {
    /// Its first line.
    pub at: &'d str,
    /// What the judge reads.
    pub text: String,
    /// It still holds a marker of the blank template, which is its one finding.
    pub is_leftover: bool,
}

/// A path in the plan.
pub(super) struct Mention<'d> {
    /// With `/`, without a line suffix; a folder keeps its last `/`.
    pub path: String,
    pub at: &'d str,
    pub claim: Claim,
}

/// What the plan says about a path.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Claim {
    Exists,
    /// It exists if it is this repository's, which it is when its first folder is there.
    Likely,
    /// It may be an example, an option or no path at all, so its absence is not a fault.
    Unsure,
    /// It is in another repository, wherever else the plan names it.
    Elsewhere,
    Planned,
}
