//! Step plans: plans in any format that no template describes. They need only a goal, steps and a check.

mod format;
mod home;
mod model;
mod paths;
mod read;
mod rules;
mod shell;
mod vocabulary;
mod waves;

use std::path::Path;
use std::sync::Arc;

pub(super) use format::{Format, is_in_plans_folder};
use model::StepPlan;
use rules::parts::Forms;
pub(super) use waves::name_prefix as gsd_name_prefix;

use super::catalogue::DOUBTFUL_CRITERION;
use super::model::Mention;
use super::references::References;
use super::state::{self, State};
use super::{Overview, PhaseView, coverage, judging};
use crate::audit::{Audited, Context, Extent, Gap, Verdict, markers};
use crate::finding::general::UNREADABLE_FILE;
use crate::finding::{Finding, Location, Severity};
use crate::judge::Judgment;
use crate::markdown::page::Page;
use crate::tree::Source;
use crate::words;

/// The checks that every step plan gets.
const CHECKS: [&str; 5] = ["goal", "steps", "verification", "portability", "references"];

/// With no `root`, the plan's paths are not checked.
pub(super) fn run(source: &Arc<Source>, format: Format, root: Option<&Path>, context: &Context<'_>) -> Audited {
    let plan = read::plan(source, format);
    let mut checks = CHECKS.to_vec();
    let (mut findings, mut gaps) = missing_parts(&plan, source);
    findings.extend(rules::commands::unfailing_checks(&plan, source));
    findings.extend(rules::commands::home_paths(&plan, source));
    gaps.extend(unread_commands(&plan));
    if plan.steps.iter().any(|step| !step.needs.is_empty()) {
        checks.push("phases");
        findings.extend(rules::parts::cycles(&plan, source));
    }
    if let Some((faults, unread)) = check_waves(&plan, source, context) {
        checks.extend(["phases", "waves"]);
        findings.extend(faults);
        gaps.extend(unread);
    }

    let mut judged = judging::judge_criteria(&plan.criteria, context);
    if !plan.criteria.is_empty() {
        checks.push("validation");
        // The judge learned from /forge plans, so here only its firm answers count, and only as doubts.
        for judgment in judged.criteria.iter_mut().flatten() {
            *judgment = match std::mem::replace(judgment, Judgment::Fine) {
                Judgment::Firm(advice) => Judgment::Doubtful(advice),
                Judgment::Doubtful(_) => Judgment::Fine,
                other => other,
            };
        }
        findings.extend(super::rules::vague_criteria(source, &plan.criteria, &judged));
        if (context.wants)(&DOUBTFUL_CRITERION) {
            gaps.extend(coverage::unjudged("validation", "criterion", judged.criteria.iter().flatten(), &judged));
        }
    }

    let references = check_paths(&plan, source, root, context).unwrap_or_else(|gap| {
        gaps.push(gap);
        References::default()
    });
    gaps.extend(coverage::unsettled_paths(&references));
    findings.extend(super::rules::broken_references(source, &references));

    let overview = crate::audit::Overview::Plan(overview(&plan, &findings));
    Audited {
        inapplicable_checks: inapplicable(&checks),
        counts: vec![
            ("steps", plan.steps.len()),
            ("criteria", plan.criteria.len()),
            ("criteria_testable", judged.testable_criteria()),
            ("references", references.checked),
            ("references_broken", references.broken.len()),
        ],
        sources: vec![Arc::clone(source)],
        verdict: Some(verdict),
        general_severity: Some(Severity::Minor),
        findings,
        gaps,
        ..Audited::new(format.name(), overview)
    }
}

/// The result for a plan that a walk came upon and cannot read. It must not fail the run.
pub(super) fn unreadable(plan: &Path, error: &crate::Error) -> Audited {
    let name = crate::tree::paths::name(plan).into_owned();
    let finding = Finding::new(
        &UNREADABLE_FILE,
        Location::whole(plan),
        name,
        error.message(),
        "Fix the file, or list it under `exclude` in docvitals.toml.",
    );
    let overview = Overview { step_noun: Some("Step"), ..Overview::default() };
    let format = if markers::enclosing_planning(plan).is_some() { Format::Gsd } else { Format::FreeForm };
    Audited {
        findings: vec![finding.with_severity(Severity::Minor)],
        gaps: CHECKS.map(|check| Gap::new(check, Extent::Whole, "the file cannot be read")).into(),
        inapplicable_checks: inapplicable(&CHECKS),
        counts: vec![("steps", 0), ("criteria", 0), ("references", 0)],
        verdict: Some(verdict),
        ..Audited::new(format.name(), crate::audit::Overview::Plan(overview))
    }
}

fn inapplicable(checks: &[&str]) -> Vec<&'static str> {
    super::DESCRIPTION.checks.iter().copied().filter(|check| !checks.contains(check)).collect()
}

/// Every path that the plan names.
pub(super) fn mentions<'d>(source: &'d Source, format: Format, root: &Path) -> Vec<Mention<'d>> {
    let mut mentions = read::files(&read::plan(source, format), &Page::new(source.document()), root).mentions;
    mentions.sort_by_key(|mention| source.span_of(mention.at).start);
    mentions
}

