//! Turns an audit's raw findings into a target: selection, suppression, baseline, order and verdict.

mod baseline;
mod config;
mod earlier;
mod known;
mod overflow;
mod selection;
mod snapshot;
mod suppression;
mod verdict;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use baseline::{Baseline, Baselines};
pub(crate) use config::{Config, ConfigChoice, Configs};
pub(crate) use known::Known;
pub(crate) use selection::Selectors;
use sha2::{Digest, Sha256};
pub use snapshot::Snapshot;
pub(crate) use verdict::Gate;

use crate::audit::{Audit, Audited, Shape};
use crate::since::Untracked;
use crate::tree::{checkout, paths};
use crate::{Check, Error, Finding, Rule, Severity, Target, Verdict};

/// Everything that decides which of one target's findings are reported.
pub(crate) struct Policy<'a> {
    pub audit: Audit,
    pub path: &'a Path,
    pub config: Arc<Config>,
    pub flags: &'a Selectors,
    pub suppressions: bool,
    /// Empty unless the request is for tracked files only.
    pub untracked: &'a Untracked,
    /// The request's gate, which wins over the config's.
    pub fail_on: Option<Severity>,
    pub focus: Option<&'a [PathBuf]>,
}

impl Policy<'_> {
    /// `earlier` gives the findings that the target had at the base of `--since`. It is called only if there are any now.
    pub fn apply(
        &self,
        audited: Result<Audited, Error>,
        baseline: Option<Arc<Baseline>>,
        earlier: impl FnOnce() -> Arc<[Finding]>,
    ) -> Target {
        let mut audited = match audited {
            Ok(audited) => audited,
            Err(error) => return self.failed(error),
        };
        let mut checks = verdict::checks(self.audit, &audited, |check| self.wants_check(check));
        let mut findings = std::mem::take(&mut audited.findings);
        findings.retain(|finding| self.reports(finding));
        let suppressed = if self.suppressions { self.suppress(&audited, &checks, &mut findings) } else { 0 };

        let is_partial = self.focus.is_some() || audited.is_scoped;
        let root = self.root();
        for finding in &mut findings {
            finding.severity = self.config.severity(finding.rule).unwrap_or(finding.severity);
            let path = self.portable_path(finding.location.path(), root);
            finding.fingerprint = fingerprint(finding.rule.id(), &path, &finding.subject);
        }
        findings.sort_by(|a, b| order(a).cmp(&order(b)));
        if !findings.is_empty() {
            earlier::mark_preexisting(&mut findings, &earlier());
            // Of identical findings the baseline hides the first, which must not be the one that is new.
            findings.sort_by_key(|finding| !finding.is_preexisting);
        }
        let mut baselined = 0;
        if let Some(baseline) = baseline {
            let hidden = baseline.hide(self, is_partial, &checks, &mut findings);
            baselined = hidden.count;
            audited.notices.extend(hidden.notice);
        }
        let preexisting = findings.extract_if(.., |finding| finding.is_preexisting).count();
        let is_full_audit = !is_partial && preexisting == 0 && self.own_rules().all(|rule| self.wants(rule));
        verdict::mark_failures(&mut checks, &audited.gaps, &findings);
        audited.notices.extend(overflow::cut(&mut findings, &mut checks));
        Target {
            audit: self.audit,
            path: self.path.to_owned(),
            dialect: Some(audited.dialect),
            verdict: audited.verdict.map_or_else(|| self.audit.description().verdict(&findings), |own| own(&findings)),
            error: None,
            checks,
            counts: audited.counts,
            findings,
            suppressed,
            baselined,
            preexisting,
            fail_on: self.fail_on(),
            notices: audited.notices,
            overview: Some(audited.overview),
            is_partial,
            is_incidental: false,
            owns_documents: audited.owns_documents,
            timestamp_file: audited.timestamp_file.filter(|_| is_full_audit),
        }
    }

    pub fn wants(&self, rule: &Rule) -> bool {
        self.flags.over(&self.config.selectors, rule)
    }

    pub fn excludes(&self, file: &Path) -> bool {
        self.config.excludes_within(file, self.path) || self.untracked.holds(file)
    }

    /// Whether the user turned off the whole audit, so that a walk need not report its targets.
    pub fn leaves_out_audit(&self) -> bool {
        !self.own_rules().any(|rule| self.wants(rule)) && !self.flags.selects_general()
    }

    fn fail_on(&self) -> Severity {
        self.fail_on.or(self.config.fail_on).unwrap_or(Severity::Major)
    }

    /// Whether `select`, as a flag or in the config, names the audit or one of its rules.
    pub fn selects_audit(&self) -> bool {
        let mut selectors = self.flags.select.iter().chain(&self.config.selectors.select);
        selectors.any(|selector| self.own_rules().any(|rule| selector.matches(rule)))
    }

    /// Whether a rule's silence shows that it has nothing to report.
    fn ran_in_full(&self, rule: &Rule, checks: &[Check]) -> bool {
        self.wants(rule) && checks.iter().all(|check| check.name != rule.check || check.reason.is_none())
    }

    fn suppress(&self, audited: &Audited, checks: &[Check], findings: &mut Vec<Finding>) -> usize {
        let sources = audited.sources.iter().filter(|source| self.is_in_focus(source.path()));
        let is_ours = |rule: &Rule| [self.audit.name(), "general"].contains(&rule.family());
        let outcome = suppression::apply(sources, findings, |rule| is_ours(rule) && self.ran_in_full(rule, checks));
        findings.extend(outcome.unused.into_iter().filter(|finding| self.reports(finding)));
        outcome.suppressed
    }

    fn reports(&self, finding: &Finding) -> bool {
        let path = finding.location.path();
        self.wants(finding.rule)
            && (self.is_in_focus(path) || finding.related().any(|(place, _)| self.is_in_focus(place.path())))
            && !self.excludes(path)
            && !self.config.ignores_at(finding.rule, path, self.path)
    }

    fn is_in_focus(&self, path: &Path) -> bool {
        self.focus.is_none_or(|files| files.iter().any(|file| file == path))
    }

    fn wants_check(&self, check: &str) -> bool {
        self.own_rules().any(|rule| rule.check == check && self.wants(rule))
    }

    fn own_rules(&self) -> impl Iterator<Item = &'static Rule> {
        self.audit.description().rules.iter().copied()
    }

    fn root(&self) -> &Path {
        root_of(self.audit, self.path)
    }

    /// A path that is the same on every machine. Outside the root, as memory files are, only the name is.
    fn portable_path(&self, path: &Path, root: &Path) -> String {
        if path.starts_with(root) { paths::relative(path, root) } else { paths::name(path).into_owned() }
    }

    fn failed(&self, error: Error) -> Target {
        Target {
            audit: self.audit,
            path: self.path.to_owned(),
            dialect: None,
            verdict: Verdict::Error,
            error: Some(error),
            checks: Vec::new(),
            counts: Vec::new(),
            findings: Vec::new(),
            suppressed: 0,
            baselined: 0,
            preexisting: 0,
            fail_on: self.fail_on(),
            notices: Vec::new(),
            overview: None,
            is_partial: false,
            is_incidental: false,
            owns_documents: false,
            timestamp_file: None,
        }
    }
}

/// Where the paths in a target's fingerprints start.
fn root_of(audit: Audit, target: &Path) -> &Path {
    let description = audit.description();
    let project = (description.project_folder)(target);
    match description.shape {
        Shape::Standalone => project,
        Shape::File | Shape::Folder => checkout::repository(project).unwrap_or(project),
    }
}

fn order(finding: &Finding) -> impl Ord {
    let start = finding.location.text().map(|(_, span)| span.start);
    let path = finding.location.path().as_os_str();
    (std::cmp::Reverse(finding.severity), path, start, finding.rule.id(), &finding.subject, &finding.message)
}

fn fingerprint(rule: &str, path: &str, subject: &str) -> String {
    let digest =
        Sha256::new().chain_update(rule).chain_update([0]).chain_update(path).chain_update([0]).chain_update(subject);
    format!("{:016x}", digest.finalize().iter().take(8).fold(0, |value: u64, byte| value << 8 | u64::from(*byte)))
}
