//! Finds each of a template's sections and its body.

use super::ids::{self, Prefix};
use super::leftovers;
use crate::audit::plan::model::Section;
use crate::audit::plan::template::{Holds, SectionSpec, Template};
use crate::markdown::outline::Name;
use crate::markdown::page::{Page, heading_level, is_item, is_prose, units, within};
use crate::markdown::placeholder::is_placeholder;
use crate::markdown::{Kind, Node, plain};
use crate::text::bold_lead;
use crate::words;

pub(super) struct Outline<'d> {
    pub sections: Vec<Section<'d>>,
    /// The top-level blocks of each section.
    bodies: Vec<Vec<Node<'d>>>,
}

struct Heading {
    /// Among the top-level blocks.
    index: usize,
    level: u8,
    name: Name,
}

impl<'d> Outline<'d> {
    pub fn read(page: &Page<'d>, template: &'d Template, leftovers: &[&str], strict: bool) -> Self {
        let blocks: Vec<Node<'d>> = page.document.blocks().collect();
        let headings = headings(&blocks, template);
        let mut outline = Self { sections: Vec::new(), bodies: Vec::new() };
        for spec in &template.sections {
            let own = best(&headings, spec, strict);
            let body: Vec<_> = own.iter().flat_map(|at| body(&blocks, &headings[*at..], spec)).copied().collect();
            let heading = own.first().map(|at| crate::text::first_line(blocks[headings[*at].index].raw()));
            let has_leftover = body.iter().any(|block| leftovers::any_in(page, leftovers, &block.span()));
            let is_placeholder = heading.is_some() && !has_leftover && says_nothing(page, &body);
            outline.sections.push(Section {
                spec,
                heading,
                is_placeholder,
                has_leftover,
                lookalike: None,
                near_miss: None,
            });
            outline.bodies.push(body);
        }
        if outline.sections.iter().any(|section| section.heading.is_none() && !section.spec.optional) {
            outline.explain_missing(&blocks, &headings, template, strict);
        }
        outline
    }

    /// The blocks of the sections that hold these; none when they are missing.
    pub fn body(&self, holds: Holds) -> Vec<Node<'d>> {
        let mut blocks: Vec<_> = self.holding(holds).flat_map(|(_, body)| body).copied().collect();
        blocks.sort_by_key(|block| block.span().start);
        blocks.dedup_by_key(|block| block.span().start);
        blocks
    }

    /// The sections that hold these and are present.
    pub fn holding(&self, holds: Holds) -> impl Iterator<Item = (&Section<'d>, &[Node<'d>])> {
        let all = self.sections.iter().zip(self.bodies.iter().map(Vec::as_slice));
        all.filter(move |(section, _)| section.spec.holds == Some(holds) && section.heading.is_some())
    }

    fn explain_missing(&mut self, blocks: &[Node<'d>], headings: &[Heading], template: &Template, strict: bool) {
        // Within a phase or a fork, `**Goal:**` and `#### Risks` are that entry's own.
        let entries = [Holds::Phases, Holds::PhaseOutline, Holds::Steps, Holds::Forks].map(|holds| self.body(holds));
        let is_in_entry = |block: &Node<'_>| {
            entries.iter().any(|body| body.binary_search_by_key(&block.span().start, |it| it.span().start).is_ok())
        };
        let mut lookalikes: Vec<(&str, Name)> = Vec::new();
        for block in blocks {
            match heading_level(*block) {
                Some(2) => {}
                Some(level) if level > 3 && is_in_entry(block) => {}
                Some(1) if lookalikes.is_empty() && headings.first().is_some_and(|it| it.level == 1) => {
                    lookalikes.push((block.raw(), Name::of("")));
                }
                Some(_) => lookalikes.push((block.raw(), Name::of(block.content()))),
                None if is_in_entry(block) || !matches!(block.kind(), Kind::Paragraph | Kind::Quote) => {}
                None => {
                    lookalikes.extend(block.raw().lines().filter_map(|line| {
                        Some((line.trim(), Name::of(bold_lead(line.trim_start_matches(['>', ' ']))?)))
                    }))
                }
            }
        }
        let is_spare = |it: &&Heading| template.sections.iter().all(|spec| spec.rank(&it.name, strict).is_none());
        let spare: Vec<&Heading> = headings.iter().filter(|it| it.level == 2).filter(is_spare).take(200).collect();
        for section in self.sections.iter_mut().filter(|section| section.heading.is_none()) {
            let spec = section.spec;
            section.lookalike = lookalikes.iter().find(|(_, name)| spec.rank(name, strict).is_some()).map(|it| it.0);
            let name = Name::of(&spec.name);
            let misspelled = words::nearest(name.text(), spare.iter().map(|it| it.name.text()));
            let is_near = |it: &&&Heading| {
                let text = it.name.text();
                Some(text) == misspelled || text.contains(name.text()) || spec.rank(&it.name, false).is_some()
            };
            section.near_miss = spare.iter().find(is_near).map(|it| blocks[it.index].content());
        }
    }
}

fn headings(blocks: &[Node<'_>], template: &Template) -> Vec<Heading> {
    let uses_marks = blocks.iter().any(|block| heading_level(*block) == Some(2));
    let heading = |(index, block): (usize, &Node<'_>)| {
        let Kind::Heading(level) = block.kind() else { return None };
        let name = Name::of(block.content());
        let is_named = || template.sections.iter().any(|spec| spec.rank(&name, false).is_some());
        (!is_prose(*block) || !uses_marks || is_named()).then_some(Heading { index, level, name })
    };
    blocks.iter().enumerate().filter_map(heading).collect()
}

/// The headings that fit a section best. A section may come in several pieces.
fn best(headings: &[Heading], spec: &SectionSpec, strict: bool) -> Vec<usize> {
    let allowed = headings.iter().enumerate().filter(|(_, it)| it.level == 2 || it.level == 3 && spec.subheading);
    let ranked: Vec<_> = allowed.filter_map(|(at, it)| Some(((it.level, spec.rank(&it.name, strict)?), at))).collect();
    let best = ranked.iter().map(|(rank, _)| *rank).min();
    ranked.into_iter().filter(|(rank, _)| Some(*rank) == best).map(|(_, at)| at).collect()
}

/// The blocks under the first of `headings`.
fn body<'b, 'd>(blocks: &'b [Node<'d>], headings: &[Heading], spec: &SectionSpec) -> &'b [Node<'d>] {
    // Phases are sometimes written at the level of their section.
    let is_own_phase = |heading: &Heading| {
        let lead = || ids::leading(&plain(blocks[heading.index].content())).map(|lead| lead.prefix);
        spec.holds.is_some_and(Holds::is_work)
            && spec.rank(&heading.name, false).is_none()
            && lead() == Some(Prefix::Phase)
    };
    let next = headings[1..].iter().find(|it| it.level <= headings[0].level && !is_own_phase(it));
    &blocks[headings[0].index + 1..next.map_or(blocks.len(), |it| it.index)]
}

fn says_nothing(page: &Page<'_>, body: &[Node<'_>]) -> bool {
    let is_content = |block: &Node<'_>| block.kind() != Kind::Rule && !page.prose_of(block.raw()).trim().is_empty();
    let content: Vec<_> = units(body).into_iter().filter(is_content).collect();
    match content[..] {
        [] => true,
        [only] if is_prose(only) || is_item(only) || only.kind() == Kind::Quote => {
            let text = within(&content).find(|it| is_item(*it) || is_prose(*it)).map_or("", Node::content);
            only.descendants().count() <= 1 && is_placeholder(text)
        }
        _ => false,
    }
}
