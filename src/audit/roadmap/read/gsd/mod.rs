//! Reads GSD, whose files are written freely around a template.

mod declaration;
mod milestones;
mod numbering;
mod outline;
mod plan_files;
mod requirements;
mod roadmap;
mod state;

use numbering::Numbering;

use super::{Inputs, Log, Parts, PlanningFile, directories};
use crate::audit::Extent;
use crate::audit::roadmap::phases::Roadmap;
use crate::audit::roadmap::{CONSISTENCY, CURSOR};
use crate::text;

pub(super) fn read(inputs: &Inputs<'_>, log: &mut Log) -> Parts {
    let has_archive = inputs.folder.has_archive();
    let mut numbering = Numbering::of(&inputs.config, inputs.roadmap.as_ref());
    let roadmap = inputs.roadmap.as_ref().and_then(|page| roadmap::read(page, numbering, has_archive, log));
    if let Some(roadmap) = &roadmap {
        numbering = numbering.within(roadmap);
    }
    let has_open_phase = roadmap.as_ref().is_some_and(Roadmap::has_open_phase);
    let mut parts = Parts { dispensable: &["REQUIREMENTS.md"], ..Parts::default() };
    if let Some(page) = &inputs.state {
        let unread;
        (parts.cursor, unread) = state::read(page, numbering);
        // With no work open, a file that points nowhere is right.
        if let Some(reason) = unread.filter(|_| has_open_phase) {
            log.gap(CURSOR, Extent::Whole, reason);
            log.gap(CONSISTENCY, Extent::Part, reason);
        }
    }
    parts.rows = inputs.requirements.as_ref().map(|page| requirements::read(page, numbering, log)).unwrap_or_default();
    parts.directories =
        directories::read(inputs, |name| numbering.directory(name).map(|id| (id.clone(), id.to_string())));
    for directory in parts.directories.iter_mut().filter(|directory| directory.phase.is_some()) {
        let entries = inputs.folder.list(&directory.path, CONSISTENCY, log);
        plan_files::add(directory, entries, numbering);
    }

    let is_new_workstream = inputs.folder.shared.is_some()
        && inputs.state.is_some()
        && !inputs.folder.has("ROADMAP.md")
        && parts.cursor.number().is_none()
        && parts.directories.is_empty();
    if is_new_workstream {
        log.notices.push("this workstream has no roadmap yet".into());
        parts.excused = &["ROADMAP.md", "REQUIREMENTS.md"];
    } else if roadmap.as_ref().map_or(has_archive, |roadmap| roadmap.has_shipped) && !has_open_phase {
        parts.excused = &["REQUIREMENTS.md"];
    }
    Parts { roadmap, ..parts }
}

/// A status without its decoration and any bracketed tail: `✅ **Complete** (02-01)` is `Complete`.
fn status_words(cell: &str) -> String {
    let text = crate::markdown::plain(cell);
    let text = ["[x]", "[X]"].iter().find_map(|tick| text.strip_prefix(tick)).unwrap_or(&text);
    let head = text::skip_marks(text).split(['(', '[', '（']).next().unwrap_or_default();
    head.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
