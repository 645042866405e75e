//! Repeated runs that share what they have read.

use std::path::Path;
use std::sync::Arc;

use crate::audit::Cache;
use crate::run::Run;
use crate::tree::disk;
use crate::{Error, Report, Request};

/// For a program that audits again and again, such as an editor: it keeps parsed vaults and git history in memory.
#[derive(Debug, Default)]
pub struct Session {
    cache: Arc<Cache>,
}

impl Session {
    /// A session that has read nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// As [`check`](crate::check), but it trusts what it has read until told of a change. Unsaved text needs no telling.
    ///
    /// # Errors
    /// As [`check`](crate::check).
    pub fn check(&self, request: &Request) -> Result<Report, Error> {
        Run::with_cache(request, Arc::clone(&self.cache))?.report()
    }

    /// A cache with nothing but the histories, which notice a new commit by themselves.
    pub(crate) fn histories_only(&self) -> Arc<Cache> {
        Arc::new(Cache { histories: self.cache.histories.clone(), ..Cache::default() })
    }

    /// Tells the session that the file or folder at this absolute path was changed, created or deleted.
    pub fn changed(&self, path: &Path) {
        self.cache.forget(&disk::real(path));
    }
}
