//! Facts about a folder that many targets need. Each is worked out once for one state of the files.

use std::any::{Any, TypeId};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::Tree;
use crate::memo::Memo;

pub(super) type Facts = Memo<(TypeId, PathBuf), Arc<OnceLock<Arc<dyn Any + Send + Sync>>>>;

impl Tree {
    /// The one value of this type for `path`. Other threads wait for `compute`, so it must start no parallel work.
    pub fn remembered<T: Any + Send + Sync>(&self, path: &Path, compute: impl FnOnce() -> T) -> Arc<T> {
        let slot = self.facts.get_or_compute(&(TypeId::of::<T>(), path.to_owned()), Arc::default);
        let fact = Arc::clone(slot.get_or_init(|| Arc::new(compute())));
        fact.downcast().expect("the key holds the fact's type")
    }
}
