//! The plans and summaries in a GSD phase's directory, by their names alone.

use super::Numbering;
use crate::audit::roadmap::id::take_number;
use crate::audit::roadmap::model::{Directory, PlanFile};
use crate::tree::DirEntry;

pub(super) fn add(directory: &mut Directory, entries: Vec<DirEntry>, numbering: Numbering) {
    for DirEntry { name, path, is_dir, .. } in entries {
        let upper = name.to_ascii_uppercase();
        let stem = upper.strip_suffix(".MD").unwrap_or_default();
        // `02-01-PLAN.md` may have a slug before or after its kind. A folder of plans may hold any of them.
        let is = |kind: &str| stem.split('-').any(|word| word == kind);
        let plan_files = match () {
            () if is("SUMMARY") => &mut directory.summaries,
            () if is("PLAN") || is_dir && upper == "PLANS" => &mut directory.plans,
            () => continue,
        };
        let number = numbering.take(stem).and_then(|(_, rest)| take_number(rest.strip_prefix('-')?));
        plan_files.push(PlanFile { number: number.map(|(number, _)| number), name, path });
    }
}
