//! Says which checks apply to a plan, how much each saw, and what it could not examine.

use super::judging::{Judged, MOST_ITEMS};
use super::model::{Mitigation, Plan, State};
use super::references::References;
use super::template::Holds;
use crate::audit::plan::catalogue::{ABSTRACT_PHASE, DOUBTFUL_CRITERION, DOUBTFUL_PHASE, VAGUE_CRITERION};
use crate::audit::{Extent, Gap};
use crate::finding::Rule;
use crate::judge::Judgment;
use crate::tree::FileIndex;
use crate::words;

pub(super) fn inapplicable_checks(plan: &Plan<'_>) -> Vec<&'static str> {
    let expected = || plan.sections.iter().filter(|it| it.heading.is_some() || !it.spec.optional);
    let applies = |check: &&str| match *check {
        "frontmatter" => !plan.template.frontmatter.is_empty(),
        "sections" => plan.required_sections().next().is_some(),
        "placeholders" => plan.required_sections().next().is_some() || !plan.template.leftovers.is_empty(),
        "references" => !plan.template.skip_references,
        _ => expected().any(|section| section.spec.holds.is_some_and(|holds| holds.check() == *check)),
    };
    super::DESCRIPTION.checks.iter().copied().filter(|check| !applies(check)).collect()
}

pub(super) fn gaps(plan: &Plan<'_>, judged: &Judged, wants: &dyn Fn(&Rule) -> bool) -> Vec<Gap> {
    let mut gaps = Vec::new();
    if plan.may_be_translated {
        let reason = "some sections were not found, but the plan is not in English and may call them something else";
        gaps.push(Gap::new("sections", Extent::Part, reason));
    }
    for section in plan.required_sections().filter(|section| section.heading.is_none()) {
        let Some(holds) = section.spec.holds else { continue };
        let ran_in_part = match holds {
            Holds::Sequencing => !plan.phases.is_empty(),
            _ => !holds.is_work() && plan.section(|other| other == holds).is_some(),
        };
        let extent = if ran_in_part { Extent::Part } else { Extent::Whole };
        gaps.push(Gap::new(holds.check(), extent, format!("the {} section is missing", section.spec.name)));
    }
    if !plan.unread_phases.is_empty() {
        let reason = format!("{} could not be read", words::count(plan.unread_phases.len(), "phase heading"));
        gaps.push(Gap::new("phases", Extent::Part, reason));
    }
    if plan.unread_forks.is_some() {
        gaps.push(Gap::new("forks", Extent::Part, "the forks are in a layout that could not be read"));
    }
    if wants(&ABSTRACT_PHASE) || wants(&DOUBTFUL_PHASE) {
        gaps.extend(unjudged("phases", "phase", judged.phases.iter(), judged));
    }
    if wants(&VAGUE_CRITERION) || wants(&DOUBTFUL_CRITERION) {
        gaps.extend(unjudged("validation", "criterion", judged.criteria.iter().flatten(), judged));
    }
    gaps
}

pub(super) fn no_root() -> Gap {
    let reason = "the plan is in no git repository, so its paths have no root; name one with `--root`";
    Gap::new("references", Extent::Whole, reason)
}

pub(super) fn finished(sign: &str) -> Gap {
    let reason = format!("the plan counts as finished because {sign}, so its paths are not held against today's files");
    Gap::new("references", Extent::Whole, reason)
}

pub(super) fn unsettled_paths(references: &References<'_>) -> Option<Gap> {
    let paths = words::count(references.unsettled, "path");
    let reason = format!("the search for {paths} gave up after {} files", FileIndex::MOST_ENTRIES);
    (references.unsettled > 0).then(|| Gap::new("references", Extent::Part, reason))
}

pub(super) fn unjudged<'j>(
    check: &'static str,
    noun: &str,
    each: impl Iterator<Item = &'j Judgment> + Clone,
    judged: &Judged,
) -> Vec<Gap> {
    let foreign = each.clone().filter(|it| **it == Judgment::NotJudged).count();
    let limit = if judged.is_cut_short { format!(", and only {MOST_ITEMS} entries of a plan") } else { String::new() };
    let reason = format!("{} not judged, as the judge reads only English{limit}", words::count(foreign, noun));
    let is_flagged = each.into_iter().any(|it| matches!(it, Judgment::Doubtful(_) | Judgment::Firm(_)));
    let unconfirmed =
        judged.unconfirmed.iter().filter(|_| is_flagged).map(|why| Gap::new(check, Extent::Unconfirmed, why));
    (foreign > 0).then(|| Gap::new(check, Extent::Part, reason)).into_iter().chain(unconfirmed).collect()
}

pub(super) fn counts(
    plan: &Plan<'_>,
    judged: &Judged,
    references: Option<&References<'_>>,
) -> Vec<(&'static str, usize)> {
    let locked = plan.forks.iter().filter(|fork| fork.state == Some(State::Locked)).count();
    vec![
        ("sections", plan.required_sections().filter(|section| section.heading.is_some()).count()),
        ("phases", plan.phases.len()),
        ("phases_sized", plan.phases.iter().filter(|phase| phase.size.is_some()).count()),
        ("forks", plan.forks.len()),
        ("forks_open", plan.forks.len() - locked),
        ("forks_locked", locked),
        ("risks", plan.risks.len()),
        ("risks_mitigated", plan.risks.iter().filter(|risk| risk.mitigation == Mitigation::Stated).count()),
        ("criteria", plan.criteria.len()),
        ("criteria_testable", judged.testable_criteria()),
        ("references", references.map_or(0, |it| it.checked)),
        ("references_broken", references.map_or(0, |it| it.broken.len())),
    ]
}
