//! Rules about phases whose state the table, the cursor or the evidence contradicts.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::fixes;
use crate::audit::roadmap::catalogue as rule;
use crate::audit::roadmap::evidence::Outcome;
use crate::audit::roadmap::model::{Project, Row, State};
use crate::audit::roadmap::phases::{Key, Phase, Roadmap};
use crate::finding::{Finding, Fix, Part};
use crate::words::{self, excerpt};

/// An unticked phase behind the cursor is drift if a row or its verification calls it done, and otherwise merely skipped.
pub(super) fn statuses_and_skips(project: &Project, roadmap: &Roadmap) -> Vec<Finding> {
    let mut rows_of = FxHashMap::<&Key, Vec<&Row>>::default();
    for row in &project.rows {
        if let Some(phase) = row.phases.last().and_then(|key| roadmap.find(key)) {
            rows_of.entry(&phase.key).or_default().push(row);
        }
    }
    let mut findings = Vec::new();
    let mut drifting = BTreeSet::new();
    for phase in roadmap.all() {
        let rows = rows_of.get(&phase.key).map_or(&[][..], Vec::as_slice);
        if let Some(drift) = Drift::of(project, roadmap, phase, rows) {
            drifting.insert(&phase.key);
            findings.push(drift.finding());
        }
    }
    let skipped = skipped_phases(project, roadmap).filter(|phase| !drifting.contains(&phase.key));
    findings.extend(skipped.filter_map(|phase| skip(project, phase)));
    findings
}

/// The last phase of a row, if all that it names agree with each other and not with the row.
pub(super) fn contradicted_phase<'a>(project: &Project, roadmap: &'a Roadmap, row: &Row) -> Option<&'a Phase> {
    let last = roadmap.find(row.phases.last()?)?;
    let all = |test: &dyn Fn(&Phase) -> bool| row.phases.iter().all(|key| roadmap.find(key).is_some_and(test));
    let contradicts = if row.state?.is_done()? {
        let is_early = project.dialect.rows_complete_early && !project.cursor.is_past(&last.key);
        !is_early && all(&|phase| phase.is_called_done() == Some(false))
    } else {
        all(&|phase| project.is_done(phase))
    };
    contradicts.then_some(last)
}

/// A phase whose records disagree.
struct Drift<'a> {
    project: &'a Project,
    roadmap: &'a Roadmap,
    phase: &'a Phase,
    /// All the rows that end in this phase.
    rows: &'a [&'a Row],
    /// Those that contradict it. They are all open or all done.
    contrary: Vec<&'a Row>,
    /// The phase is verified, and the roadmap calls it open.
    lacks_tick: bool,
}

