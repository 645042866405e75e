//! Tells plans from other Markdown files, and live plans from finished ones.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::dialect::{self, Likeness};
use super::read;
use super::settings::Declaration;
use super::state::{self, State};
use super::stepwise::{self, Format};
use crate::Error;
use crate::audit::{Audit, Found, Search, Walked, markers};
use crate::git::Git;
use crate::text::has_word;
use crate::tree::{ReadError, Source, Tree, checkout, paths};

/// Plans in these folders are samples, and nobody is to carry them out.
const SAMPLE_FOLDERS: &[&str] = &["fixtures", "testdata", "templates"];

enum Sorted {
    Plan,
    /// A live step plan that the user did not ask for.
    Incidental,
    Finished,
    /// A step plan that shows no sign of being live or finished.
    Dormant,
    Excluded,
    Unreadable(ReadError),
    Other,
}

pub(super) fn named(file: Option<&Path>, search: &mut Search<'_>) -> Result<(), Error> {
    file.map_or(Ok(()), |file| search.add_named(Found::new(Audit::Plan, search.tree.locate(file))))
}

/// The plans in a Spine vault are notes of that vault, and are audited as such.
pub(super) fn in_folder(walked: &Walked, search: &mut Search<'_>) -> Result<(), Error> {
    let unwalked = [gsd_plans(walked, search.tree), declared_but_ignored(walked, search)?].concat();
    let files = walked.markdown.iter().chain(&unwalked);
    let files: Vec<_> = files.filter(|file| walked.vault_is_spine(file) != Some(true)).collect();
    let sorted: Vec<_> = files.par_iter().map(|file| sort(file, false, search)).collect();
    for (file, sorted) in files.into_iter().zip(sorted) {
        record(file, sorted?, search);
    }
    Ok(())
}

pub(super) fn for_file(file: &Path, is_named: bool, search: &mut Search<'_>) -> Result<(), Error> {
    let tree = search.tree;
    let is_spine_note = || markers::enclosing_vault(file, tree).is_some_and(|vault| markers::is_spine(vault, tree));
    let may_be_plan = match markers::enclosing_planning(file) {
        Some(_) => stepwise::gsd_name_prefix(&paths::name(file)).is_some(),
        None => paths::is_markdown(file),
    };
    if may_be_plan && !is_spine_note() {
        record(file, sort(file, is_named, search)?, search);
    }
    Ok(())
}

/// The walk does not enter `.planning/`, and many projects keep it out of git, so its folders are listed by name.
fn gsd_plans(walked: &Walked, tree: &Tree) -> Vec<PathBuf> {
    let entries = |folder: &Path| tree.list(folder).unwrap_or_default().into_iter().filter(|entry| !entry.is_symlink);
    let subfolders = |folder: PathBuf| entries(&folder).filter(|entry| entry.is_dir).map(|entry| entry.path);
    let below = walked.folders.iter().map(|folder| folder.join(markers::PLANNING));
    let around = markers::enclosing_planning(&walked.start).map(Path::to_owned);
    let project = checkout::repository(&walked.start).or(around.as_deref()).unwrap_or(&walked.start);
    let mut plans = Vec::new();
    for planning in below.chain(around.clone()).filter(|planning| tree.is_dir(planning)) {
        let workstreams = subfolders(planning.join("workstreams"));
        let groups = workstreams.chain([planning]).flat_map(|owner| [owner.join("phases"), owner.join("quick")]);
        for folder in groups.filter(|group| tree.real(group).starts_with(tree.real(project))).flat_map(subfolders) {
            let own =
                entries(&folder).filter(|entry| !entry.is_dir && stepwise::gsd_name_prefix(&entry.name).is_some());
            plans.extend(own.map(|entry| entry.path).filter(|plan| plan.starts_with(&walked.start)));
        }
    }
    plans
}

/// The files that a config calls plans and git tracks, although `.gitignore` keeps the walk away from them.
fn declared_but_ignored(walked: &Walked, search: &Search<'_>) -> Result<Vec<PathBuf>, Error> {
    let mut declares_plans = false;
    for folder in &walked.folders {
        let settings = search.configs.settings(folder)?;
        declares_plans |= !settings.plan.include.is_empty() || !settings.plan.files.is_empty();
    }
    if !declares_plans || checkout::repository(&walked.start).is_none() {
        return Ok(Vec::new());
    }
    let mut command =
        Git::new(&walked.start).command(&["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"]);
    let listed =
        Git::output(&mut command).inspect_err(|error| log::debug!("could not list ignored files: {}", error.0));
    let mut files = Vec::new();
    for file in listed.unwrap_or_default().split_terminator('\0').map(|path| walked.start.join(path)) {
        let is_ordinary = paths::is_markdown(&file)
            && markers::enclosing_planning(&file).is_none()
            && search.tree.real(&file) == file;
        if is_ordinary && Declaration::of(&file, &*search.configs.settings(file.parent().unwrap_or(&file))?).is_plan {
            files.push(file);
        }
    }
    Ok(files)
}

