//! Outcomes, verdicts and the exit status.

use crate::audit::{Audit, Audited, Extent, Gap};
use crate::{Check, Finding, Outcome, Request, Severity, Target, Verdict};

/// Each check as far as it ran, before its findings are weighed.
pub(super) fn checks(audited: &Audited, is_wanted: impl Fn(&str) -> bool) -> Vec<Check> {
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
    audited.checks.iter().map(check).collect()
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

pub(super) fn verdict(audit: Audit, findings: &[Finding]) -> Verdict {
    match (audit, findings.iter().map(Finding::severity).max().unwrap_or(Severity::Info)) {
        (Audit::Roadmap | Audit::Vault, Severity::Info) => Verdict::Healthy,
        (Audit::Roadmap, _) => Verdict::Issues,
        (Audit::Vault, Severity::Critical) => Verdict::Critical,
        (Audit::Vault, _) => Verdict::Warning,
        (Audit::Plan, Severity::Critical) => Verdict::Blocked,
        (Audit::Plan, Severity::Major) => Verdict::NeedsWork,
        (Audit::Plan, _) => Verdict::Ready,
    }
}

pub(crate) fn exit_status(targets: &[Target], request: &Request) -> u8 {
    let has_gap = |target: &Target| target.checks.iter().any(|check| check.reason.is_some() && !check.deselected);
    if targets.iter().any(|target| target.error.is_some() || request.require_complete && has_gap(target)) {
        return 2;
    }
    u8::from(targets.iter().any(|target| target.worst() >= Some(request.fail_on)))
}
