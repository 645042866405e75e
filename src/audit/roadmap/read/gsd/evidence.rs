//! Reads a phase's summaries and verification: their `status`, and the verification's tables of requirements.
//!
//! A file that cannot be read is no evidence. It leaves a gap, and never a finding.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Inputs, Log, map_directories, plan_files, verification};
use crate::audit::roadmap::CONSISTENCY;
use crate::audit::roadmap::evidence::{Evidence, Outcome, Plan, Verification};
use crate::audit::roadmap::model::{Directory, PlanFile, Row};
use crate::audit::roadmap::phases::{Key, Phase, Roadmap, fold_name};
use crate::audit::{Context, Extent};
use crate::finding::Location;
use crate::markdown::label;
use crate::tree::Source;
use crate::{text, words};

/// Words in the status of a summary whose plan did not run to its end.
const STOPPED: [&str; 15] = [
    "partial",
    "partially",
    "pending",
    "blocked",
    "halted",
    "paused",
    "failed",
    "incomplete",
    "progress",
    "checkpoint",
    "awaiting",
    "deferred",
    "skipped",
    "draft",
    "needed",
];
/// Words in the status of a plan that will never run.
const WITHDRAWN: [&str; 5] = ["superseded", "cancelled", "canceled", "dropped", "abandoned"];

struct Reader<'a> {
    context: &'a Context<'a>,
    /// The name of each file that could not be read, with the cause.
    unread: Vec<String>,
}

/// The evidence of each phase that is live or has a row.
pub(super) fn read(
    inputs: &Inputs<'_>,
    roadmap: &Roadmap,
    rows: &[Row],
    directories: &[Directory],
    log: &mut Log,
) -> FxHashMap<Key, Evidence> {
    let mut rows_of = FxHashMap::<&Key, Vec<&Row>>::default();
    for row in rows {
        for phase in row.phases.iter().filter_map(|key| roadmap.find(key)) {
            let rows = rows_of.entry(&phase.key).or_default();
            // A cell may name one phase twice.
            if rows.last().is_none_or(|last| !std::ptr::eq(*last, row)) {
                rows.push(row);
            }
        }
    }
    let mut candidates = FxHashMap::<&Key, Vec<&Directory>>::default();
    for directory in directories {
        if let Some(key) = &directory.key {
            candidates.entry(key).or_default().push(directory);
        }
    }

    let rows_of = |phase: &Phase| rows_of.get(&phase.key).map_or(&[][..], Vec::as_slice);
    let phases: Vec<_> = roadmap.all().iter().filter(|phase| phase.live || !rows_of(phase).is_empty()).collect();
    let read = map_directories(phases.clone(), |phase| {
        let mut reader = Reader { context: inputs.context, unread: Vec::new() };
        let directories = candidates.get(&phase.key).map_or(&[][..], Vec::as_slice);
        (reader.own_evidence(phase, roadmap, rows_of(phase), directories), reader.unread)
    });

    let (mut found, mut unread, mut untold) = (FxHashMap::default(), Vec::new(), Vec::new());
    for (phase, (evidence, unread_files)) in phases.into_iter().zip(read) {
        unread.extend(unread_files);
        let Some(evidence) = evidence else { continue };
        let has_state = phase.is_called_done().is_some() || evidence.is_conclusive();
        if phase.live && !has_state && !rows_of(phase).is_empty() && evidence.all_plans_ran() {
            untold.push(phase.key.to_string());
        }
        found.insert(phase.key.clone(), evidence);
    }
    if !unread.is_empty() {
        log.gap(CONSISTENCY, Extent::Part, format!("{} could not be read", words::list(&unread, 3)));
    }
    if !untold.is_empty() {
        let phases = words::list(&untold, 3);
        let reason = format!("no checkbox, status or passed verification says whether the work is done in {phases}");
        log.gap(CONSISTENCY, Extent::Part, reason);
    }
    found
}

/// A directory may be left from an earlier phase with the same number, so its slug must fit the phase's name.
fn is_named_for(directory: &Directory, phase: &Phase, roadmap: &Roadmap) -> bool {
    let is_word = |word: &&str| word.len() > 2 && !text::starts_with_digit(word) && *word != "and";
    let slug: Vec<_> = text::words(&directory.name).skip(1).filter(is_word).map(fold_name).collect();
    let name = fold_name(&phase.name);
    let shared = slug.iter().filter(|word| name.contains(text::head(word, 5))).count();
    let is_comparable = name.contains(|c: char| c.is_ascii_alphabetic());
    slug.is_empty() || 2 * shared > slug.len() || !roadmap.has_shipped && (shared > 0 || !is_comparable)
}

/// One shared id proves little, since each milestone may have its own `UI-01`.
fn verifies_most(evidence: &Evidence, rows: &[&Row]) -> bool {
    let Some(verification) = &evidence.verification else { return false };
    let is_listed = |row: &&&Row| row.ids().all(|id| verification.requirements.contains_key(&id));
    2 * rows.iter().filter(is_listed).count() > rows.len()
}

