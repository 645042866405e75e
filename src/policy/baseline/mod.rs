//! Findings that a team has accepted for now, so that only new ones are reported.

mod entry;
mod file;
mod moves;
mod record;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use entry::{BaselineEntry, composed, on_disk};

use super::{Known, Policy};
use crate::audit::{Audit, Shape};
use crate::memo::Memo;
use crate::tree::sparse::LeftOut;
use crate::tree::{self, ReadError, Tree, checkout, paths};
use crate::{Check, Error, ErrorKind, Finding, Rule, words};

const FILE_NAME: &str = "docvitals-baseline.json";
/// Stands for a vault outside the project, whose path differs from one machine to the next.
const OUTSIDE_VAULT: &str = "(vault)";

/// The baselines that a run has read.
#[derive(Debug)]
pub(crate) struct Baselines {
    tree: Tree,
    by_path: Memo<PathBuf, Result<Arc<Baseline>, Error>>,
}

#[derive(Debug)]
pub(crate) struct Baseline {
    path: PathBuf,
    /// The files as they are now, even in a run at a revision.
    tree: Tree,
    by_target: BTreeMap<String, Vec<BaselineEntry>>,
    /// The results of `after_moves`, by its argument.
    moved: Memo<Option<PathBuf>, Arc<Baseline>>,
}

pub(super) struct Hidden {
    pub count: usize,
    pub notice: Option<String>,
}

struct Comparison<'a> {
    /// One for each of today's findings.
    is_new: Vec<bool>,
    unused: Vec<&'a BaselineEntry>,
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

    /// The file to record a target in: the baseline that it has, or else a new one at its project's root.
    pub fn home_of(&self, audit: Audit, target: &Path) -> Result<PathBuf, Error> {
        if let Some(existing) = self.of(audit, target)? {
            return Ok(existing.path.clone());
        }
        let description = audit.description();
        let project = checkout::repository(&self.tree.cwd).unwrap_or(&self.tree.cwd);
        let own_project = (description.project_folder)(target);
        let is_ours = description.shape == Shape::Standalone || target.starts_with(project);
        let folder = if is_ours { project } else { checkout::repository(own_project).unwrap_or(own_project) };
        Ok(folder.join(FILE_NAME))
    }

    /// A notice for each baseline that has entries for deleted or moved targets.
    pub fn vanished_targets(&self) -> Vec<String> {
        let mut notices = Vec::new();
        for baseline in self.by_path.lock().values().flatten() {
            let left_out = LeftOut::new(baseline.folder());
            let is_gone = |key: &&String| {
                let target = on_disk(baseline.folder(), key, &self.tree);
                *key != OUTSIDE_VAULT && !self.tree.is_saved(&target) && !left_out.holds(&target)
            };
            let gone: Vec<_> = baseline.by_target.keys().filter(is_gone).collect();
            if !gone.is_empty() {
                let (shown, names) = (self.tree.display(&baseline.path), words::list(&gone, 3));
                notices.push(format!(
                    "{shown} has entries for {names}, now gone or moved; `docvitals baseline` updates them"
                ));
            }
        }
        notices
    }
}

impl Baseline {
    /// A baseline that has not been written yet is empty.
    pub fn read(path: &Path, tree: &Tree) -> Result<Self, Error> {
        let shown = tree.display(path);
        log::debug!("using the baseline {shown}");
        let entries = match tree.read_bytes(path).and_then(tree::decode) {
            Ok(text) => file::parse(&text, &shown)?,
            Err(ReadError::Missing) => Vec::new(),
            Err(cause) => {
                let message = format!("{shown} cannot be read: {cause}");
                return Err(Error::new(ErrorKind::Baseline, message, "Fix it, or pass --no-baseline."));
            }
        };
        Ok(Self::of(path, tree, entries))
    }

    fn of(path: &Path, tree: &Tree, entries: impl IntoIterator<Item = BaselineEntry>) -> Self {
        let mut by_target = BTreeMap::<_, Vec<_>>::new();
        for entry in entries {
            by_target.entry(entry.target.clone()).or_default().push(entry);
        }
        Self { path: path.to_owned(), tree: tree.without_caches(), by_target, moved: Memo::default() }
    }

    /// Removes as many of each finding as were recorded. Of identical ones, the last in the file is the new one.
    pub(super) fn hide(
        &self,
        policy: &Policy<'_>,
        is_partial: bool,
        checks: &[Check],
        findings: &mut Vec<Finding>,
    ) -> Hidden {
        let (key, root) = (self.key(policy.path), policy.root());
        let today: Vec<_> = findings.iter().map(|finding| BaselineEntry::of(finding, &key, policy, root)).collect();
        let mut comparison = self.compare(&key, policy.audit, &today);
        let moved;
        // Only a new finding can be one that has moved, so a clean run looks for no file and starts no git.
        if comparison.is_new.contains(&true) {
            let outside_vault = (key == OUTSIDE_VAULT).then(|| policy.path.to_owned());
            moved = self.moved.get_or_compute(&outside_vault, || Arc::new(self.after_moves(outside_vault.as_deref())));
            comparison = moved.compare(&key, policy.audit, &today);
        }
        let mut is_new = comparison.is_new.into_iter();
        findings.retain(|_| is_new.next() == Some(true));
        let is_spare = |entry: &&&BaselineEntry| !is_partial && ran_in_full(&entry.rule, policy, checks);
        let spare = comparison.unused.iter().filter(is_spare).count();
        let (entries, them) = (words::count(spare, "baseline entry"), if spare == 1 { "it" } else { "them" });
        let notice = (spare > 0).then(|| format!("{entries} no longer needed; `docvitals baseline` removes {them}"));
        Hidden { count: today.len() - findings.len(), notice }
    }

    fn compare(&self, key: &str, audit: Audit, today: &[BaselineEntry]) -> Comparison<'_> {
        let entries = || self.by_target.get(key).into_iter().flatten().filter(|entry| entry.audit == audit.name());
        let (mut known, mut gathered) = (Known::default(), Known::default());
        for entry in entries() {
            known.add_faults(&entry.identity(), &entry.faults, entry.count);
            // After a partial repair, what one finding gathered may be reported singly, each fault as a subject.
            for fault in entry.faults.iter().filter(|_| entry.faults.len() > 1) {
                gathered.add(entry.identity_with(fault), entry.count);
            }
        }
        let mut is_known = |finding: &BaselineEntry| {
            let identity = finding.identity();
            known.take_faults(&identity, &finding.faults) || finding.faults.is_empty() && gathered.take(&identity)
        };
        let is_new = today.iter().map(|finding| !is_known(finding)).collect();
        let unused = entries().filter(|entry| known.take_faults(&entry.identity(), &entry.faults)).collect();
        Comparison { is_new, unused }
    }

    fn entries(&self) -> impl Iterator<Item = &BaselineEntry> {
        self.by_target.values().flatten()
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    fn key(&self, target: &Path) -> String {
        match target.starts_with(self.folder()) {
            true => composed(&paths::relative(target, self.folder())),
            false => OUTSIDE_VAULT.into(),
        }
    }
}

/// Whether this run would have shown the rule's findings, had they still been there.
fn ran_in_full(rule: &str, policy: &Policy<'_>, checks: &[Check]) -> bool {
    Rule::all().any(|known| known.id() == rule && policy.ran_in_full(known, checks))
}
