//! Records today's findings.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::atomic;
use super::lock::Lock;
use crate::policy::{Baseline, Policy};
use crate::request::Subject;
use crate::run::Run;
use crate::tree::{MAX_FILE_BYTES, disk};
use crate::{Error, ErrorKind, Report, Request, Target, words};

/// Records the request's findings in `docvitals-baseline.json`, so that later runs report only new ones.
/// Entries of targets and rules that this request does not cover are kept.
///
/// It gives the report that a run would now give, with a notice for each file written.
///
/// # Errors
/// As [`check`](crate::check), or the file cannot be written.
pub fn record_baseline(request: &Request) -> Result<Report, Error> {
    if request.since.is_some() {
        let message = "a baseline records all of today's findings, so it cannot be made with --since";
        return Err(Error::new(ErrorKind::Usage, message, "Run without --since."));
    }
    let run = Run::new(&request.clone().baseline(false))?;
    let (discovery, targets) = run.audit_all()?;
    let mut baselines = BTreeMap::<_, Vec<_>>::new();
    for target in targets.iter().filter(|target| target.error.is_none()) {
        let home = run.baselines.home_of(target.audit, &target.path)?;
        baselines.entry(home).or_default().push((run.policy(target.audit, &target.path)?, target));
    }
    let mut notices = Vec::new();
    for (path, targets) in &baselines {
        write(path, targets, &run)?;
        let recorded = targets.iter().map(|(_, target)| target.findings.len()).sum();
        notices.push(format!("{} recorded in {}", words::count(recorded, "finding"), run.tree.display(path)));
    }
    let mut report = if baselines.is_empty() {
        run.conclude(&discovery, targets)
    } else {
        Run::new(&request.clone().baseline(true))?.report()?
    };
    report.notices.extend(notices);
    Ok(report)
}

fn write(path: &Path, targets: &[(Policy<'_>, &Target)], run: &Run) -> Result<(), Error> {
    let refuse = |cause: &dyn Display, hint: &str| {
        Error::new(ErrorKind::Write, format!("{} was not written: {cause}", run.tree.display(path)), hint)
    };
    let unwritable = |error| refuse(&error, "Make it writable, and run again.");
    let real = disk::real(path);
    if real.is_symlink() {
        return Err(refuse(&"it is a symbolic link that leads nowhere", "Restore what it leads to, or delete it."));
    }
    let _lock = Lock::beside(&real).map_err(unwritable)?;
    // It is read again under the lock, because another run may have recorded its part since this one began.
    let text = Baseline::read(path, &run.tree)?.updated(targets, &searched(run));
    if text.len() as u64 > MAX_FILE_BYTES {
        return Err(refuse(&"it would be too large to read again", "Turn off the rule with the most findings."));
    }
    atomic::replace(&real, text.as_bytes()).map_err(unwritable)
}

/// Where the run would have found every target.
fn searched(run: &Run) -> Vec<PathBuf> {
    match &run.request.subject {
        Subject::Paths(paths) if paths.is_empty() => vec![run.tree.cwd.clone()],
        Subject::Paths(paths) => paths.iter().map(|path| run.tree.locate_folder(path)).collect(),
        _ => Vec::new(),
    }
}
