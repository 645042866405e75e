//! Findings that a team has accepted for now, so that only new ones are reported.

mod file;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use file::BaselineEntry;

use super::{Known, Policy, fingerprint};
use crate::ErrorKind;
use crate::audit::{Audit, Shape};
use crate::memo::Memo;
use crate::tree::{ReadError, Tree, checkout, paths};
use crate::{Check, Error, Finding, Rule, Target, words};

const FILE_NAME: &str = "docvitals-baseline.json";
/// Stands for a vault outside the project, whose path differs from one machine to the next.
const OUTSIDE_VAULT: &str = "(vault)";

/// The baselines that a run has read.
#[derive(Debug)]
pub(crate) struct Baselines {
    tree: Tree,
    by_path: Memo<PathBuf, Result<Arc<Baseline>, Error>>,
}

#[derive(Debug, Clone)]
pub(crate) struct Baseline {
    pub path: PathBuf,
    by_target: BTreeMap<String, Vec<BaselineEntry>>,
}

pub(super) struct Hidden {
    pub count: usize,
    pub notice: Option<String>,
}

impl Baselines {
    pub fn new(tree: &Tree) -> Self {
        Self { tree: tree.clone(), by_path: Memo::default() }
    }

    /// The nearest baseline upward from the target. A standalone target with none of its own takes the project's.
    pub fn of(&self, audit: Audit, target: &Path) -> Result<Option<Arc<Baseline>>, Error> {
        let project = self.tree.cwd.ancestors().filter(|_| audit.description().shape == Shape::Standalone);
        let mut candidates = target.ancestors().chain(project).map(|folder| folder.join(FILE_NAME));
        let Some(path) = candidates.find(|path| self.tree.is_saved(path)) else { return Ok(None) };
        self.by_path.get_or_compute(&path, || Baseline::read(&path, &self.tree).map(Arc::new)).map(Some)
    }

    /// The baseline to record a target in: the one that it has, or else a new one at its project's root.
    pub fn home_of(&self, audit: Audit, target: &Path) -> Result<Baseline, Error> {
        if let Some(existing) = self.of(audit, target)? {
            return Ok(Baseline::clone(&existing));
        }
        let description = audit.description();
        let project = checkout::repository(&self.tree.cwd).unwrap_or(&self.tree.cwd);
        let own_project = (description.project_folder)(target);
        let is_ours = description.shape == Shape::Standalone || target.starts_with(project);
        let folder = if is_ours { project } else { checkout::repository(own_project).unwrap_or(own_project) };
        Ok(Baseline { path: folder.join(FILE_NAME), by_target: BTreeMap::new() })
    }

    /// A notice for each baseline that has entries for deleted or moved targets.
    pub fn vanished_targets(&self) -> Vec<String> {
        let mut notices = Vec::new();
        for baseline in self.by_path.lock().values().flatten() {
            let gone: Vec<_> =
                baseline.by_target.keys().filter(|key| !baseline.target_exists(key, &self.tree)).collect();
            if !gone.is_empty() {
                let (shown, names) = (self.tree.display(&baseline.path), words::list(&gone, 3));
                notices.push(format!("{shown} has entries for {names}, now gone; `docvitals baseline` removes them"));
            }
        }
        notices
    }
}

impl Baseline {
    fn read(path: &Path, tree: &Tree) -> Result<Self, Error> {
        let shown = tree.display(path);
        let unreadable = |cause: ReadError| {
            Error::new(
                ErrorKind::Baseline,
                format!("{shown} cannot be read: {cause}"),
                "Fix it, or pass --no-baseline.",
            )
        };
        log::debug!("using the baseline {shown}");
        let mut by_target = BTreeMap::<_, Vec<_>>::new();
        for entry in file::parse(tree.read(path).map_err(unreadable)?.text(), &shown)? {
            by_target.entry(entry.target.clone()).or_default().push(entry);
        }
        Ok(Self { path: path.to_owned(), by_target })
    }

    /// Removes as many of each finding as were recorded. Of identical ones, the last in the file is the new one.
    pub(super) fn hide(
        &self,
        policy: &Policy<'_>,
        is_partial: bool,
        checks: &[Check],
        findings: &mut Vec<Finding>,
    ) -> Hidden {
        let entries = self.by_target.get(&self.key(policy.path)).map_or(&[][..], Vec::as_slice);
        let fingerprint_of = |entry: &BaselineEntry| fingerprint(&entry.rule, &entry.path, &entry.subject);
        let mut known = Known::default();
        for entry in entries {
            known.add(fingerprint_of(entry), entry.count);
        }
        let before = findings.len();
        findings.retain(|finding| known.is_new(finding));
        let unused = entries.iter().filter(|entry| known.take(&fingerprint_of(entry)));
        let spare = unused.filter(|entry| !is_partial && ran_in_full(&entry.rule, policy, checks)).count();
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
            if target.is_partial || !ran_in_full(&old.rule, policy, &target.checks) {
                counts.entry((old.path, old.rule, old.subject)).or_insert(old.count);
            }
        }
        let entry = |((path, rule, subject), count)| BaselineEntry { target: key.clone(), path, rule, subject, count };
        self.by_target.insert(key.clone(), counts.into_iter().map(entry).collect());
    }

    pub fn render(&self, tree: &Tree) -> String {
        let present = self.by_target.iter().filter(|(target, _)| self.target_exists(target, tree));
        file::render(present.flat_map(|(_, entries)| entries.clone()).collect())
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    fn key(&self, target: &Path) -> String {
        if target.starts_with(self.folder()) { paths::relative(target, self.folder()) } else { OUTSIDE_VAULT.into() }
    }

    fn target_exists(&self, key: &str, tree: &Tree) -> bool {
        key == OUTSIDE_VAULT || tree.is_saved(&self.folder().join(key))
    }
}

/// Whether this run would have shown the rule's findings, had they still been there.
fn ran_in_full(rule: &str, policy: &Policy<'_>, checks: &[Check]) -> bool {
    Rule::all().any(|known| known.id() == rule && policy.ran_in_full(known, checks))
}
