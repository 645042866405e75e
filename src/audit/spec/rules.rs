//! The seven rules, as functions from the model to findings.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::catalogue as rule;
use super::find::{self, Folder};
use super::id::Id;
use super::model::{Dialect, Feature, Link, Requirement, State, Task};
use crate::audit::Context;
use crate::text::{first_line, head};
use crate::tree::paths;
use crate::{Finding, Fix, Location, words};

/// `features` holds the names of all the features in the target.
pub(super) fn check(feature: &Feature, dialect: Dialect, features: &BTreeSet<String>) -> Vec<Finding> {
    let mut findings = duplicate_ids(feature);
    findings.extend(missing_doc(feature, dialect.requirements_file()));
    findings.extend(unknown_references(feature, features));
    findings.extend(uncovered_requirements(feature));
    findings.extend(contradicting_ticks(feature));
    findings
}

fn missing_doc(feature: &Feature, name: &str) -> Option<Finding> {
    let tasks = feature.tasks_file.as_ref().filter(|_| !feature.has_requirements_file)?;
    let first_task = feature.numbered_tasks().next().map_or_else(|| Location::whole(tasks), |task| task.place.clone());
    let message = format!("{} has tasks, but no {name}", feature.name);
    let help = format!("Write or restore {name}, so that the tasks can be traced to it.");
    let finding = Finding::new(&rule::MISSING_DOC, first_task, name, message, help);
    Some(finding.with_related(Location::whole(feature.path.join(name)), "this file is missing"))
}

pub(super) fn duplicate_numbers(folders: &[Folder], scope: Option<&Path>, context: &Context<'_>) -> Vec<Finding> {
    let mut by_number = BTreeMap::<_, Vec<_>>::new();
    for folder in folders {
        if let Some(number) = folder.number() {
            by_number.entry((folder.path.parent(), number.trim_start_matches('0'))).or_default().push(folder);
        }
    }
    // A place in a file can be shown in an editor, and suppressed by a comment.
    let title = |folder: &Folder| match context.read(&folder.first_document()) {
        Ok(source) => Location::of(&source, first_line(source.text())),
        Err(_) => Location::whole(folder.first_document()),
    };
    let is_in_scope = |folder: &&Folder| scope.is_none_or(|scope| folder.path.starts_with(scope));
    let mut findings = Vec::new();
    for sharing in by_number.values().filter(|sharing| sharing.len() > 1 && sharing.iter().any(is_in_scope)) {
        let number = sharing[0].number().unwrap_or_default();
        let names = words::list(sharing.iter().map(|folder| &folder.name), 4);
        let message = format!("{names} share the number {number}");
        let help = "Give each feature its own number, because spec-kit finds a branch's folder by that number.";
        let mut finding = Finding::new(&rule::DUPLICATE_NUMBER, title(sharing[0]), number, message, help);
        for other in &sharing[1..] {
            finding = finding.with_related(title(other), format!("this feature is also {number}"));
        }
        findings.push(finding);
    }
    findings
}

fn duplicate_ids(feature: &Feature) -> Vec<Finding> {
    let mut places = BTreeMap::<_, Vec<_>>::new();
    for requirement in feature.requirements.iter().filter(|requirement| !requirement.may_repeat) {
        let key = (noun(&requirement.id), &requirement.id);
        places.entry(key).or_default().push((&requirement.name, &requirement.place));
    }
    for task in &feature.tasks {
        let Some(id) = &task.id else { continue };
        places.entry(("task", id)).or_default().push((&task.name, &task.place));
    }
    let mut findings = Vec::new();
    for ((noun, _), places) in places {
        let [(_, first), (name, second), later @ ..] = &places[..] else { continue };
        let times = if later.is_empty() { "twice".into() } else { format!("{} times", places.len()) };
        let message = format!("{noun} {name} is defined {times}");
        let help = "Give each an id of its own, and update whatever cites the one that you renumber.";
        let mut finding = Finding::new(&rule::DUPLICATE_ID, (*second).clone(), *name, message, help)
            .with_related((*first).clone(), "it is first defined here");
        for (_, place) in later {
            finding = finding.with_related((*place).clone(), "and again here");
        }
        findings.push(finding);
    }
    findings
}

