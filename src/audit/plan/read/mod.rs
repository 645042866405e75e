//! Reads a document into the model of a plan, by structure. It finds no fault and touches no file.

mod criteria;
mod cues;
mod fork_fields;
mod forks;
mod ids;
mod leftovers;
mod mentions;
mod phases;
mod repositories;
mod risks;
mod sections;
mod sequencing;

use std::sync::Arc;

pub(super) use cues::is_marked_new;
pub(super) use ids::leading as leading_id;
pub(super) use mentions::mentions;

use super::model::{Header, Plan};
use super::template::{Holds, Template};
use crate::markdown::page::Page;
use crate::markdown::{Document, Kind, plain};
use crate::text;
use crate::tree::{Source, paths};

pub(super) fn plan<'d>(source: &'d Arc<Source>, page: &Page<'d>, template: &'d Template, strict: bool) -> Plan<'d> {
    let document = page.document;
    let leftovers = leftovers::read(page, &template.leftovers);
    let outline = sections::Outline::read(page, template, &leftovers, strict);
    let heading = document.blocks().find(|block| block.kind() == Kind::Heading(1));
    let stated_title = document.frontmatter.and_then(|it| it.get("title")?.text()).map(str::trim);
    let title = stated_title.filter(|it| !it.is_empty()).map(str::to_owned).or(heading.map(|it| plain(it.content())));
    let title = title.unwrap_or_else(|| paths::name(source.path()).into_owned());
    let (phases, rows) = phases::read(page, &outline, &paths::name(source.path()), &title);
    let (forks, unread_forks) = forks::read(page, &outline.body(Holds::Forks), strict);
    let lacks_section = outline.sections.iter().any(|section| section.heading.is_none() && !section.spec.optional);
    Plan {
        source,
        template,
        title,
        top: text::first_line(heading.map_or(document.text, |it| it.raw())),
        header: header(page),
        phases,
        unread_phases: phases::unread(&outline),
        rows,
        forks,
        unread_forks,
        risks: risks::read(page, &outline.body(Holds::Risks)),
        criteria: criteria::read(page, &outline, &leftovers),
        leftovers,
        may_be_translated: template.is_spec_kit() && lacks_section && !is_english(document),
        sections: outline.sections,
    }
}

/// Judges by the first lines of text outside code.
pub(super) fn is_english(document: Document<'_>) -> bool {
    const SAMPLE_LINES: usize = 60;
    let lines = document.lines().filter(|line| line.contains(char::is_alphabetic)).take(SAMPLE_LINES);
    crate::judge::is_english(&lines.collect::<Vec<_>>().join("\n"))
}

pub(super) fn is_finished(document: &Document<'_>) -> bool {
    let status = document.frontmatter.and_then(|it| it.get("status")?.text());
    status.is_some_and(|status| text::is_one_of(status.trim(), &["completed", "superseded"]))
}

fn header<'d>(page: &Page<'d>) -> Header<'d> {
    if let Some(frontmatter) = page.document.frontmatter {
        return Header::Present(frontmatter);
    }
    let lines: Vec<&str> = page.document.lines().filter(|line| !line.trim().is_empty()).take(12).collect();
    let is_key = |line: &str| ["title:", "type:", "status:"].iter().any(|key| line.starts_with(key));
    match lines.windows(2).position(|pair| pair[0].trim() == "---" && is_key(pair[1])) {
        Some(0) if page.document.text.trim_start().starts_with("---") => Header::Unclosed(lines[0]),
        Some(at) => Header::Misplaced(lines[at]),
        None => Header::Absent,
    }
}
