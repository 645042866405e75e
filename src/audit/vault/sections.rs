//! A hub's sections for Spine's types of doc.

use super::files::{FileId, Files};
use super::kind::Kind;
use super::model::Feature;
use super::note::Heading;
use crate::audit::vault::fold;

pub(super) struct Sections<'a> {
    /// Every heading of the hub, with the type whose section it opens or lies in.
    headings: Vec<(&'a Heading, Option<Kind>)>,
    /// The heading to list each type under.
    homes: [Option<&'a Heading>; Kind::ALL.len()],
}

impl<'a> Sections<'a> {
    /// `None` if the hub cannot be read.
    pub fn of(files: &'a Files<'_>, feature: &Feature, hub: FileId) -> Option<Self> {
        let mut sections = Self { headings: Vec::new(), homes: Default::default() };
        let mut open: Vec<(usize, Kind)> = Vec::new();
        for heading in &files.note(hub)?.anchors.headings {
            open.retain(|(end, _)| *end > heading.span.start);
            // The title of a feature called "Plans" is not a section.
            let is_title = heading.level == 1 && fold::letters(&heading.words) == fold::letters(feature.name());
            if let Some(kind) = Kind::of_section(heading.title()).filter(|_| !is_title) {
                open.push((heading.section_end, kind));
                let is_exact = |it: &Heading| it.title().eq_ignore_ascii_case(kind.section());
                let home = &mut sections.homes[kind as usize];
                *home = home.filter(|home| is_exact(home) || !is_exact(heading)).or(Some(heading));
            }
            sections.headings.push((heading, open.last().map(|(_, kind)| *kind)));
        }
        Some(sections)
    }

    pub fn heading(&self, kind: Kind) -> Option<&'a Heading> {
        self.homes[kind as usize]
    }

    /// The type whose section holds an offset.
    pub fn at(&self, offset: usize) -> Option<Kind> {
        self.headings[..self.count_before(offset)].last()?.1
    }

    /// The first heading of any level after an offset.
    pub fn next_heading(&self, offset: usize) -> Option<&'a Heading> {
        Some(self.headings.get(self.count_before(offset))?.0)
    }

    fn count_before(&self, offset: usize) -> usize {
        self.headings.partition_point(|(heading, _)| heading.span.start <= offset)
    }
}
