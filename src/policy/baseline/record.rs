//! Brings a baseline up to date, and drops no entry that the run could not speak for.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::entry::BaselineEntry;
use super::{Baseline, OUTSIDE_VAULT, file, ran_in_full};
use crate::Target;
use crate::policy::{Known, Policy};
use crate::tree::sparse::LeftOut;

impl Baseline {
    /// The new text of the file. `searched` is where the run looked for targets: one that is gone from there is dropped.
    pub fn updated(&self, targets: &[(Policy<'_>, &Target)], searched: &[PathBuf]) -> String {
        let tree = &self.tree;
        let mut paths = targets.iter().map(|(policy, _)| policy.path);
        let outside_vault = paths.find(|path| self.key(path) == OUTSIDE_VAULT);
        let audited: BTreeMap<_, _> = targets
            .iter()
            .map(|(policy, target)| ((self.key(policy.path), policy.audit.name().to_owned()), (policy, *target)))
            .collect();
        let left_out = LeftOut::new(self.folder());
        let is_gone = |path: &Path| !tree.is_saved(path) && !left_out.holds(path);

        let mut kept = Vec::new();
        let moved = self.after_moves(outside_vault);
        for (entry, place) in moved.places(outside_vault) {
            let is_settled =
                place.is_some_and(|place| match audited.get(&(entry.target.clone(), entry.audit.clone())) {
                    Some((policy, target)) => {
                        let is_out_of_sight = !tree.is_saved(&place.file) && left_out.holds(&place.file);
                        !target.is_partial && ran_in_full(&entry.rule, policy, &target.checks) && !is_out_of_sight
                    }
                    None => searched.iter().any(|folder| place.target.starts_with(folder)) && is_gone(&place.target),
                });
            if !is_settled {
                kept.push(entry.clone());
            }
        }
        let mut found = Vec::new();
        for ((key, _), (policy, target)) in &audited {
            let root = policy.root();
            found.extend(target.findings.iter().map(|finding| BaselineEntry::of(finding, key, policy, root)));
        }
        file::render(merged(found, kept))
    }
}

/// One entry for each group of identical findings, and what the kept entries record beyond those.
fn merged(found: Vec<BaselineEntry>, kept: Vec<BaselineEntry>) -> Vec<BaselineEntry> {
    let identity = |entry: &BaselineEntry| format!("{}\0{}\0{}", entry.target, entry.audit, entry.identity());
    let identities: BTreeSet<_> = found.iter().map(identity).collect();
    let mut known = Known::default();
    for entry in &found {
        known.add_faults(&identity(entry), &entry.faults, usize::MAX);
    }
    let mut entries = found;
    for mut entry in kept {
        let identity = identity(&entry);
        entry.faults.retain(|fault| !known.take_faults(&identity, std::slice::from_ref(fault)));
        if !entry.faults.is_empty() || !identities.contains(&identity) {
            entries.push(entry);
        }
    }
    let mut counts = BTreeMap::new();
    for entry in entries {
        let count = entry.count;
        let total: &mut usize = counts.entry(BaselineEntry { count: 0, ..entry }).or_default();
        *total = total.saturating_add(count);
    }
    counts.into_iter().map(|(entry, count)| BaselineEntry { count, ..entry }).collect()
}
