//! Records today's findings.

use std::collections::BTreeMap;

use super::atomic;
use crate::ErrorKind;
use crate::run::Run;
use crate::{Error, Report, Request, words};

/// Records the request's findings in `docvitals-baseline.json`, so that later runs report only new ones.
/// Entries of targets and rules that this request does not cover are kept.
///
/// It gives the report that a run would now give, with a notice for each file written.
///
/// # Errors
/// As [`check`](crate::check), or the file cannot be written.
pub fn record_baseline(request: &Request) -> Result<Report, Error> {
    let run = Run::new(&request.clone().baseline(false))?;
    let (discovery, mut targets) = run.audit_all()?;
    let mut baselines = BTreeMap::new();
    for target in targets.iter_mut().filter(|target| target.error.is_none()) {
        let home = run.baselines.home_of(target.audit, &target.path)?;
        let (baseline, recorded) = baselines.entry(home.path.clone()).or_insert((home, 0));
        baseline.record(&run.policy(target.audit, &target.path)?, target);
        *recorded += target.findings.len();
    }
    let mut notices = Vec::new();
    for (path, (baseline, recorded)) in &baselines {
        let shown = run.tree.display(path);
        atomic::replace(path, baseline.render(&run.tree).as_bytes()).map_err(|error| {
            Error::new(
                ErrorKind::Write,
                format!("{shown} was not written: {error}"),
                "Make it writable, and run again.",
            )
        })?;
        notices.push(format!("{} recorded in {shown}", words::count(*recorded, "finding")));
    }
    let mut report = if baselines.is_empty() {
        run.conclude(&discovery, targets)
    } else {
        Run::new(&request.clone().baseline(true))?.report()?
    };
    report.notices.extend(notices);
    Ok(report)
}
