//! The plans, summaries and verifications in a GSD phase's directory, by their names alone.

use super::Numbering;
use crate::audit::roadmap::evidence::PlanId;
use crate::audit::roadmap::id::take_number;
use crate::audit::roadmap::model::{Directory, PlanFile};
use crate::text;
use crate::tree::DirEntry;

pub(super) fn add(directory: &mut Directory, entries: Vec<DirEntry>, numbering: Numbering) {
    for DirEntry { name, path, is_dir, .. } in entries {
        let upper = name.to_ascii_uppercase();
        let stem = upper.strip_suffix(".MD").unwrap_or_default();
        // `02-01-PLAN.md` may have a slug before or after its kind. A folder of plans may hold any of them.
        let is = |kind: &str| stem.split('-').any(|word| word == kind);
        let plan_files = match () {
            // `02-PLAN-VERIFICATION.md` is a review of the plans, and says nothing of the work.
            () if stem.ends_with("VERIFICATION") && !is("PLAN") => &mut directory.verifications,
            () if is("SUMMARY") => &mut directory.summaries,
            () if is("PLAN") || is_dir && upper == "PLANS" => &mut directory.plans,
            () => continue,
        };
        let number = numbering.take(stem).and_then(|(_, rest)| take_number(rest.strip_prefix('-')?));
        plan_files.push(PlanFile { number: number.map(|(number, _)| number), name, path });
    }
}

/// The id in the name of a plan or summary. A file for the whole phase has the phase's own id.
pub(super) fn id_in_name(name: &str, phase: &PlanId) -> PlanId {
    let numbers = numbers(name);
    if numbers.starts_with(phase) { numbers } else { [phase.clone(), numbers].concat() }
}

/// The plan that a checklist item such as `02-01-PLAN.md — Parser` or `Plan 02-01: Parser` stands for.
pub(super) fn id_in_checklist(item: &str) -> Option<PlanId> {
    let item = item.trim_start_matches(['*', '_', '`', '[']);
    let item = text::after_word(item, "plan").unwrap_or(item);
    let name = item.split(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '-' | '.' | '_')).next()?;
    // Without a hyphen, `2.1` is more likely a task or a criterion.
    let numbers = numbers(name);
    (name.contains('-') && numbers.len() > 1).then_some(numbers)
}

/// The first run of numbers in a name, without their padding. `02-01-PLAN`, `02.01-SUMMARY` and `02-PLAN-01` agree.
pub(super) fn numbers(name: &str) -> PlanId {
    let is_number = |word: &&str| text::starts_with_digit(word) && text::split_digits(word).1.len() <= 1;
    let words = text::words(name).filter(|word| !text::is_one_of(word, &["plan", "summary"]));
    let run = words.skip_while(|word| !is_number(word)).take_while(is_number);
    run.map(|number| number.trim_start_matches('0').to_ascii_lowercase()).collect()
}