/// A file that the user named needs fewer signs of a plan, and is audited even when it is finished.
fn sort(file: &Path, is_named: bool, search: &Search<'_>) -> Result<Sorted, Error> {
    let is_excluded = search.configs.excludes(file, false)?;
    let settings = search.configs.settings(file.parent().unwrap_or(file))?;
    let is_in_planning = markers::enclosing_planning(file).is_some();
    let is_declared = !is_in_planning && Declaration::of(file, &settings).is_plan;
    let is_plan = |source: &Source| match (is_named, is_in_planning) {
        (true, false) if search.options.strict => is_declared || dialect::likeness(source) >= Likeness::Possible,
        (true, false) => is_declared || dialect::is_any_plan(source),
        (true, true) => !search.options.strict && dialect::is_any_plan(source),
        (false, _) => is_declared || !is_in_planning && dialect::likeness(source) == Likeness::Certain,
    };
    Ok(match search.tree.read_with_conflicts(file) {
        Ok(source) => {
            let sorted = match is_plan(&source) {
                true if !is_named && read::is_finished(&source.document()) => Sorted::Finished,
                true => Sorted::Plan,
                false if is_named => Sorted::Other,
                false => sort_step_plan(&source, search),
            };
            match sorted {
                Sorted::Other => Sorted::Other,
                _ if is_excluded => Sorted::Excluded,
                Sorted::Plan | Sorted::Incidental => {
                    search.tree.keep(source);
                    sorted
                }
                _ => sorted,
            }
        }
        Err(ReadError::Missing) => Sorted::Other,
        Err(_) if is_excluded => Sorted::Excluded,
        Err(_) if is_in_planning && !is_named && state::has_summary(file, search.tree) => Sorted::Finished,
        Err(_) if is_in_planning && !is_named => Sorted::Incidental,
        Err(_) if is_declared || is_named => Sorted::Plan,
        // A plan in the wrong encoding is still a target, and its audit names the cause.
        Err(cause) => match search.tree.read_bytes(file) {
            Ok(bytes) => {
                let legible = Source::new(file.to_owned(), String::from_utf8_lossy(&bytes).replace('\0', ""));
                if is_plan(&legible) { Sorted::Plan } else { sort_step_plan(&legible, search) }
            }
            Err(_) => Sorted::Unreadable(cause),
        },
    })
}

/// Of the step plans that the user did not name, only those that are known to be live are audited.
fn sort_step_plan(source: &Source, search: &Search<'_>) -> Sorted {
    let (file, tree) = (source.path(), search.tree);
    let is_in_planning = markers::enclosing_planning(file).is_some();
    let format = match Format::by_sign(source) {
        // GSD's own templates and examples have the same tags, but lie elsewhere.
        Some(format) if is_in_planning == (format == Format::Gsd) => Some(format),
        None if is_in_planning || stepwise::is_in_plans_folder(file) => Format::by_parts(source, false),
        _ => None,
    };
    let Some(format) = format.filter(|_| !dialect::has_template(source)) else { return Sorted::Other };
    let root =
        checkout::repository(file).unwrap_or(if is_in_planning { markers::folder_around(file) } else { &tree.cwd });
    let mut names = file.strip_prefix(root).unwrap_or(Path::new("")).iter().filter_map(|name| name.to_str());
    let is_template = file.file_stem().and_then(|stem| stem.to_str()).is_some_and(|stem| {
        has_word(stem, &["template"]) && !stem.contains(|c: char| c.is_ascii_digit()) && format == Format::FreeForm
    });
    if is_template || names.any(|name| SAMPLE_FOLDERS.contains(&name)) {
        return Sorted::Other;
    }
    match state::of_step_plan(source, || stepwise::created_files(source, format, root), root, tree, search.options) {
        State::Live => Sorted::Incidental,
        State::Finished(sign) => {
            log::debug!("{} is finished, because {sign}", tree.display(file));
            Sorted::Finished
        }
        State::Unknown => Sorted::Dormant,
    }
}

fn record(file: &Path, sorted: Sorted, search: &mut Search<'_>) {
    match sorted {
        Sorted::Plan => search.add(Found::new(Audit::Plan, file)),
        Sorted::Incidental => search.add(Found { is_incidental: true, ..Found::new(Audit::Plan, file) }),
        Sorted::Finished => search.pass_over(file, "completed or superseded plan", "passed over"),
        Sorted::Dormant => {
            search.pass_over(file, "plan", "passed over with no sign of being live; name one to audit it")
        }
        Sorted::Excluded => search.exclude(file),
        Sorted::Unreadable(cause) => search.could_not_look_into(file, cause),
        Sorted::Other => log::debug!("{} is not a plan: it lacks the signs of one", search.tree.display(file)),
    }
}