fn unknown_references(feature: &Feature, features: &BTreeSet<String>) -> Vec<Finding> {
    let defined: BTreeMap<_, _> = feature.requirements.iter().map(|it| (it.id.clone(), it)).collect();
    let mut unknown = BTreeMap::<_, (_, Vec<_>)>::new();
    for link in feature.links.iter().filter(|link| link.is_formal) {
        let ends = if link.ends[0].0 == link.ends[1].0 { &link.ends[..1] } else { &link.ends };
        for (id, place) in ends {
            if let Some(nearest) = nearest_to_unknown(id, &defined)
                && !names_another_feature(place, feature, features)
            {
                let task = link.task.map_or("", |task| &feature.tasks[task].name);
                unknown.entry(id).or_insert((nearest, Vec::new())).1.push((task, place));
            }
        }
    }
    let mut findings = Vec::new();
    for (nearest, citations) in unknown.into_values() {
        let (task, place) = citations[0];
        let name = place.text().map_or("", |(source, span)| &source.text()[span]);
        let file = paths::name(nearest.place.path());
        let message = format!("task {task} cites {name}, which {file} does not define");
        let help = format!("Cite an id that exists, or add this one to {file}.");
        let mut finding = Finding::new(&rule::UNKNOWN_REFERENCE, place.clone(), name, message, help)
            .with_related(nearest.place.clone(), format!("the nearest id is {}", nearest.name));
        for (task, place) in &citations[1..] {
            finding = finding.with_related((*place).clone(), format!("task {task} cites it too"));
        }
        findings.push(finding);
    }
    findings
}

/// If the id is surely not defined, the nearest one of its kind that is.
fn nearest_to_unknown<'f>(id: &Id, defined: &BTreeMap<Id, &'f Requirement>) -> Option<&'f Requirement> {
    let under = |id: &Id| defined.range(id.without_letters()..=id.end()).map(|(_, requirement)| *requirement);
    // Tasks that belong to no story are tagged US0.
    if under(id).next().is_some() || id.steps[0].0 == 0 {
        return None;
    }
    for depth in (1..id.steps.len()).rev() {
        if let Some(last) = under(&id.shortened(depth)).next_back() {
            // With no part of its own, the requirement's criteria could not be read.
            let is_last_step = under(&id.shortened(depth + 1)).next().is_none();
            return (last.id.steps.len() > depth && is_last_step).then_some(last);
        }
    }
    let family = |step| Id { family: id.family.clone(), steps: vec![(step, String::new())] };
    let earlier = defined.range(family(0)..id.clone()).next_back();
    let (nearest, requirement) = earlier.or_else(|| defined.range(id.clone()..=family(u32::MAX)).next())?;
    // Beside FR-011-001, both FR-001 and FR-010-001 are ids of another feature.
    let owner = defined.get(&nearest.shortened(1));
    owner.copied().or(id.family.is_empty().then_some(requirement))
}

/// Whether the line has another feature's name or number, or a path into the folder of features.
fn names_another_feature(place: &Location, feature: &Feature, features: &BTreeSet<String>) -> bool {
    let line = head(place.line_text().unwrap_or_default(), 2000);
    let is_other = |word: &str| {
        let is_number = find::number(word).is_some_and(|number| number.starts_with('0'));
        let is_name = word.contains(['-', '_']) && features.contains(word);
        (is_number || is_name) && !feature.name.starts_with(word)
    };
    let mut words = line.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    words.any(|word| is_other(word.trim_start_matches("spec-").trim_start_matches("feature-")))
}