/// The files that the plan says that it creates.
pub(super) fn created_files(source: &Source, format: Format, root: &Path) -> Vec<String> {
    read::files(&read::plan(source, format), &Page::new(source.document()), root).created.into_iter().collect()
}

/// The judge's doubt does not hold a plan back, unless the config has made it more than minor.
fn verdict(findings: &[Finding]) -> Verdict {
    let tolerated =
        |finding: &Finding| if *finding.rule == DOUBTFUL_CRITERION { Severity::Minor } else { Severity::Info };
    if findings.iter().any(|finding| finding.severity > tolerated(finding)) {
        Verdict::NeedsWork
    } else {
        Verdict::Ready
    }
}

/// A part that was not found is a fault only if all of the plan could be read.
fn missing_parts(plan: &StepPlan<'_>, source: &Arc<Source>) -> (Vec<Finding>, Vec<Gap>) {
    let findings = rules::parts::missing(plan, &forms(plan.format), source);
    let mut checks: Vec<_> = findings.iter().map(|finding| finding.rule.check).collect();
    let reason = if let Some((at, what)) = &plan.unclosed {
        if checks.is_empty() {
            checks.push("steps");
        }
        let line = source.line(source.span_of(at).start);
        format!("the {what} at line {line} is never closed, so some of the plan may not have been read")
    } else if !findings.is_empty() && !super::read::is_english(source.document()) {
        "this part was not found, but the plan is not in English and may call it something else".to_owned()
    } else {
        return (findings, Vec::new());
    };
    (Vec::new(), checks.into_iter().map(|check| Gap::new(check, Extent::Part, &reason)).collect())
}

fn forms(format: Format) -> Forms {
    let (goal, steps, check) = match format {
        Format::Superpowers => {
            ("after `**Goal:**`", "under headings such as `### Task 1: Name`", "after `Run:` and `Expected:`")
        }
        Format::Compound => {
            ("under `## Summary`", "under headings such as `### U1. Name`", "after `**Verification:**`")
        }
        Format::Gsd => ("in `<objective>`", "in `<task>` tags", "in each task's `<verify>`"),
        Format::Cursor => ("in the `overview` field", "in the `todos` field", "under `## Verification`"),
        Format::FreeForm => ("under `## Goal`", "under `## Steps`", "under `## Verification`"),
    };
    Forms { goal, steps, check }
}

fn unread_commands(plan: &StepPlan<'_>) -> Option<Gap> {
    let may_be_masked = plan.commands.iter().filter(|command| command.is_declared_check && command.text.contains('|'));
    let count = may_be_masked.filter(|command| shell::Script::read(&command.text).is_none()).count();
    let reason =
        format!("{} could not be read, for an unclosed quote or a here-document", words::count(count, "command"));
    (count > 0).then(|| Gap::new("verification", Extent::Part, reason))
}

/// `None` unless it is a GSD plan in a folder of such plans.
fn check_waves(plan: &StepPlan<'_>, source: &Source, context: &Context<'_>) -> Option<(Vec<Finding>, Option<Gap>)> {
    let folder = source.path().parent().filter(|_| plan.format == Format::Gsd)?;
    let schedule = waves::Schedule::of(folder, context.tree);
    let own = schedule.position(source.path())?;
    let states_wave = source.document().frontmatter.is_some_and(|fields| fields.get("wave").is_some());
    let reason = if states_wave && schedule.plans[own].wave.is_none() {
        Some("the plan's `wave` is not a whole number".to_owned())
    } else {
        (!schedule.unreadable.is_empty()).then(|| format!("{} could not be read", words::list(&schedule.unreadable, 3)))
    };
    Some((rules::waves::all(&schedule, own), reason.map(|reason| Gap::new("waves", Extent::Part, reason))))
}

fn check_paths<'d>(
    plan: &StepPlan<'d>,
    source: &'d Source,
    root: Option<&Path>,
    context: &Context<'_>,
) -> Result<References<'d>, Gap> {
    let root = root.ok_or_else(coverage::no_root)?;
    let files = read::files(plan, &Page::new(source.document()), root);
    let created = || files.created.iter().cloned().collect();
    match state::of_step_plan(source, created, root, context.tree, context.options) {
        State::Finished(sign) => Err(coverage::finished(sign)),
        State::Live | State::Unknown => Ok(paths::look_up(&files, source, root, context.tree)),
    }
}

fn overview(plan: &StepPlan<'_>, findings: &[Finding]) -> Overview {
    let view = |step: &model::Step<'_>| PhaseView {
        id: step.id.clone(),
        name: if step.name.is_empty() { String::new() } else { crate::markdown::as_written(&step.name, step.at) },
        size: None,
        depends_on: step.needs.clone(),
        part_of: None,
    };
    Overview {
        title: crate::markdown::as_written(&plan.title, plan.top),
        step_noun: Some(plan.steps.first().map_or("Step", |step| step.noun)),
        phases: plan.steps.iter().map(view).collect(),
        faulty_checks: findings.iter().map(|finding| finding.rule.check).collect(),
        ..Overview::default()
    }
}
