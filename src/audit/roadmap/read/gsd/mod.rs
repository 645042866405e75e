//! Reads GSD, whose files are written freely around a template.

mod declaration;
mod definitions;
mod details;
mod evidence;
mod milestones;
mod numbering;
mod outline;
mod plan_files;
mod progress;
mod requirement_ids;
mod requirements;
mod roadmap;
mod state;
mod status;
mod verification;

use numbering::Numbering;
use rayon::prelude::*;

use super::{Inputs, Log, Parts, PlanningFile, directories};
use crate::audit::Extent;
use crate::audit::roadmap::model::Directory;
use crate::audit::roadmap::phases::{Key, Roadmap};
use crate::audit::roadmap::{CONSISTENCY, CURSOR};
use crate::tree::DirEntry;

/// Starting threads takes longer than reading the directories of a usual project.
const FEWEST_FOR_THREADS: usize = 32;

/// The entries of a folder in `phases/`, and what went wrong in listing them.
type Listing = (Vec<DirEntry>, Log);

pub(super) fn read(inputs: &Inputs<'_>, log: &mut Log) -> Parts {
    let has_archive = inputs.folder.has_archive();
    let mut numbering = Numbering::of(&inputs.config, inputs.roadmap.as_ref());
    let mut read_roadmap = || inputs.roadmap.as_ref().and_then(|page| roadmap::read(page, numbering, has_archive, log));
    let (roadmap, listings) = if inputs.folder.phases.len() < FEWEST_FOR_THREADS {
        (read_roadmap(), list_directories(inputs))
    } else {
        rayon::join(read_roadmap, || list_directories(inputs))
    };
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
    let is_between_milestones = roadmap.as_ref().map_or(has_archive, Roadmap::is_between_milestones);
    parts.rows =
        inputs.requirements.as_ref().and_then(|page| requirements::read(page, numbering, is_between_milestones, log));
    let rows = parts.rows.as_deref().unwrap_or_default();
    parts.definitions = definitions::read(inputs, roadmap.as_ref(), rows, log);
    parts.directories =
        directories::read(inputs, |name| numbering.directory(name).map(|id| (id.clone(), id.to_string())));
    for directory in parts.directories.iter_mut().filter(|directory| directory.key.is_none()) {
        directory.key = roadmap.as_ref().and_then(|roadmap| labelled_phase(&directory.name, roadmap));
    }
    add_plan_files(&mut parts.directories, listings, numbering, log);
    if let Some(roadmap) = &roadmap {
        parts.evidence = evidence::read(inputs, roadmap, rows, &parts.directories, log);
    }

    let is_new_workstream = inputs.folder.shared.is_some()
        && inputs.state.is_some()
        && !inputs.folder.has("ROADMAP.md")
        && parts.cursor.number().is_none()
        && parts.directories.is_empty();
    if is_new_workstream {
        log.notices.push("this workstream has no roadmap yet".into());
        parts.excused = &["ROADMAP.md", "REQUIREMENTS.md"];
    } else if is_between_milestones {
        parts.excused = &["REQUIREMENTS.md"];
    }
    Parts { roadmap, ..parts }
}

fn list_directories(inputs: &Inputs<'_>) -> Vec<Listing> {
    map_directories(inputs.folder.phases.iter().collect(), |directory| {
        let mut log = Log::default();
        (inputs.folder.list(&directory.path, CONSISTENCY, &mut log), log)
    })
}

/// A directory that belongs to no phase need not be readable.
fn add_plan_files(directories: &mut [Directory], listings: Vec<Listing>, numbering: Numbering, log: &mut Log) {
    let of_phases = directories.iter_mut().zip(listings).filter(|(directory, _)| directory.key.is_some());
    let logs = map_directories(of_phases.collect(), |(directory, (entries, log))| {
        plan_files::add(directory, entries, numbering);
        log
    });
    for Log { findings, gaps, .. } in logs {
        log.findings.extend(findings);
        log.gaps.extend(gaps);
    }
}

/// Does some reading for each phase or directory, and keeps their order.
fn map_directories<Item: Send, Read: Send>(items: Vec<Item>, read: impl Fn(Item) -> Read + Sync + Send) -> Vec<Read> {
    if items.len() < FEWEST_FOR_THREADS {
        items.into_iter().map(read).collect()
    } else {
        items.into_par_iter().map(read).collect()
    }
}

/// The phase of a directory such as `K2-tides`, if the roadmap has one with that label.
fn labelled_phase(directory: &str, roadmap: &Roadmap) -> Option<Key> {
    let label = directory.split('-').next()?;
    let phase = roadmap.find(&Key::Name(label.into()))?;
    phase.key.bare().eq_ignore_ascii_case(label).then(|| phase.key.clone())
}
