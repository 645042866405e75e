//! The faults that were there when the session began.

use std::path::{Path, PathBuf};
use std::{fs, io};

use docvitals::{Error, Report, Request, Rule, Severity, Snapshot};
use serde::{Deserialize, Serialize};

use super::{Outcome, Store, project};

const FILE_NAME: &str = "start.json";
/// The command line's default gate: the agent is held to what would fail CI.
const GATE: Severity = Severity::Major;

#[derive(Serialize, Deserialize)]
pub struct Record {
    pub cwd: PathBuf,
    /// The folder that was searched. Without one, only the nearest `.planning/` and the user's vault are watched.
    pub searched: Option<PathBuf>,
    /// The user's vault: the one outside the project if there is one, or else one within it.
    pub vault: Option<PathBuf>,
    snapshot: Option<String>,
}

/// Takes the record, unless the session has one: this event also comes on resume and after compaction.
pub fn start(store: &Store, cwd: &Path) -> io::Result<Outcome> {
    if store.path(FILE_NAME).exists() {
        // Writing to the folder keeps it from being taken for an old session's.
        store.replace("resumed", b"")?;
        return Ok(Outcome { answer: None, vault: Record::read(store).and_then(|(record, _)| record.vault) });
    }
    let mut record = Record { cwd: cwd.into(), searched: project::searchable(cwd), vault: None, snapshot: None };
    let reports = record.audit().map_err(io::Error::other)?;
    record.snapshot = Snapshot::of(&reports, GATE).to_text();
    let vaults =
        reports.iter().flat_map(Report::targets).filter(|target| target.is_standalone() && target.error().is_none());
    record.vault = vaults.map(|vault| vault.path().to_owned()).min_by_key(|vault| record.holds(vault));
    store.create(FILE_NAME, &serde_json::to_vec(&record)?)?;
    Ok(Outcome { answer: None, vault: record.vault })
}

impl Record {
    pub fn read(store: &Store) -> Option<(Self, Snapshot)> {
        let record: Self = serde_json::from_slice(&fs::read(store.path(FILE_NAME)).ok()?).ok()?;
        let snapshot = Snapshot::from_text(record.snapshot.as_ref()?)?;
        Some((record, snapshot))
    }

    /// Whether a target lies in the project, or the project in it.
    pub fn holds(&self, target: &Path) -> bool {
        self.searched.as_ref().is_some_and(|folder| target.starts_with(folder)) || self.cwd.starts_with(target)
    }

    /// Audits what the session watches, from where it began: the agent may have changed directory since.
    pub fn audit(&self) -> Result<Vec<Report>, Error> {
        let requests = match &self.searched {
            Some(folder) => vec![Request::paths([folder]).users_vault(true).allow_empty(true)],
            None => vec![Request::nearest_roadmap(), Request::vault()],
        };
        // These are not the agent's doing, and leaving them out also spares reading the history.
        let rules_of_time = || Rule::all().filter(|rule| rule.depends_on_time()).map(Rule::id);
        requests
            .into_iter()
            .map(|request| docvitals::check(&request.working_dir(&self.cwd).ignore(rules_of_time())))
            .collect()
    }
}
