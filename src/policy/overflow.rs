//! The limit on the findings of one file, which keeps every format's output within bounds.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use crate::tree::paths;
use crate::{Check, Finding, Outcome};

const MOST_FINDINGS_IN_A_FILE: usize = 25_000;

/// Drops the findings past the limit, marks their checks as incomplete, and gives a notice for each such file.
/// The findings must be in order, worst first, so that the verdict and the exit status stay the same.
pub(super) fn cut(findings: &mut Vec<Finding>, checks: &mut [Check]) -> Vec<String> {
    if findings.len() <= MOST_FINDINGS_IN_A_FILE {
        return Vec::new();
    }
    let mut counts = BTreeMap::<PathBuf, usize>::new();
    let mut cut_checks = BTreeSet::new();
    findings.retain(|finding| {
        let count = counts.entry(finding.location.path().to_owned()).or_default();
        *count += 1;
        if *count > MOST_FINDINGS_IN_A_FILE {
            cut_checks.insert(finding.rule.check);
        }
        *count <= MOST_FINDINGS_IN_A_FILE
    });
    let reason = format!("only the first {MOST_FINDINGS_IN_A_FILE} findings of a file are listed");
    for check in checks.iter_mut().filter(|check| cut_checks.contains(check.name)) {
        check.reason = Some(check.reason.take().map_or_else(|| reason.clone(), |other| format!("{other}; {reason}")));
        if check.outcome == Outcome::Passed {
            check.outcome = Outcome::Incomplete;
        }
    }
    counts.retain(|_, count| *count > MOST_FINDINGS_IN_A_FILE);
    counts.iter().map(|(file, count)| format!("{} has {count} findings, and {reason}", paths::name(file))).collect()
}
