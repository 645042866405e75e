//! A map of remembered answers that threads can share.

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Clones share their contents.
#[derive(Debug, Clone)]
pub(crate) struct Memo<Key, Value>(Arc<Mutex<BTreeMap<Key, Value>>>);

impl<Key: Ord, Value: Clone> Memo<Key, Value> {
    pub fn get<Query: Ord + ?Sized>(&self, key: &Query) -> Option<Value>
    where
        Key: Borrow<Query>,
    {
        self.lock().get(key).cloned()
    }

    pub fn insert(&self, key: Key, value: Value) {
        self.lock().insert(key, value);
    }

    /// No lock is held while `compute` runs, because a thread that waits for parallel work may take up another audit.
    /// If two threads compute at once, both get the first answer.
    pub fn get_or_compute<Query>(&self, key: &Query, compute: impl FnOnce() -> Value) -> Value
    where
        Key: Borrow<Query>,
        Query: Ord + ToOwned<Owned = Key> + ?Sized,
    {
        if let Some(value) = self.get(key) {
            return value;
        }
        let value = compute();
        self.lock().entry(key.to_owned()).or_insert(value).clone()
    }

    pub fn lock(&self) -> MutexGuard<'_, BTreeMap<Key, Value>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<Key, Value> Default for Memo<Key, Value> {
    fn default() -> Self {
        Self(Arc::default())
    }
}