impl<'a> Drift<'a> {
    fn of(project: &'a Project, roadmap: &'a Roadmap, phase: &'a Phase, rows: &'a [&'a Row]) -> Option<Self> {
        let contrary = rows.iter().copied().filter(|row| contradicted_phase(project, roadmap, row).is_some());
        let (open, done): (Vec<_>, Vec<_>) = contrary.partition(|row| row.is_open());
        let has_plan_to_run = project.evidence.get(&phase.key).is_some_and(|it| it.plans_run() < it.plans.len());
        // A phase that was set aside half done has both kinds of row, and every record of it is true.
        let is_parked = has_plan_to_run && rows.iter().any(|row| row.is_open());
        let contrary = if open.is_empty() && !is_parked { done } else { open };
        let lacks_tick = phase.live && phase.is_called_done() == Some(false) && project.verified(phase).is_some();
        // A status in prose or a table is kept less carefully than a checkbox, so it is not drift by itself.
        (lacks_tick && phase.ticked.is_some() || !contrary.is_empty()).then_some(Self {
            project,
            roadmap,
            phase,
            rows,
            contrary,
            lacks_tick,
        })
    }

    fn finding(&self) -> Finding {
        let phase = self.phase;
        let row_fault = |row: &&Row| format!("{} is {}", row.id, if row.is_open() { "open" } else { "complete" });
        // A Complete row in a verified phase is right. The fault is then the roadmap's alone.
        let faulty_rows = self.contrary.iter().filter(|row| row.is_open() || !self.lacks_tick);
        let mut finding =
            Finding::new(&rule::STATUS_DRIFT, phase.at.clone(), phase.key.to_string(), self.message(), self.help())
                .about(phase.key.part())
                .with_faults(faulty_rows.map(row_fault))
                .with_faults(self.lacks_tick.then_some("the phase is not ticked"))
                .with_fix(self.fix());
        for row in &self.contrary {
            finding = finding.about(Part::Requirement(row.id.clone()));
            if let Some(at) = &row.status_at {
                let message = format!("{} is {}", excerpt(&row.id, 40), excerpt(&row.status, 40));
                finding = finding.with_related(at.clone(), message);
            }
        }
        if let Some(status) = phase.details.stated.first().filter(|_| phase.ticked.is_none()) {
            finding = finding.with_related(status.at.clone(), "the phase's status");
        }
        if let Some(verification) = self.project.evidence.get(&phase.key).and_then(|it| it.verification.as_ref()) {
            finding = finding.with_related(verification.at.clone(), "the verification's result");
        }
        finding
    }

    fn has_open_rows(&self) -> bool {
        self.contrary.iter().any(|row| row.is_open())
    }

    fn message(&self) -> String {
        let key = &self.phase.key;
        let is_one = matches!(self.contrary[..], [only] if only.members.len() == 1);
        let rows = format!("{} {}", ids(&self.contrary), if is_one { "is" } else { "are" });
        match (self.phase.ticked, self.has_open_rows()) {
            _ if self.contrary.is_empty() => format!("{key} is not ticked, but its verification passed"),
            (Some(true), _) => format!("{key} is ticked, but {rows} not complete"),
            (Some(false), true) => format!("{key} is verified, but it is not ticked and {rows} not complete"),
            (Some(false), false) => format!("{key} is not ticked, but {rows} complete"),
            (None, true) if self.phase.is_called_done() == Some(true) => {
                format!("the roadmap calls {key} complete, but {rows} not complete")
            }
            (None, true) => format!("{key} is verified, but {rows} not complete"),
            (None, false) => format!("the roadmap calls {key} unfinished, but {rows} complete"),
        }
    }

    /// Says which side the evidence supports, and then what to do.
    fn help(&self) -> String {
        let advice = match (self.has_open_rows(), self.phase.ticked) {
            (true, Some(_)) => {
                "Mark what was delivered Complete and move the rest to a later phase, or untick the phase."
            }
            (true, None) => "Mark what was delivered Complete and move the rest to a later phase, or reopen the phase.",
            (false, Some(_)) => "Tick the phase if it is finished, or set its rows back to Pending.",
            (false, None) => "Call the phase complete if it is finished, or set its rows back to Pending.",
        };
        let Some(evidence) = self.project.evidence.get(&self.phase.key) else { return advice.into() };
        let unrun = evidence.plans.iter().find(|plan| plan.outcome == Outcome::NotRun);
        let unproven: Vec<_> =
            self.contrary.iter().copied().filter(|row| row.is_open() && !self.is_proven(row)).collect();
        match (evidence.passed(), unrun, &evidence.verification) {
            (Some(proof), ..) if !unproven.is_empty() => format!(
                "{} passed, but does not list {} as satisfied without reservation. \
                 Mark what was delivered Complete, and move or defer the rest.",
                proof.name,
                ids(&unproven)
            ),
            (Some(proof), ..) if self.has_open_rows() => {
                format!(
                    "{} passed and lists each as satisfied, so the rows are out of date. Mark them Complete.",
                    proof.name
                )
            }
            (Some(proof), ..) if evidence.all_plans_ran() => {
                format!(
                    "Every plan has run and {} passed, so the roadmap is out of date. Mark the phase done.",
                    proof.name
                )
            }
            (_, Some(plan), _) => format!("{} has no summary, so the phase may not be finished. {advice}", plan.name),
            (None, _, Some(other)) => {
                format!(
                    "{} says `{}`, so the phase is not proven done. {advice}",
                    other.name,
                    excerpt(&other.status, 40)
                )
            }
            _ if evidence.all_plans_ran() => {
                format!("Every plan has run, but no verification confirms the work. {advice}")
            }
            _ => advice.into(),
        }
    }

    fn is_proven(&self, row: &Row) -> bool {
        fixes::proof_of(self.project, self.roadmap, row).is_some()
    }

    /// The rows come first. The phase is ticked once none of them is open or in doubt.
    fn fix(&self) -> Option<Fix> {
        let proof = self.project.evidence.get(&self.phase.key)?.passed()?;
        let proven: Vec<_> = self.contrary.iter().copied().filter(|row| row.is_open() && self.is_proven(row)).collect();
        if !proven.is_empty() {
            return fixes::complete_rows(self.project, &proven, proof);
        }
        let is_settled = |row: &&Row| row.state.map_or(row.status.is_empty(), |state| state != State::Open);
        if self.lacks_tick && self.rows.iter().all(is_settled) {
            return fixes::complete_phase(self.phase, proof);
        }
        None
    }
}

fn ids(rows: &[&Row]) -> String {
    words::list(rows.iter().map(|row| excerpt(&row.id, 40)), 3)
}

/// A cursor that is itself wrong has skipped nothing.
fn skipped_phases<'a>(project: &'a Project, roadmap: &'a Roadmap) -> impl Iterator<Item = &'a Phase> {
    let cursor = &project.cursor;
    let is_sound = cursor.position.as_ref().and_then(|it| roadmap.find(&it.phase)).is_some_and(|phase| phase.live);
    roadmap.live().filter(move |phase| is_sound && phase.ticked == Some(false) && cursor.is_past(&phase.key))
}

fn skip(project: &Project, phase: &Phase) -> Option<Finding> {
    let position = project.cursor.position.as_ref()?;
    let message = format!("{} is not ticked, but the cursor has moved on to {}", phase.key, position.phase);
    let help = "Tick it if it is finished. If it was put off on purpose, nothing needs to change.";
    let finding = Finding::new(&rule::SKIPPED_PHASE, phase.at.clone(), phase.key.to_string(), message, help)
        .about(phase.key.part());
    Some(finding.with_related(position.at.clone(), "the cursor"))
}

pub(super) fn unfinished_milestone(project: &Project, roadmap: &Roadmap) -> Option<Finding> {
    let closing = project.cursor.closing.as_ref()?;
    let started: BTreeSet<_> = project.directories.iter().filter_map(|directory| directory.phase.as_ref()).collect();
    // After a close, open phases that name no milestone are the next one's.
    let is_its_own =
        |phase: &Phase| if phase.version.is_some() { phase.version == closing.version } else { !roadmap.has_shipped };
    let is_unstarted = |phase: &Phase| !phase.finished && phase.key.id().is_some_and(|id| !started.contains(id));
    let unstarted: Vec<_> = roadmap.live().filter(|phase| is_its_own(phase) && is_unstarted(phase)).collect();
    let verb = if unstarted.len() == 1 { "has" } else { "have" };
    let names = words::list(unstarted.iter().map(|phase| phase.key.to_string()), 3);
    let message = format!("the milestone is called complete, but {names} {verb} not been started");
    let help = "Correct the status, or move the remaining phases to the next milestone.";
    let finding = Finding::new(&rule::UNFINISHED_MILESTONE, closing.at.clone(), "Status", message, help)
        .with_faults(unstarted.iter().map(|phase| phase.key.to_string()));
    let relate = |finding: Finding, phase: &&Phase| finding.with_related(phase.at.clone(), "open, with no directory");
    (!unstarted.is_empty()).then(|| unstarted.iter().fold(finding, relate))
}
