//! Audits the open files through one session, and keeps that session from growing stale.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use docvitals::{Audit, Error, Report, Request, Session, Target};

use super::documents::Documents;

/// Renewing a session takes at most one part in this many of the time, however large the vault.
const RENEWAL_SHARE: u32 = 20;

pub struct Auditor {
    session: Session,
    started: Instant,
    /// The longest that this session has taken, which is about what a new one would take.
    slowest: Duration,
}

#[derive(Default)]
pub struct Audited {
    pub targets: Vec<Checked>,
    /// Open files that could not be audited, each with why.
    pub failures: Vec<(PathBuf, String)>,
}

pub struct Checked {
    pub target: Target,
    /// A check did not run in full, and not because the user turned it off.
    pub has_gaps: bool,
}

impl Auditor {
    pub fn audit(&mut self, documents: &Documents) -> Audited {
        let start = Instant::now();
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (file, _) in documents.iter() {
            groups.entry(documents.working_dir(file)).or_default().push(file);
        }
        let mut audited = Audited::default();
        for files in groups.into_values() {
            match self.targets(documents, &files) {
                Ok(targets) => audited.targets.extend(targets),
                // One project's bad config must not silence the files of another.
                Err(_) => files.iter().for_each(|file| self.audit_alone(documents, file, &mut audited)),
            }
        }
        self.slowest = self.slowest.max(start.elapsed());
        audited
    }

    pub fn changed(&self, path: &Path) {
        self.session.changed(path);
    }

    /// When to trust the session no longer. No editor reports every change: commits and outside vaults go unseen.
    pub fn expiry(&self, is_watched: bool) -> Instant {
        self.started + Duration::from_secs(if is_watched { 10 } else { 3 }).max(self.slowest * RENEWAL_SHARE)
    }

    fn audit_alone(&mut self, documents: &Documents, file: &Path, audited: &mut Audited) {
        match self.targets(documents, &[file]) {
            Ok(targets) => audited.targets.extend(targets),
            Err(cause) => audited.failures.push((file.to_owned(), cause)),
        }
    }

    /// A vault is audited for the open files alone, which keeps a keystroke cheap. A roadmap is small, and is audited whole.
    fn targets(&mut self, documents: &Documents, files: &[&Path]) -> Result<Vec<Checked>, String> {
        let focused = self.check(&request(documents, files).only_in(focus(files)))?;
        let mut targets: Vec<_> = checked(&focused).filter(|it| it.target.audit() != Audit::Roadmap).collect();
        let roadmaps: Vec<_> = focused.targets().iter().filter(|it| it.audit() == Audit::Roadmap).collect();
        let is_in_roadmap = |file: &&Path| roadmaps.iter().any(|roadmap| is_part_of(roadmap, file));
        let planning: Vec<_> = files.iter().copied().filter(is_in_roadmap).collect();
        if !planning.is_empty() {
            let whole = self.check(&request(documents, &planning))?;
            targets.extend(checked(&whole).filter(|it| it.target.audit() == Audit::Roadmap));
        }
        Ok(targets)
    }

    fn check(&mut self, request: &Request) -> Result<Report, String> {
        let result = survive(|| self.session.check(request));
        if result.is_err() {
            // The panic may have left the session half updated.
            self.session = Session::new();
        }
        result?.map_err(|error| describe(&error))
    }
}

impl Default for Auditor {
    fn default() -> Self {
        Self { session: Session::new(), started: Instant::now(), slowest: Duration::ZERO }
    }
}

/// The request for the targets of these open files, which share a working directory, with every open text laid over.
pub fn request(documents: &Documents, files: &[&Path]) -> Request {
    let request = Request::documents(files).users_vault(true).require_complete(true);
    let folder = files.first().and_then(|file| documents.working_dir(file));
    let request = folder.into_iter().fold(request, Request::working_dir);
    documents.iter().fold(request, |request, (path, document)| request.unsaved(path, &document.text))
}

/// The files with their folders, since a finding such as a missing hub is placed on a folder.
pub fn focus<'a>(files: &[&'a Path]) -> Vec<&'a Path> {
    files.iter().flat_map(|file| file.ancestors().take(2)).collect()
}

/// A workstream's roadmap also rests on the files of the `.planning/` above it.
pub fn is_part_of(target: &Target, file: &Path) -> bool {
    let shared = || target.path().ancestors().find(|folder| folder.ends_with(".planning"));
    file.starts_with(target.path()) || target.audit() == Audit::Roadmap && file.parent() == shared()
}

fn checked(report: &Report) -> impl Iterator<Item = Checked> {
    // Under `require_complete`, this status tells a real gap from a deselected check.
    let has_gaps = report.exit_status() == 2;
    report.targets().iter().map(move |target| Checked { target: target.clone(), has_gaps })
}

pub fn describe(error: &Error) -> String {
    docvitals::printable(format!("{}. {}", error.message().trim_end_matches('.'), error.hint()).trim_end())
}

/// Turns a panic into a message, so that one bad file does not end the editor's server.
pub fn survive<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(work))
        .map_err(|_| "docvitals met an internal error. Please report it with the server's log.".into())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_becomes_a_message() {
        let result: Result<(), _> = super::survive(|| panic!("a rule went wrong"));
        assert!(result.unwrap_err().contains("internal error"));
    }
}
