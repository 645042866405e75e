//! The faults that were there when the session began.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use docvitals::{Audit, Error, Finding, Report, Request, Severity, Target};
use serde::{Deserialize, Serialize};

use super::{Outcome, Store, project};

const FILE_NAME: &str = "start.json";
/// The command line's default gate: the agent is held to what would fail CI.
const GATE: Severity = Severity::Major;
/// Time and commits set these off with no document touched. Leaving them out also spares reading the history.
const RULES_OF_TIME: [&str; 6] = [
    "roadmap/cursor-stale",
    "vault/coverage-gap",
    "vault/stale-doc",
    "vault/missing-file",
    "vault/renamed-file",
    "vault/future-date",
];

#[derive(Serialize, Deserialize)]
pub struct Record {
    /// Another version's rules would find old faults anew.
    version: String,
    pub cwd: PathBuf,
    /// The folder that was searched. Without one, only the nearest `.planning/` and the user's vault are watched.
    pub searched: Option<PathBuf>,
    /// The user's vault: the one outside the project if there is one, else one within it.
    pub vault: Option<PathBuf>,
    pub targets: BTreeMap<PathBuf, Before>,
}

#[derive(Serialize, Deserialize)]
pub struct Before {
    pub was_checked: bool,
    /// Why each check that fell short did so.
    pub gaps: BTreeMap<String, String>,
    pub faults: Vec<Fault>,
}

#[derive(Serialize, Deserialize)]
pub struct Fault {
    pub fingerprint: String,
    pub rule: String,
    pub subject: String,
    pub path: PathBuf,
    pub is_critical: bool,
}

/// Takes the record, unless the session has one: this event also comes on resume and after compaction.
pub fn start(store: &Store, cwd: &Path) -> io::Result<Outcome> {
    if store.path(FILE_NAME).exists() {
        // Writing to the folder keeps it from being taken for an old session's.
        store.replace("resumed", b"")?;
        return Ok(Outcome { answer: None, vault: Record::read(store).and_then(|record| record.vault) });
    }
    let mut record = Record {
        version: env!("CARGO_PKG_VERSION").into(),
        cwd: cwd.into(),
        searched: project::searchable(cwd),
        vault: None,
        targets: BTreeMap::new(),
    };
    let reports = record.audit(None).map_err(io::Error::other)?;
    let targets = || reports.iter().flat_map(Report::targets);
    record.targets = targets().map(|target| (target.path().to_owned(), Before::of(target))).collect();
    let vaults = targets().filter(|target| target.audit() == Audit::Vault && target.error().is_none());
    record.vault = vaults.map(|vault| vault.path().to_owned()).min_by_key(|vault| record.holds(vault));
    store.create(FILE_NAME, &serde_json::to_vec(&record)?)?;
    Ok(Outcome { answer: None, vault: record.vault })
}

/// The findings that count against the agent.
pub fn faults(target: &Target) -> impl Iterator<Item = &Finding> {
    target.findings().iter().filter(|finding| finding.severity() >= GATE)
}

impl Record {
    pub fn read(store: &Store) -> Option<Self> {
        let record: Self = serde_json::from_slice(&fs::read(store.path(FILE_NAME)).ok()?).ok()?;
        (record.version == env!("CARGO_PKG_VERSION")).then_some(record)
    }

    pub fn faults(&self) -> impl Iterator<Item = &Fault> {
        self.targets.values().flat_map(|before| &before.faults)
    }

    /// Whether a target lies in the project, or the project in it.
    pub fn holds(&self, target: &Path) -> bool {
        self.searched.as_ref().is_some_and(|folder| target.starts_with(folder)) || self.cwd.starts_with(target)
    }

    /// Audits what the session watches, from where it began: the agent may have changed directory since.
    pub fn audit(&self, only_rule: Option<&str>) -> Result<Vec<Report>, Error> {
        let requests = match &self.searched {
            Some(folder) => vec![Request::paths([folder]).users_vault(true).allow_empty(true)],
            None => vec![Request::nearest_roadmap(), Request::vault()],
        };
        let requests = requests.into_iter().map(|it| it.working_dir(&self.cwd).select(only_rule).ignore(RULES_OF_TIME));
        requests.map(|request| docvitals::check(&request)).collect()
    }
}

impl Before {
    fn of(target: &Target) -> Self {
        let gaps = target.checks().iter().filter_map(|check| Some((check.name().into(), check.reason()?.into())));
        let faults = faults(target).map(|finding| Fault {
            fingerprint: finding.fingerprint().into(),
            rule: finding.rule().id().into(),
            subject: finding.subject().into(),
            path: finding.location().path().into(),
            is_critical: finding.severity() == Severity::Critical,
        });
        Self { was_checked: target.error().is_none(), gaps: gaps.collect(), faults: faults.collect() }
    }
}
