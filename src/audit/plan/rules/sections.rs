//! The template's sections are there, and have something in them.

use super::with_related;
use crate::audit::plan::catalogue::{
    AMBIGUOUS_SECTION, LEFTOVER_MARKER, MISSING_SECTION, NO_CRITERIA, NO_PHASES, NO_RISKS, PLACEHOLDER_SECTIONS,
};
use crate::audit::plan::model::{Plan, Section};
use crate::audit::plan::template::Holds;
use crate::finding::{Finding, Severity};
use crate::words;

/// This many missing sections are critical, and this many placeholders major.
const TOO_MANY: usize = 3;

pub(super) fn missing(plan: &Plan<'_>) -> Vec<Finding> {
    if plan.may_be_translated {
        return Vec::new();
    }
    let missing: Vec<&Section<'_>> = plan.required_sections().filter(|it| it.heading.is_none()).collect();
    if missing.len() >= TOO_MANY {
        let names = words::list(missing.iter().map(|section| &section.spec.name), 20);
        let message = format!(
            "{} of the {} required sections are missing: {names}",
            missing.len(),
            plan.required_sections().count()
        );
        let help = "Add a `##` heading for each. If the plan follows another template, name it with `--dialect`.";
        let finding = Finding::new(&MISSING_SECTION, plan.place(plan.top), "sections", message, help)
            .with_faults(missing.iter().map(|section| section.spec.name.to_string()));
        let near = missing
            .iter()
            .filter_map(|it| Some((it.near_miss?, format!("if this is {0}, rename it `## {0}`", it.spec.name))));
        return vec![with_related(plan.source, finding.with_severity(Severity::Critical), near)];
    }
    let finding = |section: &Section<'_>| {
        let name = &section.spec.name;
        let help = match (section.near_miss, section.spec.holds) {
            (Some(near), _) => {
                format!("Add `## {name}`, or give that name to \"{}\" if it is this section.", words::excerpt(near, 50))
            }
            (None, None | Some(Holds::Forks)) => {
                format!("Add `## {name}`; if there is nothing to say, write \"None identified\" under it.")
            }
            (None, Some(holds)) => format!("Add `## {name}` with {}.", contents(holds)),
        };
        Finding::new(
            &MISSING_SECTION,
            plan.place(plan.top),
            name,
            format!("the required section {name} is missing"),
            help,
        )
    };
    missing.into_iter().map(finding).collect()
}

pub(super) fn ambiguous(plan: &Plan<'_>) -> Vec<Finding> {
    if plan.may_be_translated {
        return Vec::new();
    }
    let finding = |section: &Section<'_>| {
        let (name, at) = (&section.spec.name, section.lookalike?);
        let form = if at.starts_with('#') { "a heading of another level" } else { "a bold lead-in" };
        let message = format!("{name} seems to be here as {form}, but only a `##` heading makes a section");
        Some(Finding::new(
            &AMBIGUOUS_SECTION,
            plan.place(at),
            name,
            message,
            format!("If this is the section, head it `## {name}`."),
        ))
    };
    plan.required_sections().filter_map(finding).collect()
}

pub(super) fn without_entries(plan: &Plan<'_>) -> Vec<Finding> {
    let has_table = plan.section(|holds| holds == Holds::Sequencing).is_some();
    let finding = |section: &Section<'_>| {
        let (heading, holds, name) = (section.heading?, section.spec.holds?, &section.spec.name);
        let (rule, noun) = match holds {
            // An epic's phases are in its table, whose absence has a finding of its own.
            Holds::PhaseOutline if !has_table => return None,
            Holds::Steps if plan.phases.is_empty() => (&NO_PHASES, "step"),
            Holds::Phases | Holds::PhaseOutline if plan.phases.is_empty() => (&NO_PHASES, "numbered phase"),
            Holds::Risks if plan.risks.is_empty() => (&NO_RISKS, "risk"),
            Holds::Criteria if plan.criteria.is_empty() => (&NO_CRITERIA, "criterion"),
            _ => return None,
        };
        let message = format!("{name} holds no {noun}; expected at least one");
        Some(Finding::new(rule, plan.place(heading), name, message, format!("Write {}.", contents(holds))))
    };
    plan.required_sections().filter(|section| !section.has_leftover).filter_map(finding).collect()
}

fn contents(holds: Holds) -> &'static str {
    match holds {
        Holds::Phases => "a heading such as `### Phase 1: Name` for each phase",
        Holds::PhaseOutline => "a step such as `1. [P1: name](01_name.md)` and a sequencing row for each phase",
        Holds::Steps => "the phase's steps under `### Steps`",
        Holds::Sequencing => "a table of Phase, Size, Depends on and Parallel with",
        Holds::Forks => "a heading such as `### Fork F1: Title` for each open choice",
        Holds::Risks => "a table of Risk, Impact and Mitigation, with a row for each thing that could go wrong",
        Holds::Criteria => "a list of checks, each with a command, a measure or a result that can be observed",
    }
}

pub(super) fn placeholders(plan: &Plan<'_>) -> Vec<Finding> {
    let empty = plan.required_sections().filter(|section| section.is_placeholder);
    let empty: Vec<_> = empty.filter_map(|section| Some((section.heading?, &section.spec.name))).collect();
    let Some((first, _)) = empty.first() else { return Vec::new() };
    let names = words::list(empty.iter().map(|(_, name)| name), 20);
    let found = format!("{} with no content or only a placeholder: {names}", words::count(empty.len(), "section"));
    let (severity, message, help) = if empty.len() >= TOO_MANY {
        (
            Severity::Major,
            format!("{found}; expected two at most"),
            "Fill them in, or say in a sentence why each does not apply.",
        )
    } else {
        (Severity::Info, format!("{found}; up to two is normal"), "Nothing, if there is truly nothing to say.")
    };
    let finding = Finding::new(&PLACEHOLDER_SECTIONS, plan.place(first), "sections", message, help)
        .with_faults(empty.iter().map(|(_, name)| name.to_string()));
    let others = empty[1..].iter().map(|(at, name)| (*at, format!("{name} is a placeholder too")));
    vec![with_related(plan.source, finding.with_severity(severity), others)]
}

pub(super) fn leftovers(plan: &Plan<'_>) -> Vec<Finding> {
    let finding = |marker: &&str| {
        let message = format!("`{marker}` is the template's marker for something still to be written");
        Finding::new(
            &LEFTOVER_MARKER,
            plan.place(marker),
            *marker,
            message,
            "Put the answer in its place, or delete the line.",
        )
    };
    plan.leftovers.iter().map(finding).collect()
}
