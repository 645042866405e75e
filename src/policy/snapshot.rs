//! The findings of one moment, kept in order to tell later which ones the work since has brought in.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Known;
use crate::{Finding, Report, Severity, Target};

/// The findings of some reports. Unlike a baseline it is short-lived, and in doubt it counts a finding as old.
#[derive(Debug, Clone)]
pub struct Snapshot {
    least: Severity,
    targets: BTreeMap<PathBuf, RecordedTarget>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct RecordedTarget {
    was_checked: bool,
    /// The reason for each check that fell short, by the check's name.
    gaps: BTreeMap<String, String>,
    findings: Vec<RecordedFinding>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct RecordedFinding {
    fingerprint: String,
    faults: Vec<String>,
    rule: String,
    subject: String,
    path: PathBuf,
    is_critical: bool,
}

impl Snapshot {
    /// Records the findings that are at least as severe as `least`. Milder ones never count as new.
    pub fn of(reports: &[Report], least: Severity) -> Self {
        let targets = reports.iter().flat_map(Report::targets);
        Self {
            least,
            targets: targets.map(|target| (target.path.clone(), RecordedTarget::of(target, least))).collect(),
        }
    }

    /// Whether the target was there when the snapshot was taken.
    pub fn has_target(&self, target: &Target) -> bool {
        self.targets.contains_key(&target.path)
    }

    /// The paths of the targets that could be audited when the snapshot was taken.
    pub fn checked_targets(&self) -> impl Iterator<Item = &std::path::Path> {
        self.targets.iter().filter(|(_, target)| target.was_checked).map(|(path, _)| path.as_path())
    }

    /// The targets of a later report, each with the findings that the snapshot does not account for.
    pub fn new_findings<'r>(&self, report: &'r Report) -> Vec<(&'r Target, Vec<&'r Finding>)> {
        let all_recorded = || self.targets.values().flat_map(|target| &target.findings);
        // A renamed file takes its findings along, under new fingerprints.
        let in_vanished_files = all_recorded().filter(|recorded| !report.tree.exists(&recorded.path));
        let mut moved: Known<_> = in_vanished_files.map(|recorded| (&*recorded.rule, &*recorded.subject)).collect();

        let mut new_by_target = Vec::new();
        for target in &report.targets {
            let mut new: Vec<_> = target.findings.iter().filter(|finding| finding.severity >= self.least).collect();
            match self.targets.get(&target.path) {
                Some(before) => before.retain_new(target, &mut new),
                // A clone or a worktree of the project brings the project's findings with it.
                None => {
                    let mut known = known_from(all_recorded());
                    new.retain(|finding| known.is_new(finding));
                }
            }
            new.retain(|finding| {
                !(report.tree.exists(finding.location.path()) && moved.take(&(finding.rule.id(), &*finding.subject)))
            });
            new_by_target.push((target, new));
        }
        new_by_target
    }

    /// The snapshot as text, for another process of the same version of docvitals to read.
    /// `None` if a path in it is not Unicode.
    pub fn to_text(&self) -> Option<String> {
        serde_json::to_string(&(env!("CARGO_PKG_VERSION"), self.least.name(), &self.targets)).ok()
    }

    /// `None` if the text is damaged or comes from another version, whose rules would differ.
    pub fn from_text(text: &str) -> Option<Self> {
        let (version, least, targets): (String, String, _) = serde_json::from_str(text).ok()?;
        (version == env!("CARGO_PKG_VERSION")).then_some(Self { least: least.parse().ok()?, targets })
    }
}

fn known_from<'a>(findings: impl IntoIterator<Item = &'a RecordedFinding>) -> Known {
    let mut known = Known::default();
    for finding in findings {
        known.add_faults(&finding.fingerprint, &finding.faults, 1);
    }
    known
}

impl RecordedTarget {
    fn of(target: &Target, least: Severity) -> Self {
        let gaps = target.checks.iter().filter_map(|check| Some((check.name.to_owned(), check.reason.clone()?)));
        let findings =
            target.findings.iter().filter(|finding| finding.severity >= least).map(|finding| RecordedFinding {
                fingerprint: finding.fingerprint.clone(),
                faults: finding.faults.clone(),
                rule: finding.rule.id().into(),
                subject: finding.subject.clone(),
                path: finding.location.path().into(),
                is_critical: finding.severity == Severity::Critical,
            });
        Self { was_checked: target.error.is_none(), gaps: gaps.collect(), findings: findings.collect() }
    }

    fn retain_new(&self, target: &Target, findings: &mut Vec<&Finding>) {
        let mut known = known_from(&self.findings);
        findings.retain(|finding| self.was_checked && known.is_new(finding));
        // One critical finding can stand for several faults. After a partial repair, the rest are reported singly.
        for gathered in self.findings.iter().filter(|recorded| recorded.is_critical && recorded.faults.len() > 1) {
            findings.retain(|finding| {
                let is_same_place = finding.rule.id() == gathered.rule && finding.location.path() == gathered.path;
                !(is_same_place && gathered.faults.contains(&finding.subject))
            });
        }
        findings.retain(|finding| !self.was_out_of_sight(target, finding));
    }

    /// Whether the finding's check sees more now than it did then, so that the fault may be an old one.
    fn was_out_of_sight(&self, target: &Target, finding: &Finding) -> bool {
        let now = target.checks.iter().find(|check| check.name == finding.rule.check);
        let then = self.gaps.get(finding.rule.check);
        now.zip(then).is_some_and(|(now, then)| now.reason.as_ref() != Some(then))
    }
}
