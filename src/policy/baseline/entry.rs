//! One recorded finding, and how it is compared with today's.

use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::Finding;
use crate::audit::Audit;
use crate::policy::Policy;
use crate::tree::Tree;

/// Its texts are in Unicode's composed form, because macOS and Linux may store one name in different forms.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct BaselineEntry {
    /// From the baseline's folder.
    pub target: String,
    /// From the same root as the fingerprint's path.
    pub path: String,
    pub rule: String,
    pub subject: String,
    /// See `Finding::with_faults`. An entry with none hides any finding with its path, rule and subject.
    pub faults: Vec<String>,
    /// Two audits can have the same folder as their target.
    pub audit: String,
    pub count: usize,
}

impl BaselineEntry {
    pub fn of(finding: &Finding, target: &str, policy: &Policy<'_>, root: &Path) -> Self {
        let entry = Self {
            target: target.to_owned(),
            path: policy.portable_path(finding.location.path(), root),
            rule: finding.rule.id().to_owned(),
            subject: finding.subject.clone(),
            faults: finding.faults.clone(),
            audit: policy.audit.name().to_owned(),
            count: 1,
        };
        entry.composed()
    }

    pub fn composed(mut self) -> Self {
        for text in [&mut self.target, &mut self.path, &mut self.subject].into_iter().chain(&mut self.faults) {
            if !text.is_ascii() {
                *text = composed(text);
            }
        }
        self.faults.sort_unstable();
        self
    }

    /// What a fingerprint is made of.
    pub fn identity(&self) -> String {
        self.identity_with(&self.subject)
    }

    pub fn identity_with(&self, subject: &str) -> String {
        format!("{}\0{}\0{subject}", self.rule, self.path)
    }

    /// `None` if a later release recorded it, for an audit that this one lacks.
    pub fn known_audit(&self) -> Option<Audit> {
        Audit::all().find(|audit| audit.name() == self.audit)
    }
}

pub(super) fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// The path that an entry's `relative` stands for under `base`, with each name in the form that the disk has.
pub(super) fn on_disk(base: &Path, relative: &str, tree: &Tree) -> PathBuf {
    let mut path = base.to_owned();
    for name in relative.split('/').filter(|name| *name != ".") {
        let mut next = path.join(name);
        if !name.is_ascii()
            && !tree.is_saved(&next)
            && let Some(stored) = tree.list(&path).unwrap_or_default().iter().find(|item| composed(&item.name) == name)
        {
            next.clone_from(&stored.path);
        }
        path = next;
    }
    path
}
