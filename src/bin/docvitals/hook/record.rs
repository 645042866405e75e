//! The faults that were there when the session began.

use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{fs, io};

use docvitals::{Audit, Severity, Snapshot};
use serde::{Deserialize, Serialize};

use super::branches::Heads;
use super::{Outcome, Store, project, watch};

const FILE_NAME: &str = "start.json";

#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    pub cwd: PathBuf,
    /// The folder that was searched. Without one, only the nearest `.planning/` and the user's vault are watched.
    pub searched: Option<PathBuf>,
    /// The user's vault: the one outside the project if there is one, or else one within it.
    pub vault: Option<PathBuf>,
    pub heads: Heads,
    /// The rules of another version would find other faults.
    version: String,
}

/// Takes the record, unless the session has one: this event also comes on resume and after compaction.
pub fn start(store: &Store, cwd: &Path, deadline: Instant) -> io::Result<Outcome> {
    if store.path(FILE_NAME).exists() {
        // Writing to the folder keeps it from being taken for an old session's.
        store.replace("resumed", b"")?;
        return Ok(Outcome { vault: Record::read(store).and_then(|record| record.vault), ..Outcome::default() });
    }
    let mut record = Record {
        cwd: cwd.into(),
        searched: project::searchable(cwd),
        vault: None,
        heads: project::checkout(cwd).map(Heads::of).unwrap_or_default(),
        version: env!("CARGO_PKG_VERSION").into(),
    };
    let mut vaults = Vec::new();
    for (part, result) in
        watch::run_all(watch::project_parts(&record), deadline, |part| docvitals::check(&part.request))
    {
        // An audit that is late or fails has no snapshot. A stop then compares with the commit of this moment.
        let Some(Ok(report)) = result else { continue };
        let standalone = report.targets().iter().filter(|target| target.is_standalone() && target.error().is_none());
        vaults.extend(standalone.map(|vault| vault.path().to_owned()));
        if let Some(text) = Snapshot::of(&[report], Severity::Info).to_text() {
            store.replace(&snapshot_name(part.audit), text.as_bytes())?;
        }
    }
    record.vault = vaults.into_iter().min_by_key(|vault| record.holds(vault));
    store.create(FILE_NAME, &serde_json::to_vec(&record)?)?;
    Ok(Outcome { vault: record.vault, ..Outcome::default() })
}

/// One audit's findings at the start.
pub fn snapshot(store: &Store, audit: Audit) -> Option<Snapshot> {
    Snapshot::from_text(&fs::read_to_string(store.path(&snapshot_name(audit))).ok()?)
}

fn snapshot_name(audit: Audit) -> String {
    format!("start-{}.json", audit.name())
}

impl Record {
    pub fn read(store: &Store) -> Option<Self> {
        let record: Self = serde_json::from_slice(&fs::read(store.path(FILE_NAME)).ok()?).ok()?;
        (record.version == env!("CARGO_PKG_VERSION")).then_some(record)
    }

    /// Whether a target lies in the project, or the project in it.
    pub fn holds(&self, target: &Path) -> bool {
        self.searched.as_ref().is_some_and(|folder| target.starts_with(folder)) || self.cwd.starts_with(target)
    }
}