impl Reader<'_> {
    /// `None` unless just one of the directories with the phase's number is its own.
    fn own_evidence(
        &mut self,
        phase: &Phase,
        roadmap: &Roadmap,
        rows: &[&Row],
        directories: &[&Directory],
    ) -> Option<Evidence> {
        let mut own = Vec::new();
        for directory in directories {
            let evidence = self.evidence(directory, phase, !rows.is_empty());
            if is_named_for(directory, phase, roadmap) || verifies_most(&evidence, rows) {
                own.push(evidence);
            }
        }
        own.pop().filter(|_| own.is_empty())
    }

    fn evidence(&mut self, directory: &Directory, phase: &Phase, has_rows: bool) -> Evidence {
        let (plans, has_stray_summary) = self.plans(directory, phase);
        let verification = self.verification(directory, has_rows);
        Evidence { directory: directory.name.clone(), plans, has_stray_summary, verification }
    }

    /// The plans, and whether a numbered summary belongs to none of them.
    fn plans(&mut self, directory: &Directory, phase: &Phase) -> (Vec<Plan>, bool) {
        let whole_phase = plan_files::numbers(&phase.key.bare());
        let id_of = |file: &PlanFile| plan_files::id_in_name(&file.name, &whole_phase);
        let mut plans: BTreeMap<_, _> = directory.plans.iter().rev().map(|plan| (id_of(plan), plan)).collect();
        let summaries: BTreeMap<_, _> = directory.summaries.iter().map(|summary| (id_of(summary), summary)).collect();
        // Beside plans that are numbered within the phase, a file such as `02-PLAN-CHECK.md` is about those plans.
        if directory.plans.iter().any(|plan| plan.number.is_some()) {
            plans.remove(&whole_phase);
        }
        let is_only_plan = plans.len() == 1;
        let has_stray_summary = summaries.keys().any(|id| *id != whole_phase && !plans.contains_key(id));

        let mut read = Vec::new();
        for (id, plan) in plans {
            let stand_in = if id == whole_phase { summaries.values().last() } else { summaries.get(&whole_phase) };
            let outcome = match (summaries.get(&id), stand_in) {
                (Some(summary), _) => self.outcome(summary),
                (None, Some(summary)) if is_only_plan => self.outcome(summary),
                (None, Some(_)) => Outcome::Unclear,
                (None, None) if self.is_withdrawn(plan) => continue,
                (None, None) => Outcome::NotRun,
            };
            read.push(Plan { id, name: plan.name.clone(), at: Location::whole(&plan.path), outcome });
        }
        (read, has_stray_summary)
    }

    fn outcome(&mut self, summary: &PlanFile) -> Outcome {
        match self.open(summary) {
            Some(source) if !status(&source).is_some_and(|status| text::has_word(status, &STOPPED)) => {
                Outcome::Run(summary.name.clone())
            }
            _ => Outcome::Unclear,
        }
    }

    fn is_withdrawn(&self, plan: &PlanFile) -> bool {
        let source = self.context.read(&plan.path);
        source.is_ok_and(|source| status(&source).is_some_and(|status| text::has_word(status, &WITHDRAWN)))
    }

    /// With several verifications, all must pass. That of a single plan counts only if the plan is the last.
    fn verification(&mut self, directory: &Directory, has_rows: bool) -> Option<Verification> {
        let last_plan = directory.plans.iter().filter_map(|plan| plan.number).max();
        let mut found = Vec::new();
        for file in directory.verifications.iter().filter(|file| file.number.is_none() || file.number >= last_plan) {
            let source = self.open(file)?;
            let Some(status) = status(&source) else { continue };
            found.push(Verification {
                name: file.name.clone(),
                status: status.to_owned(),
                at: Location::of(&source, status),
                requirements: if has_rows { verification::requirements(&source) } else { BTreeMap::new() },
            });
        }
        found.into_iter().min_by_key(|verification| verification.says("passed"))
    }

    fn open(&mut self, file: &PlanFile) -> Option<Arc<Source>> {
        let context = self.context;
        if (context.excludes)(&file.path) {
            return None;
        }
        let cause = match context.read(&file.path) {
            Ok(source) if source.text().trim().is_empty() => "it is empty".to_owned(),
            Ok(source) if source.text().starts_with("---\n") && frontmatter(&source).is_none() => {
                "its frontmatter is not closed".to_owned()
            }
            Ok(source) => return Some(source),
            Err(cause) => cause.to_string(),
        };
        self.unread.push(format!("{} ({cause})", file.name));
        None
    }
}

/// The `status` in the frontmatter. A project has hundreds of these files, and only one line of each is needed,
/// so they are not parsed.
fn status(source: &Source) -> Option<&str> {
    let value = frontmatter(source)?
        .lines()
        .filter(|line| !line.starts_with([' ', '\t']))
        .find_map(|line| label::opening(line, "status"))?;
    let value = value.split(" #").next()?.trim().trim_matches(['"', '\'']);
    (!value.is_empty()).then_some(value)
}

fn frontmatter(source: &Source) -> Option<&str> {
    let (opening, rest) = source.text().trim_start().split_once('\n')?;
    let (inside, _) = rest.split_once("\n---").filter(|_| opening.trim_end() == "---")?;
    Some(inside)
}
