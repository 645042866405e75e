//! Looks up the files that a step plan says exist, allowing for those that its neighbours make.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::Format;
use super::read::{self, Files};
use super::waves::Schedule;
use crate::audit::plan::model::Claim;
use crate::audit::plan::references::{self, References};
use crate::cite::Lookup;
use crate::markdown::page::Page;
use crate::tree::{Source, Tree, paths};

/// The paths that the plans of one folder make, and the ends of those paths.
struct PlannedNearby(FxHashSet<String>);

pub(super) fn look_up<'d>(files: &Files<'d>, source: &Source, root: &Path, tree: &Tree) -> References<'d> {
    let mut references = references::look_up(&files.mentions, &Lookup::new(tree, source.path(), root));
    if references.broken.is_empty() {
        return references;
    }
    let folder = source.path().parent().unwrap_or(root);
    let nearby = tree.remembered(folder, || planned_nearby(folder, root, tree));
    let schedule = Schedule::of(folder, tree);
    let others = schedule.plans.iter().filter(|plan| plan.source.path() != source.path());
    let listed: FxHashSet<&str> =
        others.flat_map(|plan| &plan.files).flat_map(|(path, _)| paths::tails(path)).collect();
    // The files of a submodule that is not checked out cannot be looked up.
    let mut submodules = tree.submodules(root);
    submodules.retain(|folder| !tree.exists(&root.join(folder).join(".git")));
    let before = references.broken.len();
    references.broken.retain(|broken| {
        !nearby.0.contains(&broken.path)
            && !listed.contains(&*broken.path)
            && !submodules.iter().any(|submodule| paths::is_within(&broken.path, submodule))
    });
    references.checked -= before - references.broken.len();
    references
}

fn planned_nearby(folder: &Path, root: &Path, tree: &Tree) -> PlannedNearby {
    let mut planned = FxHashSet::default();
    for entry in
        tree.list(folder).unwrap_or_default().iter().filter(|it| paths::is_markdown(&it.path) && !it.is_symlink)
    {
        let Ok(source) = tree.read(&entry.path) else { continue };
        let plan = read::plan(&source, Format::by_sign(&source).unwrap_or(Format::FreeForm));
        let files = read::files(&plan, &Page::new(source.document()), root);
        for mention in files.mentions.iter().filter(|mention| mention.claim == Claim::Planned) {
            planned.extend(paths::tails(&mention.path).map(str::to_owned));
        }
    }
    PlannedNearby(planned)
}