fn uncovered_requirements(feature: &Feature) -> Vec<Finding> {
    let headed = feature.requirements.iter().rev().filter(|requirement| requirement.heading.is_some());
    let expected: BTreeMap<_, _> = headed.map(|requirement| (&requirement.id, requirement)).collect();
    let formal = Coverage::of(feature.links.iter().filter(|link| link.is_formal));
    let cited = expected.keys().filter(|id| formal.covers(id)).count();
    let Some(first_task) = feature.numbered_tasks().next().filter(|_| cited * 2 >= expected.len()) else {
        return Vec::new();
    };
    let mentioned = Coverage::of(feature.links.iter());
    let uncovered = expected.values().filter(|requirement| !mentioned.covers(&requirement.id));
    let finding = |requirement: &&Requirement| {
        let (noun, name) = (noun(&requirement.id), &requirement.name);
        let message = format!("no task cites {noun} {name}");
        let help = format!("Add a task for this {noun}, cite it in the task that does the work, or remove it.");
        let tasks = Location::whole(first_task.place.path());
        Finding::new(&rule::UNCOVERED_REQUIREMENT, requirement.place.clone(), name, message, help)
            .with_related(tasks, format!("the tasks cite {cited} of the {} in this feature", expected.len()))
    };
    uncovered.map(finding).collect()
}

/// The ranges that links span, in order. Each ends where the furthest of those up to it ends, so one search is enough.
struct Coverage<'f>(Vec<(&'f Id, Id)>);

impl<'f> Coverage<'f> {
    fn of(links: impl Iterator<Item = &'f Link>) -> Self {
        let mut ranges: Vec<_> = links.map(|link| (&link.ends[0].0, link.ends[1].0.end())).collect();
        ranges.sort();
        for index in 1..ranges.len() {
            if ranges[index].1 < ranges[index - 1].1 {
                ranges[index].1 = ranges[index - 1].1.clone();
            }
        }
        Self(ranges)
    }

    fn covers(&self, id: &Id) -> bool {
        let end = id.end();
        self.0[..self.0.partition_point(|(start, _)| **start <= end)].last().is_some_and(|(_, last)| last >= id)
    }
}

fn contradicting_ticks(feature: &Feature) -> Vec<Finding> {
    let mut parts = BTreeMap::<_, Vec<_>>::new();
    for task in &feature.tasks {
        if let Some(parent) = task.parent {
            parts.entry(parent).or_default().push(task);
        }
    }
    let finding = |(parent, parts): (usize, Vec<&Task>)| {
        let task = &feature.tasks[parent];
        match task.state {
            _ if task.id.is_none() || task.is_parked => None,
            State::Done => open_subtask(task, &parts),
            State::Open => unticked_parent(task, &parts),
            State::Running => None,
        }
    };
    parts.into_iter().filter_map(finding).collect()
}

fn open_subtask(task: &Task, parts: &[&Task]) -> Option<Finding> {
    let is_owed = |part: &&&Task| part.state == State::Open && !part.is_optional && !part.is_parked;
    let open: Vec<_> = parts.iter().filter(is_owed).collect();
    let verb = if open.len() == 1 { "is" } else { "are" };
    let message = format!("task {} is ticked, but {} of its parts {verb} open", task.name, open.len());
    let help = "Finish and tick the open parts, mark them as optional or deferred, or untick the task.";
    let mut finding = Finding::new(&rule::OPEN_SUBTASK, task.place.clone(), &task.name, message, help);
    for part in &open {
        finding = finding.with_related(part.place.clone(), "this part is open");
    }
    (!open.is_empty()).then_some(finding)
}

fn unticked_parent(task: &Task, parts: &[&Task]) -> Option<Finding> {
    let last = parts.last().filter(|_| parts.iter().all(|part| part.state == State::Done))?;
    let (source, _) = task.place.text()?;
    let tick = if &source.text()[last.mark.clone()] == "X" { "X" } else { "x" };
    let message = match parts.len() {
        1 => format!("task {} is open, but its only part is done", task.name),
        count => format!("task {} is open, but all {count} of its parts are done", task.name),
    };
    let help = "Tick the task, or add a part for the work that is left.";
    let finding = Finding::new(&rule::UNTICKED_PARENT, task.place.clone(), &task.name, message, help)
        .with_related(last.place.clone(), "its last part is done");
    Some(finding.with_fix(Fix::edit(format!("Tick task {}", task.name), source, [(task.mark.clone(), tick.into())])))
}

fn noun(id: &Id) -> &'static str {
    if id.family == "US" { "story" } else { "requirement" }
}
