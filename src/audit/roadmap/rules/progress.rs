//! Rules about the roadmap's record of plans, against the plans and summaries on disk.

use super::fixes;
use crate::audit::roadmap::catalogue as rule;
use crate::audit::roadmap::evidence::{Evidence, Outcome, Plan};
use crate::audit::roadmap::model::Project;
use crate::audit::roadmap::phases::{Phase, Roadmap};
use crate::finding::Finding;
use crate::words;

pub(super) fn check(project: &Project, roadmap: &Roadmap) -> Vec<Finding> {
    let mut findings = Vec::new();
    for phase in roadmap.live() {
        findings.extend(mismatch(project, roadmap, phase));
        if let Some(evidence) = project.evidence.get(&phase.key) {
            findings.extend(unfinished_plan(phase, evidence));
            findings.extend(stale(roadmap, phase, evidence));
        }
    }
    findings
}

fn mismatch(project: &Project, roadmap: &Roadmap, phase: &Phase) -> Option<Finding> {
    let key = &phase.key;
    let status = roadmap.progress.get(key)?.status.as_ref().filter(|status| phase.ticked == Some(!status.is_done))?;
    let (table, checkbox) = if status.is_done { ("complete", "not ticked") } else { ("unfinished", "ticked") };
    let message = format!("the Progress table calls {key} {table}, but its entry is {checkbox}");
    let proof = project.verified(phase);
    let help = match proof {
        Some(proof) => format!("{} passed, so the one that calls the phase open is out of date.", proof.name),
        None => "Change whichever of the two is out of date.".into(),
    };
    let fix = proof.and_then(|proof| {
        let title = format!("Mark {key} complete in the Progress table, as {} shows", proof.name);
        fixes::of(title, vec![(status.at.clone(), status.completed.clone()?)])
    });
    let finding = Finding::new(&rule::PROGRESS_MISMATCH, status.at.clone(), key.to_string(), message, help);
    Some(finding.about(key.part()).with_related(phase.at.clone(), checkbox).with_fix(fix))
}

fn unfinished_plan(phase: &Phase, evidence: &Evidence) -> Option<Finding> {
    let plans: Vec<_> = evidence.plans.iter().filter(|plan| plan.outcome == Outcome::NotRun).collect();
    if plans.is_empty() || phase.ticked != Some(true) {
        return None;
    }
    let names = words::list(plans.iter().map(|plan| &plan.name), 3);
    let verb = if plans.len() == 1 { "has" } else { "have" };
    let message = format!("{} is ticked, but {names} {verb} no summary", phase.key);
    let help = "Run the plan or write its summary. If it was given up, remove it.";
    let mut finding = Finding::new(&rule::UNFINISHED_PLAN, phase.at.clone(), phase.key.to_string(), message, help);
    for plan in plans {
        finding = finding.with_related(plan.at.clone(), "no summary");
    }
    Some(finding.about(phase.key.part()))
}

/// One finding for each phase, since its boxes and counts are forgotten together.
fn stale(roadmap: &Roadmap, phase: &Phase, evidence: &Evidence) -> Option<Finding> {
    let (mut places, mut edits) = (Vec::new(), Vec::new());
    for (id, checkbox) in phase.details.plans.iter().filter(|(_, checkbox)| !checkbox.ticked) {
        if let Some(summary) = evidence.plan(id).and_then(Plan::summary) {
            places.push((&checkbox.at, format!("this plan is not ticked, but {summary} exists")));
            edits.extend(fixes::tick(&checkbox.at));
        }
    }
    let (run, planned) = (evidence.plans_run() as u64, evidence.plans.len() as u64);
    let in_table = roadmap.progress.get(&phase.key).and_then(|row| row.count.as_ref());
    let counts = phase.details.counts.iter().chain(in_table);
    for count in counts.filter(|count| count.done < run && !evidence.has_stray_summary) {
        places.push((&count.at, format!("this count says {}, but the summaries show {run} of {planned}", count.done)));
        // A total above the plans on disk may count some that are not written yet.
        edits.push((count.at.clone(), format!("{run}/{}", planned.max(count.total.unwrap_or(0)))));
    }

    let ((at, first), others) = places.split_first()?;
    let message = format!("the roadmap is behind the files of {}: {first}", phase.key);
    let help = "Tick the plans that have a summary, and correct their count.";
    let title = format!("Record the progress of {}, as the summaries in {}/ show", phase.key, evidence.directory);
    let mut finding = Finding::new(&rule::STALE_PROGRESS, (*at).clone(), phase.key.to_string(), message, help);
    for (at, message) in others {
        finding = finding.with_related((*at).clone(), message);
    }
    Some(finding.about(phase.key.part()).with_fix(fixes::of(title, edits)))
}
