//! Tells a plan that is still to be carried out from one that is history.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::stepwise::gsd_name_prefix;
use crate::audit::{Options, markers};
use crate::cite::Lookup;
use crate::git::{Git, GitError};
use crate::history::changes;
use crate::markdown::{Document, Shape, Value, label, line};
use crate::text::{after_word, has_word, is_one_of, skip_marks, words};
use crate::tree::{Source, Tree, checkout, paths};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    /// With the sign of it, worded to follow "because".
    Finished(&'static str),
    Live,
    Unknown,
}

const FINISHED_FOLDERS: &[&str] = &["completed", "archive", "archived", "done", "milestones"];
#[rustfmt::skip]
const FINISHED_STATUSES: &[&str] = &[
    "completed", "complete", "done", "shipped", "superseded", "implemented", "finished", "merged", "archived",
    "abandoned", "cancelled", "canceled", "obsolete",
];
/// A `**Status:**` line further down is that of a step.
const STATUS_LINES: usize = 12;

/// What shows that a plan of any format is finished, if anything does. Many finished plans show nothing.
pub(super) fn sign_of_finish(source: &Source, root: &Path, tree: &Tree) -> Option<&'static str> {
    let (path, document) = (source.path(), source.document());
    let folders = path.parent().and_then(|folder| folder.strip_prefix(root).ok()).unwrap_or(Path::new(""));
    let todos = todo_statuses(document);
    if has_summary(path, tree) {
        Some("it has a summary")
    } else if folders.iter().any(|name| is_one_of(&name.to_string_lossy(), FINISHED_FOLDERS)) {
        Some("it is in a folder of finished plans")
    } else if has_finished_status(document) {
        Some("its status says so")
    } else if !todos.is_empty() {
        todos.iter().all(|status| is_one_of(status, FINISHED_STATUSES)).then_some("all its todos are closed")
    } else {
        let mut boxes = document.lines().filter_map(|text| line::item(text)?.mark).peekable();
        (boxes.peek().is_some() && boxes.all(|mark| matches!(mark, 'x' | 'X'))).then_some("all its boxes are ticked")
    }
}

/// The first sign that applies decides. `created` gives the files that the plan says that it creates.
pub(super) fn of_step_plan(
    source: &Source,
    created: impl FnOnce() -> Vec<String>,
    root: &Path,
    tree: &Tree,
    options: &Options,
) -> State {
    if let Some(sign) = sign_of_finish(source, root, tree) {
        return State::Finished(sign);
    }
    if is_being_written(source.path(), tree, options) {
        return State::Live;
    }
    let (created, lookup) = (created(), Lookup::new(tree, source.path(), root));
    let existing = created.iter().filter(|path| lookup.exact(path).or_else(|| lookup.by_tail(path)).is_some()).count();
    if !created.is_empty() && existing * 2 >= created.len() {
        return State::Finished("the files that it creates are there");
    }
    let is_gone = |path: &&String| lookup.exact(path).is_none() && was_deleted(path, root, tree);
    if !created.is_empty() && (existing + created.iter().filter(is_gone).count()) * 2 >= created.len() {
        return State::Finished("the files that it creates were committed once");
    }
    let is_live = match gsd_phase_is_open(source.path(), tree) {
        Some(is_open) => is_open,
        None => !created.is_empty() || !todo_statuses(source.document()).is_empty(),
    };
    if is_live { State::Live } else { State::Unknown }
}

/// GSD writes `03-02-SUMMARY.md` when it has carried out `03-02-PLAN.md`.
pub(super) fn has_summary(plan: &Path, tree: &Tree) -> bool {
    gsd_name_prefix(&paths::name(plan))
        .is_some_and(|prefix| tree.exists(&plan.with_file_name(format!("{prefix}SUMMARY.md"))))
}

fn has_finished_status(document: Document<'_>) -> bool {
    let field = document.frontmatter.and_then(|fields| fields.get("status")?.text());
    let opening = document.lines().filter(|text| !text.trim().is_empty()).take(STATUS_LINES);
    let mut above_sections = opening.take_while(|text| line::heading(text).is_none_or(|(level, _)| level == 1));
    let status =
        field.or_else(|| above_sections.find_map(|text| label::opening_line(text.trim_start_matches('>'), "status")));
    status.and_then(|status| words(status).next()).is_some_and(|word| is_one_of(word, FINISHED_STATUSES))
}

