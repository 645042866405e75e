//! Audits the open files through one session, and keeps that session from growing stale.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use docvitals::{Error, Report, Request, Session, Target};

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
    pub targets: Vec<Target>,
    /// Open files that could not be audited, each with why.
    pub failures: Vec<(PathBuf, String)>,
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

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn changed(&self, path: &Path) {
        self.session.changed(path);
    }

    /// When to trust the session no longer. No editor reports every change: commits and outside vaults go unseen.
    pub fn expiry(&self, is_watched: bool) -> Instant {
        self.started + Duration::from_secs(if is_watched { 10 } else { 1 }).max(self.slowest * RENEWAL_SHARE)
    }

    fn audit_alone(&mut self, documents: &Documents, file: &Path, audited: &mut Audited) {
        match self.targets(documents, &[file]) {
            Ok(targets) => audited.targets.extend(targets),
            Err(cause) => audited.failures.push((file.to_owned(), cause)),
        }
    }

    /// A large target is audited for the open files alone, which keeps a keystroke cheap.
    fn targets(&mut self, documents: &Documents, files: &[&Path]) -> Result<Vec<Target>, String> {
        Ok(self.check(&request(documents, files).focus_on(focus(files)))?.targets().to_vec())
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
    let mut request = Request::documents(files).users_vault(true);
    if let Some(folder) = files.first().and_then(|file| documents.working_dir(file)) {
        request = request.working_dir(folder);
    }
    for (path, document) in documents.iter() {
        request = request.unsaved(path, &document.text);
    }
    request
}

/// The files with their folders, since a finding such as a missing hub is placed on a folder.
pub fn focus<'a>(files: &[&'a Path]) -> Vec<&'a Path> {
    files.iter().flat_map(|file| file.ancestors().take(2)).collect()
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
