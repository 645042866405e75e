//! The outcomes of checks, and the exit status.

use crate::audit::{Audit, Audited, Extent, Gap};
use crate::{Check, Finding, Outcome, Severity, Target};

/// Each check as far as it ran, before its findings are weighed.
pub(super) fn checks(audit: Audit, audited: &Audited, is_wanted: impl Fn(&str) -> bool) -> Vec<Check> {
    let check = |name: &&'static str| {
        if !is_wanted(name) {
            return Check { name, outcome: Outcome::Skipped, reason: Some("deselected".into()), deselected: true };
        }
        let gaps: Vec<_> = audited.gaps.iter().filter(|gap| gap.check == *name).collect();
        let outcome = match &gaps[..] {
            [] => Outcome::Passed,
            _ if gaps.iter().any(|gap| gap.extent == Extent::Whole) => Outcome::Skipped,
            _ => Outcome::Incomplete,
        };
        let mut reasons: Vec<_> = gaps.iter().map(|gap| gap.reason.as_str()).collect();
        reasons.dedup();
        Check { name, outcome, reason: (!gaps.is_empty()).then(|| reasons.join("; ")), deselected: false }
    };
    audit.description().checks.iter().filter(|name| !audited.inapplicable_checks.contains(name)).map(check).collect()
}

pub(super) fn mark_failures(checks: &mut [Check], gaps: &[Gap], findings: &[Finding]) {
    for check in checks {
        let is_unconfirmed = gaps.iter().any(|gap| gap.check == check.name && gap.extent == Extent::Unconfirmed);
        let has_fault = findings.iter().any(|it| it.severity > Severity::Info && it.rule.check == check.name);
        if has_fault && !is_unconfirmed {
            check.outcome = Outcome::Failed;
        }
    }
}

/// What makes a run fail.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Gate {
    /// `None` leaves it to each target's config.
    pub fail_on: Option<Severity>,
    pub require_complete: bool,
}

impl Gate {
    pub fn exit_status(self, targets: &[Target]) -> u8 {
        let is_unchecked = |target: &Target| target.error.is_some() || self.require_complete && target.has_gaps();
        if targets.iter().any(|target| !target.is_incidental && is_unchecked(target)) {
            return 2;
        }
        u8::from(targets.iter().any(|target| target.worst() >= Some(target.fail_on)))
    }
}
