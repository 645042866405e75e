//! Findings that a team has accepted for now, so that only new ones are reported.

mod file;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use file::Entry;
use rustc_hash::FxHashMap;

use super::{Policy, fingerprint};
use crate::audit::Audit;
use crate::workspace::{ReadError, Workspace, paths};
use crate::{Check, Error, Finding, Rule, Target, words};

const FILE_NAME: &str = "docvitals-baseline.json";
/// Stands for a vault outside the project, whose path differs from one machine to the next.
const OUTSIDE_VAULT: &str = "(vault)";

/// The baselines that a run has read.
#[derive(Debug, Default)]
pub(crate) struct Baselines(Mutex<BTreeMap<PathBuf, Arc<Baseline>>>);

#[derive(Debug, Clone)]
pub(crate) struct Baseline {
    pub path: PathBuf,
    by_target: BTreeMap<String, Vec<Entry>>,
}

pub(super) struct Hidden {
    pub count: usize,
    pub notice: Option<String>,
}

impl Baselines {
    /// The nearest baseline upward from the target. A vault with none of its own takes the project's.
    pub fn of(&self, audit: Audit, target: &Path, workspace: &Workspace) -> Result<Option<Arc<Baseline>>, Error> {
        let project = workspace.cwd.ancestors().filter(|_| audit == Audit::Vault);
        let mut candidates = target.ancestors().chain(project).map(|folder| folder.join(FILE_NAME));
        let Some(path) = candidates.find(|path| path.exists()) else { return Ok(None) };
        let mut read = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !read.contains_key(&path) {
            read.insert(path.clone(), Arc::new(Baseline::read(&path, workspace)?));
        }
        Ok(read.get(&path).cloned())
    }

    /// The baseline to record a target in: the one that it has, else a new one at its project's root.
    pub fn home_of(&self, audit: Audit, target: &Path, workspace: &Workspace) -> Result<Baseline, Error> {
        if let Some(existing) = self.of(audit, target, workspace)? {
            return Ok(Baseline::clone(&existing));
        }
        let project = paths::repository(&workspace.cwd).unwrap_or(&workspace.cwd);
        let parent = target.parent().unwrap_or(target);
        let is_ours = audit == Audit::Vault || target.starts_with(project);
        let folder = if is_ours { project } else { paths::repository(parent).unwrap_or(parent) };
        Ok(Baseline { path: folder.join(FILE_NAME), by_target: BTreeMap::new() })
    }

    /// A notice for each baseline that has entries of deleted or moved targets.
    pub fn vanished_targets(&self, workspace: &Workspace) -> Vec<String> {
        let notice = |baseline: &Arc<Baseline>| {
            let gone: Vec<_> = baseline.by_target.keys().filter(|target| !baseline.target_exists(target)).collect();
            let (shown, names) = (workspace.display(&baseline.path), words::list(&gone, 3));
            (!gone.is_empty())
                .then(|| format!("{shown} has entries for {names}, now gone; `docvitals baseline` removes them"))
        };
        self.0.lock().unwrap_or_else(PoisonError::into_inner).values().filter_map(notice).collect()
    }
}

impl Baseline {
    fn read(path: &Path, workspace: &Workspace) -> Result<Self, Error> {
        let shown = workspace.display(path);
        let unreadable = |cause: ReadError| {
            Error::new(format!("{shown} cannot be read: {cause}"), "Mend it, or pass --no-baseline.")
        };
        let mut by_target = BTreeMap::<_, Vec<_>>::new();
        for entry in file::parse(workspace.read(path).map_err(unreadable)?.text(), &shown)? {
            by_target.entry(entry.target.clone()).or_default().push(entry);
        }
        Ok(Self { path: path.to_owned(), by_target })
    }

    /// Removes as many of each finding as were recorded. Of identical ones, the last in the file is the new one.
    pub(super) fn hide(&self, policy: &Policy<'_>, checks: &[Check], findings: &mut Vec<Finding>) -> Hidden {
        let mut allowances = FxHashMap::<String, (usize, &str)>::default();
        for entry in self.by_target.get(&self.key(policy.path)).into_iter().flatten() {
            let allowance =
                allowances.entry(fingerprint(&entry.rule, &entry.path, &entry.subject)).or_insert((0, &entry.rule));
            allowance.0 = allowance.0.saturating_add(entry.count);
        }
        let before = findings.len();
        findings.retain(|finding| match allowances.get_mut(&finding.fingerprint) {
            Some((left @ 1.., _)) => {
                *left -= 1;
                false
            }
            _ => true,
        });
        let spare = allowances.values().filter(|(left, rule)| *left > 0 && is_settled(rule, policy, checks)).count();
        let (entries, them) = (words::count(spare, "baseline entry"), if spare == 1 { "it" } else { "them" });
        let notice = (spare > 0).then(|| format!("{entries} no longer needed; `docvitals baseline` removes {them}"));
        Hidden { count: before - findings.len(), notice }
    }

    /// Replaces a target's entries with its findings, keeping those of rules that this run could not speak for.
    pub fn record(&mut self, policy: &Policy<'_>, target: &Target) {
        let (key, root) = (self.key(policy.path), policy.root());
        let mut counts = BTreeMap::new();
        for finding in &target.findings {
            let path = policy.portable_path(finding.location.path(), root);
            *counts.entry((path, finding.rule.id().to_owned(), finding.subject.clone())).or_insert(0) += 1;
        }
        for old in self.by_target.remove(&key).unwrap_or_default() {
            if !is_settled(&old.rule, policy, &target.checks) {
                counts.entry((old.path, old.rule, old.subject)).or_insert(old.count);
            }
        }
        let entry = |((path, rule, subject), count)| Entry { target: key.clone(), path, rule, subject, count };
        self.by_target.insert(key.clone(), counts.into_iter().map(entry).collect());
    }

    pub fn render(&self) -> String {
        let present = self.by_target.iter().filter(|(target, _)| self.target_exists(target));
        file::render(present.flat_map(|(_, entries)| entries.clone()).collect())
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    fn key(&self, target: &Path) -> String {
        if target.starts_with(self.folder()) { paths::relative(target, self.folder()) } else { OUTSIDE_VAULT.into() }
    }

    fn target_exists(&self, key: &str) -> bool {
        key == OUTSIDE_VAULT || self.folder().join(key).exists()
    }
}

/// Whether this run would have shown the rule's findings, had they still been there.
fn is_settled(rule: &str, policy: &Policy<'_>, checks: &[Check]) -> bool {
    !policy.is_scoped && Rule::all().any(|known| known.id() == rule && policy.ran_in_full(known, checks))
}
