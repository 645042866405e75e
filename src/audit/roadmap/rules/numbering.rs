//! Rules about the roadmap's phase numbers.

use crate::audit::roadmap::catalogue as rule;
use crate::audit::roadmap::id::PhaseId;
use crate::audit::roadmap::model::Project;
use crate::audit::roadmap::phases::{Key, Numbers, Phase, Roadmap};
use crate::finding::Finding;
use crate::words;

/// One finding for each run of missing numbers, on the phase that follows it.
pub(super) fn gaps(project: &Project, roadmap: &Roadmap) -> Vec<Finding> {
    let live: Vec<_> = roadmap.live().filter_map(|phase| Some((phase.key.id()?, phase))).collect();
    let milestones = live.chunk_by(|a, b| a.0.milestone == b.0.milestone);
    milestones.flat_map(|phases| gaps_in_milestone(project, roadmap, phases)).collect()
}

fn gaps_in_milestone(project: &Project, roadmap: &Roadmap, live: &[(&PhaseId, &Phase)]) -> Vec<Finding> {
    let (Some((lowest, first)), Some((highest, _))) = (live.first(), live.last()) else { return Vec::new() };
    let continues = project.dialect.numbering_continues;
    let help = format!("Add what is missing or renumber the phases, with {}.", project.dialect.phase_command);
    let milestone = lowest.milestone;
    let key = |number| Key::Number(PhaseId::whole(number).in_milestone(milestone));

    let all = roadmap.all();
    let from = all.partition_point(|phase| phase.key < key(lowest.number()));
    let declared = all[from..].iter().map_while(|phase| phase.key.id().filter(|id| id <= highest));
    // Where phases may be split, `7A` or `7.1` stands for 7. Elsewhere an insertion needs the phase that it follows.
    let present = declared.filter(|id| continues || id.is_whole()).map(|id| (id.number(), id.number()));
    let ranged = if milestone.is_none() { roadmap.ranged.runs() } else { &[] };
    let outside = [(0, if continues { lowest.number() } else { 0 }), (highest.number() + 1, u64::MAX - 1)];
    let numbers = Numbers::of(present.chain(ranged.iter().copied()).chain(outside));

    let gap = |(from, to): (u64, u64)| {
        let (_, next) = live[live.partition_point(|(id, _)| id.number() < to)];
        let (subject, verb) = match from == to {
            true => (key(from).to_string(), "is"),
            false => (format!("Phases {} to {}", key(from).bare(), key(to).bare()), "are"),
        };
        let rule_of_numbers = if continues || from > 1 { "numbers run without gaps" } else { "the list starts at 1" };
        let message = format!("{subject} {verb} missing before {}; {rule_of_numbers}", next.key);
        Finding::new(&rule::PHASE_GAP, next.at.clone(), subject, message, &help)
    };
    let zeroth = (**lowest == PhaseId::whole(0)).then(|| {
        Finding::new(&rule::PHASE_GAP, first.at.clone(), "Phase 0", "the list has a Phase 0; numbers start at 1", &help)
    });
    zeroth.into_iter().chain(numbers.holes().map(gap)).collect()
}

pub(super) fn duplicates(project: &Project, roadmap: &Roadmap) -> Vec<Finding> {
    let duplicate = |phase: &Phase| {
        let (second, others) = phase.repeats.split_first()?;
        let message = format!("{} is declared again here; each number belongs to one phase", phase.key);
        let help = format!("Remove one, or renumber it with {}.", project.dialect.phase_command);
        let finding = Finding::new(&rule::PHASE_DUPLICATE, second.clone(), phase.key.to_string(), message, help)
            .about(phase.key.part())
            .with_faults((1..=phase.repeats.len()).map(|nth| format!("repeat {nth}")))
            .with_related(phase.at.clone(), format!("{} is `{}`", phase.key, words::excerpt(&phase.name, 50)));
        Some(others.iter().fold(finding, |finding, at| finding.with_related(at.clone(), "declared again")))
    };
    roadmap.live().filter_map(duplicate).collect()
}
