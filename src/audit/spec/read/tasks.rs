//! The checkboxes of a `tasks.md`, which both dialects write alike, with the parts and the links of each.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::references::Reference;
use super::{Id, is_parked, lines};
use crate::Location;
use crate::audit::spec::model::{Link, State, Task};
use crate::markdown::label;
use crate::markdown::line::{self, ListItem};
use crate::text::{after_word, before, head, skip_marks};
use crate::tree::Source;

/// Each of a heading's references is copied to every task below it.
const HEADING_REFERENCES_AT_MOST: usize = 10;

pub(super) fn read<'t>(
    source: &'t Arc<Source>,
    references: impl Fn(&'t str) -> Vec<Reference<'t>>,
) -> (Vec<Task>, Vec<Link>) {
    let mut tasks: Vec<Task> = Vec::new();
    let mut links = Vec::new();
    let mut in_recap = Vec::new();
    // The checkboxes that the line may be under, with their indents, and the same for headings and their levels.
    let mut open_tasks: Vec<(usize, usize)> = Vec::new();
    let mut open_headings: Vec<(usize, Vec<Link>)> = Vec::new();
    let link = |reference: Reference<'_>, task: Option<usize>| Link {
        task,
        is_formal: reference.is_formal && task.is_some(),
        ends: reference.ends.map(|(id, name)| (id, Location::of(source, name))),
    };
    for (text, is_recap) in lines(source).filter(|(text, _)| !text.trim().is_empty()) {
        if let Some((level, title)) = line::heading(text) {
            open_tasks.clear();
            open_headings.retain(|(outer, _)| *outer < level);
            let cited = references(title).into_iter().take(HEADING_REFERENCES_AT_MOST);
            open_headings.push((level, cited.map(|reference| link(reference, None)).collect()));
            continue;
        }
        // A line such as `Story: US2` below a heading says the same as the heading would.
        if open_tasks.is_empty()
            && label::opening_line(text.trim_start_matches(['>', ' ']), "story").is_some()
            && let Some((_, cited)) = open_headings.last_mut()
        {
            cited.extend(references(text).into_iter().map(|reference| link(reference, None)));
            cited.truncate(HEADING_REFERENCES_AT_MOST);
        }
        let item = line::item(text);
        let indent = item.as_ref().map_or(before(text, text.trim_start()).len(), |item| item.indent);
        // A reference that has lost its indent still belongs to the task above it.
        let is_reference = item.as_ref().map_or(text, |item| item.text).starts_with('_');
        if !is_reference || item.as_ref().is_some_and(|item| item.mark.is_some()) {
            while open_tasks.pop_if(|(outer, _)| *outer >= indent).is_some() {}
        }
        let parent = open_tasks.last().map(|(_, index)| *index);
        if let Some(task) = item.and_then(|item| task(source, text, &item, parent)) {
            let inherited = open_headings.iter().flat_map(|(_, links)| links).filter(|_| task.id.is_some());
            links.extend(inherited.map(|link| Link { task: Some(tasks.len()), ..link.clone() }));
            open_tasks.push((indent, tasks.len()));
            tasks.push(task);
            in_recap.push(is_recap);
        } else if let Some(parent) = parent {
            let first_word = skip_marks(text).split(' ').next().unwrap_or_default();
            tasks[parent].is_parked |= is_parked(first_word) || text.contains("Status") && is_parked(text);
        }
        let owner = open_tasks.iter().rev().map(|(_, index)| *index).find(|index| tasks[*index].id.is_some());
        if owner.is_some() || !open_tasks.is_empty() || skip_marks(text).len() < text.len() && text.contains('_') {
            links.extend(references(text).into_iter().map(|reference| link(reference, owner)));
        }
    }
    drop_false_ids(&mut tasks, &in_recap);
    attach_numbered_parts(&mut tasks);
    (tasks, links)
}

fn task(source: &Arc<Source>, text: &str, item: &ListItem<'_>, parent: Option<usize>) -> Option<Task> {
    let state = match item.mark? {
        ' ' => State::Open,
        'x' | 'X' | '✓' | '✔' | '✅' => State::Done,
        '-' | '~' | '/' | '>' | '!' => State::Running,
        _ => return None,
    };
    let mark = source.span_of(text).start + text.find('[')? + 1;
    let start = skip_marks(item.text);
    let start = after_word(start, "task").filter(|rest| !rest.starts_with('-')).unwrap_or(start);
    let numbered = task_id(start).filter(|(id, _)| parent.is_none() || !id.family.is_empty() || id.steps.len() > 1);
    let rest = numbered.as_ref().map_or(start, |(_, rest)| rest);
    let is_star = |text: &str| text.starts_with("\\*") || text.starts_with('*') && !text.starts_with("**");
    let title = head(item.text, 2000);
    Some(Task {
        name: before(start, rest).into(),
        place: Location::of(source, text.trim()),
        mark: mark..mark + item.mark?.len_utf8(),
        state,
        is_optional: is_star(item.text)
            || is_star(rest.trim_start_matches(['.', ' ']))
            || title.ends_with(" *")
            || ["可选", "任意", "オプション", "opcional"].iter().any(|word| title.contains(word)),
        is_parked: is_parked(title),
        id: numbered.map(|(id, _)| id),
        parent,
    })
}

/// `3.`, `3.1`, `T015a` or `T1.2`, and what follows it. "3 users can log in" has no id.
fn task_id(text: &str) -> Option<(Id, &str)> {
    let (mut id, rest) = Id::parse(text, &['.', '-'])?;
    let is_number = id.family.is_empty() && (id.steps.len() > 1 || rest.starts_with(['.', ')', ':', '、', '*']));
    if !is_number && !["T", "TASK"].contains(&id.family.split('-').next()?) {
        return None;
    }
    // "T012-fix" and "T012.a" are not T012.
    let is_joined = rest.starts_with(['-', '_']) || !is_number && rest.starts_with('.');
    let after = rest.trim_start_matches(|c: char| is_joined && (c.is_ascii_alphanumeric() || "-_.".contains(c)));
    if before(rest, after).contains(char::is_alphanumeric) {
        id.steps.last_mut()?.1.push_str(before(rest, after));
        return Some((id, after));
    }
    Some((id, rest))
}

/// A recap only repeats tasks, and among tasks such as `T001` a plain number belongs to a checklist.
fn drop_false_ids(tasks: &mut [Task], in_recap: &[bool]) {
    let lettered = tasks.iter().filter_map(|task| task.id.as_ref()).filter(|id| !id.family.is_empty()).count();
    let originals = tasks.iter().zip(in_recap).filter(|(_, is_recap)| !**is_recap);
    let mut seen: FxHashSet<_> = originals.filter_map(|(task, _)| task.id.clone()).collect();
    for (task, is_recap) in tasks.iter_mut().zip(in_recap) {
        task.id.take_if(|id| lettered > 1 && id.family.is_empty() || *is_recap && !seen.insert(id.clone()));
    }
}

/// `2.1` is a part of the last `2` above it, at any indent.
fn attach_numbered_parts(tasks: &mut [Task]) {
    let mut latest = FxHashMap::default();
    for (index, task) in tasks.iter_mut().enumerate() {
        let Some(id) = &task.id else { continue };
        task.parent = latest.get(&id.shortened(id.steps.len() - 1)).copied().or(task.parent);
        latest.insert(id.clone(), index);
    }
}
