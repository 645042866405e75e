//! Rules about the folders in `phases/` and the plans in them.

use std::collections::{BTreeMap, BTreeSet};

use super::is_accounted_for;
use crate::audit::roadmap::catalogue as rule;
use crate::audit::roadmap::id::PhaseId;
use crate::audit::roadmap::model::{Directory, PlanFile, Project};
use crate::audit::roadmap::phases::{Key, Numbers, Roadmap};
use crate::finding::{Finding, Location, Rule};
use crate::words;

pub(super) fn names(project: &Project) -> Vec<Finding> {
    let illegal = |directory: &Directory| {
        let message = format!("the name `{}` is not {}", directory.name, project.dialect.directory_form);
        about(
            directory,
            &rule::DIR_NAME,
            message,
            "Rename it, or move it out of phases/ if it does not belong to a phase.",
        )
    };
    project.directories.iter().filter(|directory| directory.key.is_none()).map(illegal).collect()
}

pub(super) fn collisions(project: &Project) -> Vec<Finding> {
    let mut slots = BTreeMap::<&str, Vec<&Directory>>::new();
    for directory in project.directories.iter().filter(|directory| directory.phase.is_some()) {
        slots.entry(&directory.slot).or_default().push(directory);
    }
    let collision = |(slot, directories): (&str, Vec<&Directory>)| {
        let (last, others) = directories.split_last().filter(|(_, others)| !others.is_empty())?;
        let names = words::list(directories.iter().map(|directory| format!("`{}`", directory.name)), 4);
        let message = format!("{names} are each read as the directory of phase {slot}");
        let help = "Keep one: merge them, renumber one, or archive the one from an earlier milestone.";
        let finding =
            about(last, &rule::DIR_COLLISION, message, help).with_faults(others.iter().map(|other| &other.name));
        Some(others.iter().fold(finding, |it, other| it.with_related(Location::whole(&other.path), "the same number")))
    };
    slots.into_iter().filter_map(collision).collect()
}

pub(super) fn orphans(project: &Project, roadmap: &Roadmap) -> Vec<Finding> {
    let is_backlog = |id: &PhaseId| project.dialect.numbering_continues && id.is_outside_sequence();
    let is_orphan = |id: &&PhaseId| !is_backlog(id) && !is_accounted_for(project, roadmap, &Key::Number((*id).clone()));
    let orphan = |directory: &Directory| {
        let id = directory.phase.as_ref().filter(is_orphan)?;
        let message = format!("this directory is for phase {id}, but {}", roadmap.outline());
        let help =
            format!("Add the phase with {}, or move the directory out of phases/.", project.dialect.phase_command);
        Some(about(directory, &rule::ORPHAN_DIR, message, &help))
    };
    project.directories.iter().filter_map(orphan).collect()
}

/// One finding for each directory, since plans are lost or left uncommitted together.
pub(super) fn orphan_summaries(project: &Project) -> Vec<Finding> {
    let unplanned = |directory: &Directory| {
        let plans: BTreeSet<_> = directory.plans.iter().map(|plan| plan.number).collect();
        // A file with no number stands for the whole phase, and so matches any other.
        let has_plan = |summary: &PlanFile| match summary.number {
            Some(_) => plans.contains(&summary.number) || plans.contains(&None),
            None => !plans.is_empty(),
        };
        let orphans: Vec<_> = directory.summaries.iter().filter(|summary| !has_plan(summary)).collect();
        let names = words::list(orphans.iter().map(|summary| &summary.name), 3);
        let at = Location::whole(&orphans.first()?.path);
        let help = "Restore the plan, or give the summary the number of the plan that it reports on.";
        Some(
            Finding::new(&rule::ORPHAN_SUMMARY, at, &directory.name, format!("there is no plan for {names}"), help)
                .with_faults(orphans.iter().map(|summary| &summary.name)),
        )
    };
    project.directories.iter().filter_map(unplanned).collect()
}

pub(super) fn plan_gaps(project: &Project) -> Vec<Finding> {
    let mut findings = Vec::new();
    for directory in &project.directories {
        // A plan that left its summary behind is reported as that.
        let plan_files = directory.plans.iter().chain(&directory.summaries);
        let numbers = Numbers::of(plan_files.filter_map(|file| file.number).map(|number| (number, number)));
        findings.extend(numbers.holes().map(|(from, to)| {
            let message = format!("the plans in `{}` jump from {:02} to {:02}", directory.name, from - 1, to + 1);
            let (at, help) =
                (Location::whole(&directory.path), "Restore what is missing, or renumber the later plans.");
            Finding::new(&rule::PLAN_GAP, at, format!("{} plan {from}", directory.name), message, help)
                .with_fault(format!("up to plan {to}"))
        }));
    }
    findings
}

fn about(directory: &Directory, rule: &'static Rule, message: String, help: &str) -> Finding {
    Finding::new(rule, Location::whole(&directory.path), &directory.name, message, help)
}
