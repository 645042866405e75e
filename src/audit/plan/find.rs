//! Tells plans from other Markdown files.

use std::path::Path;

use rayon::prelude::*;

use super::dialect::{self, Likeness};
use super::read;
use super::settings::Declaration;
use crate::Error;
use crate::audit::{Audit, Found, Search, Walked, markers};
use crate::tree::{ReadError, Source, paths};

enum Sorted {
    Plan,
    Finished,
    Excluded,
    Unreadable(ReadError),
    Other,
}

pub(super) fn named(file: Option<&Path>, search: &mut Search<'_>) -> Result<(), Error> {
    file.map_or(Ok(()), |file| search.add_named(Found::new(Audit::Plan, search.tree.locate(file))))
}

/// The plans in a Spine vault are notes of that vault, and are audited as such.
pub(super) fn in_folder(walked: &Walked, search: &mut Search<'_>) -> Result<(), Error> {
    let files: Vec<_> = walked.markdown.iter().filter(|file| walked.vault_is_spine(file) != Some(true)).collect();
    let sorted: Vec<_> = files.par_iter().map(|file| sort(file, false, search)).collect();
    for (file, sorted) in files.into_iter().zip(sorted) {
        record(file, sorted?, search);
    }
    Ok(())
}

pub(super) fn for_file(file: &Path, is_named: bool, search: &mut Search<'_>) -> Result<(), Error> {
    let tree = search.tree;
    let is_spine_note = || markers::enclosing_vault(file, tree).is_some_and(|vault| markers::is_spine(vault, tree));
    if paths::is_markdown(file) && markers::enclosing_planning(file).is_none() && !is_spine_note() {
        record(file, sort(file, is_named, search)?, search);
    }
    Ok(())
}

/// A file that the user named needs fewer signs of a plan, and is audited even when it is finished.
fn sort(file: &Path, is_named: bool, search: &Search<'_>) -> Result<Sorted, Error> {
    let is_excluded = search.configs.excludes(file, false)?;
    let settings = search.configs.settings(file.parent().unwrap_or(file))?;
    let is_declared = Declaration::of(file, &settings).is_plan;
    let enough = if is_named { Likeness::Possible } else { Likeness::Certain };
    let is_plan = |source: &Source| is_declared || dialect::likeness(source) >= enough;
    Ok(match search.tree.read_with_conflicts(file) {
        Ok(source) if !is_plan(&source) => Sorted::Other,
        Ok(_) if is_excluded => Sorted::Excluded,
        Ok(source) if !is_named && read::is_finished(&source.document()) => Sorted::Finished,
        Ok(source) => {
            search.tree.keep(source);
            Sorted::Plan
        }
        Err(ReadError::Missing) => Sorted::Other,
        Err(_) if is_excluded => Sorted::Excluded,
        Err(_) if is_declared || is_named => Sorted::Plan,
        // A plan in the wrong encoding is still a target, and its audit names the cause.
        Err(cause) => match search.tree.read_bytes(file) {
            Ok(bytes) => {
                let legible = Source::new(file.to_owned(), String::from_utf8_lossy(&bytes).replace('\0', ""));
                if is_plan(&legible) { Sorted::Plan } else { Sorted::Other }
            }
            Err(_) => Sorted::Unreadable(cause),
        },
    })
}

fn record(file: &Path, sorted: Sorted, search: &mut Search<'_>) {
    match sorted {
        Sorted::Plan => search.add(Found::new(Audit::Plan, file)),
        Sorted::Finished => search.pass_over(file, "completed or superseded plan", "passed over"),
        Sorted::Excluded => search.exclude(file),
        Sorted::Unreadable(cause) => search.could_not_look_into(file, cause),
        Sorted::Other => log::debug!("{} is not a plan: it lacks the signs of one", search.tree.display(file)),
    }
}