/// The status of each of Cursor's todos. One with no status is open.
fn todo_statuses(document: Document<'_>) -> Vec<&str> {
    fn status(todo: &Value) -> Option<&str> {
        let Shape::Map(fields) = &todo.shape else { return None };
        fields.iter().find(|(key, _)| key.text() == Some("status"))?.1.text()
    }
    let todos = document.frontmatter.and_then(|fields| fields.get("todos")).map_or(&[][..], Value::items);
    todos.iter().map(|todo| status(todo).unwrap_or("pending")).collect()
}

/// The files of one checkout that are new or changed.
struct ChangedFiles(FxHashSet<PathBuf>);

fn is_being_written(plan: &Path, tree: &Tree, options: &Options) -> bool {
    if tree.buffers().any(|buffer| buffer.path() == plan) {
        return true;
    }
    // A past revision has no work tree. The base of `--since` is an exception, as it must be audited like the present.
    let since = options.plan.since.as_deref();
    let Some(root) = checkout::repository(plan).filter(|_| tree.head(plan) == "HEAD" || since.is_some()) else {
        return false;
    };
    let changed = tree.remembered(root, || {
        let git = Git::new(root);
        let committed = since.map(|revision| changes::committed_since(&git, revision));
        let changed = [changes::uncommitted(&git)].into_iter().chain(committed).flat_map(paths_or_none);
        ChangedFiles(changed.map(|path| root.join(path)).collect())
    });
    changed.0.contains(plan)
}

/// The paths that a checkout once had, and their ends.
struct DeletedFiles(FxHashSet<String>);

/// A plan that was carried out long ago may have outlived the files that it created.
fn was_deleted(path: &str, root: &Path, tree: &Tree) -> bool {
    let deleted = tree.remembered(root, || {
        let deleted = checkout::repository(root).map(|_| changes::ever_deleted(&Git::new(root), tree.head(root)));
        let deleted = deleted.map(paths_or_none).unwrap_or_default();
        DeletedFiles(
            deleted
                .iter()
                .flat_map(|path| paths::tails(path))
                .filter(|tail| tail.contains('/'))
                .map(str::to_owned)
                .collect(),
        )
    });
    deleted.0.contains(path)
}

/// Without git's answer, the later signs still decide.
fn paths_or_none(answer: Result<Vec<String>, GitError>) -> Vec<String> {
    answer.inspect_err(|error| log::debug!("git could not tell which plans are live: {}", error.0)).unwrap_or_default()
}

/// For each phase that a roadmap names, whether it is ticked.
struct TickedPhases(FxHashMap<String, bool>);

/// `None` for a plan that is in no GSD phase. A phase that the roadmap has dropped belongs to an earlier milestone.
fn gsd_phase_is_open(plan: &Path, tree: &Tree) -> Option<bool> {
    markers::enclosing_planning(plan)?;
    let folder = plan.parent()?;
    let project = folder.parent().filter(|phases| phases.ends_with("phases"))?.parent()?;
    let phases = tree.remembered(project, || ticked_phases(&project.join("ROADMAP.md"), tree));
    let is_ticked = phase_number(&paths::name(folder)).map(|number| phases.0.get(&number).copied());
    Some(phases.0.is_empty() || is_ticked.is_none_or(|is_ticked| is_ticked == Some(false)))
}

fn ticked_phases(roadmap: &Path, tree: &Tree) -> TickedPhases {
    let mut phases = FxHashMap::default();
    let Ok(source) = tree.read(roadmap) else { return TickedPhases(phases) };
    for text in source.document().lines() {
        let entry = match (line::item(text), line::heading(text)) {
            (Some(item), _) => Some((item.text, item.ticked() == Some(true))),
            (_, Some((_, title))) => Some((title, title.contains('✅') || has_word(title, &["completed", "shipped"]))),
            _ => None,
        };
        let Some((title, is_ticked)) = entry else { continue };
        if let Some(number) = after_word(skip_marks(title), "phase").and_then(phase_number) {
            *phases.entry(number).or_default() |= is_ticked;
        }
    }
    TickedPhases(phases)
}

/// The number that a text starts with, so that `05.1` and `5.1` are the same.
fn phase_number(text: &str) -> Option<String> {
    let number = text.split(|c: char| !c.is_ascii_digit() && c != '.').next()?.trim_end_matches('.');
    let parts: Vec<_> = number.split('.').map(|part| part.trim_start_matches('0')).collect();
    (!number.is_empty()).then(|| parts.join("."))
}
