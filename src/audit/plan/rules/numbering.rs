//! Phases and their parts are numbered in sequence, from any start.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::audit::plan::catalogue::PHASE_NUMBERING;
use crate::audit::plan::model::{Phase, PhaseId, Plan};
use crate::finding::Finding;
use crate::words;

type Numbered<'a> = (&'a PhaseId, &'a str);

pub(super) fn numbering(plan: &Plan<'_>) -> Vec<Finding> {
    let phases: Vec<Numbered<'_>> = plan.phases.iter().map(|phase| (&phase.id, phase.at)).collect();
    let mut findings = repeats(plan, &phases);
    if plan.unread_phases.is_empty() {
        findings.extend(number_gaps(plan, &phases));
        findings.extend(letter_gaps(plan, &phases));
    } else if !phases.is_empty() {
        findings.extend(plan.unread_phases.iter().map(|at| unread(plan, at)));
    }
    findings.extend(disorder(plan));
    findings.extend(plan.phases.iter().flat_map(|phase| parts(plan, phase)));
    findings
}

fn finding(plan: &Plan<'_>, (id, at): Numbered<'_>, message: String, help: impl Into<String>) -> Finding {
    plan.phase_finding(&PHASE_NUMBERING, at, id, message, help)
}

fn unread(plan: &Plan<'_>, at: &str) -> Finding {
    let subject = words::excerpt(at.trim_start_matches('#'), 50);
    let message = format!("no phase number can be read from \"{subject}\"; expected one such as 2, 2a or 2.5");
    Finding::new(&PHASE_NUMBERING, plan.place(at), subject, message, "Write the heading as `### Phase 2: Name`.")
}

fn repeats(plan: &Plan<'_>, all: &[Numbered<'_>]) -> Vec<Finding> {
    let mut first: FxHashMap<&PhaseId, &str> = FxHashMap::default();
    let repeat = |&(id, at): &Numbered<'_>, earlier: &str| {
        let message = format!("{} is numbered twice; expected each number once", id.subject());
        finding(plan, (id, at), message, "Renumber one of them.")
            .with_fault("repeated")
            .with_related(plan.place(earlier), "first used here")
    };
    let mut findings = Vec::new();
    for numbered in all {
        match first.get(numbered.0) {
            Some(earlier) => findings.push(repeat(numbered, earlier)),
            None => _ = first.insert(numbered.0, numbered.1),
        }
    }
    findings
}

fn number_gaps(plan: &Plan<'_>, all: &[Numbered<'_>]) -> Vec<Finding> {
    let numeric = all.iter().rev().filter(|(id, _)| id.is_numeric());
    let ordered: BTreeMap<_, _> = numeric.map(|numbered| (magnitude(numbered.0), *numbered)).collect();
    let gap = |(before, after): (&Numbered<'_>, &Numbered<'_>)| {
        let next = successor(&before.0.stem);
        let message = format!("{} follows Phase {}; expected Phase {next}", after.0.subject(), before.0.stem);
        (after.0.stem != next).then(|| {
            finding(plan, *after, message, format!("Renumber from here, or add Phase {next}."))
                .with_fault(format!("follows {}", before.0.stem))
        })
    };
    ordered.values().zip(ordered.values().skip(1)).filter_map(gap).collect()
}

fn letter_gaps(plan: &Plan<'_>, all: &[Numbered<'_>]) -> Vec<Finding> {
    let ordered: BTreeMap<_, _> = all.iter().rev().filter_map(|it| Some(((&it.0.stem, it.0.letter()?), *it))).collect();
    let mut findings = Vec::new();
    for (((stem, letter), before), ((next_stem, next_letter), after)) in ordered.iter().zip(ordered.iter().skip(1)) {
        if stem == next_stem && *next_letter != letter + 1 {
            let next = format!("{stem}{}", char::from(letter + 1));
            let message = format!("{} follows {}; expected {next}", after.0, before.0);
            findings.push(
                finding(plan, *after, message, format!("Reletter from here, or add {next}."))
                    .with_fault(format!("follows {}", before.0)),
            );
        }
    }
    findings
}

/// A table may list its phases in the order of work, so only phases that are written out count.
fn disorder(plan: &Plan<'_>) -> Option<Finding> {
    let written: Vec<_> = plan.phases.iter().filter(|it| it.id.is_numeric() && !it.at.contains('|')).collect();
    let is_new = |index: usize| written[..index].iter().all(|it| it.id != written[index].id);
    let descent = (1..written.len()).find(|index| magnitude(&written[*index].id) < magnitude(&written[index - 1].id));
    let index = descent.filter(|index| is_new(*index))?;
    let (before, phase) = (written[index - 1], written[index]);
    let message =
        format!("{} comes after {}; expected the phases in rising order", phase.id.subject(), before.id.subject());
    Some(
        finding(plan, (&phase.id, phase.at), message, "Move it up, or renumber the phases.").with_fault("out of order"),
    )
}

fn parts(plan: &Plan<'_>, phase: &Phase<'_>) -> Vec<Finding> {
    let all = phase.parts.iter().map(|(id, at)| (id, *at));
    let (own, strays): (Vec<Numbered<'_>>, Vec<_>) = all.partition(|(id, _)| id.stem == phase.id.stem);
    let stray = |&(id, at): &Numbered<'_>| {
        let message =
            format!("part {id} is under {}; expected its label to start with {}", phase.id.subject(), phase.id.stem);
        finding(plan, (id, at), message, format!("Relabel it, or move it under Phase {}.", id.stem))
            .with_fault("under another phase")
    };
    let mut findings: Vec<_> = strays.iter().map(stray).collect();
    // The parts of "Phase 4a" are 4a.1 and 4a.2, which are not told apart.
    if phase.id.part.is_empty() {
        findings.extend(repeats(plan, &own));
    }
    // A stray label leaves a hole among the others, which is the same fault.
    if strays.is_empty() {
        findings.extend(letter_gaps(plan, &own));
    }
    findings
}

/// Orders numbers of any length.
fn magnitude(id: &PhaseId) -> (usize, &str) {
    (id.stem.len(), &id.stem)
}

fn successor(digits: &str) -> String {
    let kept = digits.trim_end_matches('9');
    let zeros = "0".repeat(digits.len() - kept.len());
    match kept.bytes().next_back() {
        Some(last) => format!("{}{}{zeros}", &kept[..kept.len() - 1], char::from(last + 1)),
        None => format!("1{zeros}"),
    }
}
