//! The one answer to "which findings are new?". The baseline, the trial of a fix and a snapshot all ask it.

use std::borrow::Borrow;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::Finding;

/// Findings that were seen before, by fingerprint unless another key is given.
///
/// Identical faults share a key, so each record accounts for one finding. If there are more findings than records,
/// the later ones are the new ones.
#[derive(Debug)]
pub(crate) struct Known<Key = String>(FxHashMap<Key, usize>);

impl<Key: Hash + Eq> Known<Key> {
    pub fn add(&mut self, key: Key, count: usize) {
        let known = self.0.entry(key).or_default();
        *known = known.saturating_add(count);
    }

    /// Uses up one record of the key, if one is left.
    pub fn take<Query: Hash + Eq + ?Sized>(&mut self, key: &Query) -> bool
    where
        Key: Borrow<Query>,
    {
        match self.0.get_mut(key) {
            Some(left @ 1..) => {
                *left -= 1;
                true
            }
            _ => false,
        }
    }
}

impl Known {
    pub fn of(findings: &[Finding]) -> Self {
        let mut known = Self::default();
        for finding in findings {
            known.add_faults(&finding.fingerprint, &finding.faults, 1);
        }
        known
    }

    /// Whether a finding has a fault that is new. Its other faults use up their records.
    pub fn is_new(&mut self, finding: &Finding) -> bool {
        !self.take_faults(&finding.fingerprint, &finding.faults)
    }

    /// Records a finding by an identity, such as its fingerprint, and by the names of its faults.
    /// A record with no names accounts for any finding of that identity.
    pub fn add_faults(&mut self, identity: &str, faults: &[String], count: usize) {
        if faults.is_empty() {
            self.add(identity.to_owned(), count);
        }
        for fault in faults {
            self.add(fault_key(identity, fault), count);
        }
    }

    /// Uses up the records of a finding's faults, and says whether they account for all of them.
    pub fn take_faults(&mut self, identity: &str, faults: &[String]) -> bool {
        let mut are_all_known = !faults.is_empty();
        for fault in faults {
            are_all_known &= self.take(&fault_key(identity, fault));
        }
        are_all_known || self.take(identity)
    }
}

fn fault_key(identity: &str, fault: &str) -> String {
    format!("{identity}\0{fault}")
}

impl<Key> Default for Known<Key> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<Key: Hash + Eq> FromIterator<Key> for Known<Key> {
    fn from_iter<Keys: IntoIterator<Item = Key>>(keys: Keys) -> Self {
        let mut known = Self::default();
        for key in keys {
            known.add(key, 1);
        }
        known
    }
}
