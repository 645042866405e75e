//! Finds the faults that a session has brought into one part of what it watches. In doubt, a fault counts as older.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use docvitals::{Error, Finding, Report, Request, Severity, Snapshot, Target, files};

use super::record::{self, Record};
use super::watch::Part;
use super::{Store, message, project};

const EDITED: &str = "edited";

/// What all parts share at one stop.
#[derive(Clone)]
pub struct Comparison {
    pub store: Store,
    pub record: Record,
    /// Where the agent stands now.
    pub cwd: PathBuf,
    /// The worktrees that have parts of their own.
    pub worktrees: Vec<PathBuf>,
}

pub struct Fault {
    /// The same at every stop for as long as the fault lasts.
    pub key: String,
    pub severity: Severity,
    pub text: String,
}

/// What may be the session's doing.
#[derive(Default)]
struct Suspects<'a> {
    findings: Vec<(&'a Target, &'a Finding)>,
    /// Targets that can no longer be audited, each with what has become of it.
    lost: Vec<(PathBuf, String)>,
}

/// Remembers that the session works on this target, and in which part of it.
pub fn note_edit(store: &Store, target: &Path, file: &Path) {
    for part in [target.to_owned()].into_iter().chain(corner(target, file)) {
        store.claim(EDITED, &part.to_string_lossy());
    }
}

impl Comparison {
    pub fn new_faults(&self, part: &Part) -> Result<Vec<Fault>, Error> {
        let report = docvitals::check(&part.request)?;
        let start = record::snapshot(&self.store, part.audit);
        let checkout = part.worktree.as_deref().or(project::checkout(&self.record.cwd));
        let origin = checkout.and_then(|checkout| self.record.heads.origin(checkout));
        let mut revisions = checkout.map(|checkout| self.record.heads.arrivals(checkout)).unwrap_or_default();

        let mut suspects = match (&start, &origin) {
            (Some(start), _) => self.suspects(part, start, &report),
            (None, Some(origin)) => {
                let Some(committed) = snapshot_at(part, origin) else { return Ok(Vec::new()) };
                let mut suspects = self.suspects(part, &committed, &report);
                // A target that git does not hold may have had its faults all along.
                suspects.findings.retain(|(target, _)| committed.has_target(target));
                suspects
            }
            (None, None) => return Ok(Vec::new()),
        };
        // The snapshot is of the project, and a worktree may have begun at another commit.
        revisions.extend(origin.filter(|origin| part.worktree.is_some() && !revisions.contains(origin)));

        // What was asked for before needs no more audits to tell whose it is.
        let is_settled = |suspects: &Suspects<'_>| {
            suspects.faults(&self.cwd).iter().all(|fault| self.store.is_claimed(super::stop::ASKED, &fault.key))
        };
        for revision in revisions {
            if let Some(checkout) = checkout
                && !is_settled(&suspects)
                && let Some(arrived) = snapshot_at(part, &revision)
            {
                suspects.excuse(&arrived, &report, checkout);
            }
        }
        Ok(suspects.faults(&self.cwd))
    }

    fn suspects<'a>(&self, part: &Part, before: &Snapshot, report: &'a Report) -> Suspects<'a> {
        let mut suspects = Suspects::default();
        for (target, findings) in before.new_findings(report) {
            if self.is_watched(part, before, target) {
                let ours = findings
                    .into_iter()
                    .filter(|finding| holds_agent(target, finding) && self.is_ours(target, finding));
                suspects.findings.extend(ours.map(|finding| (target, finding)));
            }
        }
        let has_newcomer = report.targets().iter().any(|target| part.worktree.is_none() && !before.has_target(target));
        for path in before.checked_targets().filter_map(|path| self.in_part(part, path)) {
            suspects.lost.extend(loss(&path, report, has_newcomer).map(|loss| (path, loss)));
        }
        suspects
    }

    /// Where a target of the project lies in a part. `None` for one outside the project.
    fn in_part(&self, part: &Part, target: &Path) -> Option<PathBuf> {
        let project = project::checkout(&self.record.cwd).unwrap_or(&self.record.cwd);
        match &part.worktree {
            Some(worktree) if target.starts_with(worktree) => Some(target.to_owned()),
            Some(worktree) => Some(worktree.join(target.strip_prefix(project).ok()?)),
            None => {
                // Removing a whole clone or worktree loses nothing of the project's.
                let is_in_place = target.starts_with(project) && target.parent().is_some_and(Path::exists);
                is_in_place.then(|| target.to_owned())
            }
        }
    }

    fn is_watched(&self, part: &Part, before: &Snapshot, target: &Target) -> bool {
        let checkout = project::checkout(target.path());
        if part.worktree.is_some() || self.worktrees.iter().any(|worktree| Some(worktree.as_path()) == checkout) {
            return checkout == part.worktree.as_deref();
        }
        // A clone that was made inside the project counts only once the session has edited it.
        before.has_target(target)
            || checkout == project::checkout(&self.record.cwd)
            || self.store.is_claimed(EDITED, &target.path().to_string_lossy())
    }

    /// A vault outside the project is shared with the user and other sessions. Only the project's own folder there, and
    /// those that this session edited, are its concern.
    fn is_ours(&self, target: &Target, finding: &Finding) -> bool {
        let project = project::checkout(&self.record.cwd).unwrap_or(&self.record.cwd);
        let is_in_worktree = self.worktrees.iter().any(|worktree| target.path().starts_with(worktree));
        let is_shared = target.is_standalone() && !self.record.holds(target.path()) && !is_in_worktree;
        !is_shared
            || message::places(finding).filter_map(|place| corner(target.path(), place)).any(|corner| {
                corner.file_name() == project.file_name() || self.store.is_claimed(EDITED, &corner.to_string_lossy())
            })
    }
}

impl Suspects<'_> {
    /// Drops what a revision of the checkout already had.
    fn excuse(&mut self, arrived: &Snapshot, report: &Report, checkout: &Path) {
        let new = arrived.new_findings(report);
        let new: HashSet<_> =
            new.iter().flat_map(|(_, findings)| findings).map(|finding| &raw const **finding).collect();
        self.findings
            .retain(|(target, finding)| !target.path().starts_with(checkout) || new.contains(&&raw const **finding));
        self.lost.retain(|(path, _)| arrived.checked_targets().any(|target| target == path));
    }

    fn faults(&self, cwd: &Path) -> Vec<Fault> {
        let show = |path: &Path| path.strip_prefix(cwd).unwrap_or(path).display().to_string();
        let mut faults = Vec::new();
        for (path, loss) in &self.lost {
            let text = format!("- {}: {loss}", message::text(&show(path)));
            faults.push(Fault { key: format!("lost {}", path.display()), severity: Severity::Critical, text });
        }
        let mut seen = HashMap::<_, usize>::new();
        for (target, finding) in &self.findings {
            let repeat =
                seen.entry((target.path(), finding.fingerprint())).and_modify(|count| *count += 1).or_default();
            let key = format!("{} {repeat} {}", finding.fingerprint(), target.path().display());
            faults.push(Fault { key, severity: finding.severity(), text: message::finding(finding, show) });
        }
        faults
    }
}

/// The agent is held to what would fail CI, and to the guides, which every later session will believe.
fn holds_agent(target: &Target, finding: &Finding) -> bool {
    let is_stale_guide = finding.rule().id().starts_with("docs/") && finding.severity() > Severity::Info;
    finding.severity() >= target.fail_on() || is_stale_guide
}

/// What has become of a target that was audited at the start, unless it is still there or went in an ordinary way:
/// a plan is finished or deleted, a workstream is closed, and a folder is moved.
fn loss(path: &Path, report: &Report, has_newcomer: bool) -> Option<String> {
    if let Some(target) = report.targets().iter().find(|target| target.path() == path) {
        return target.error().map(message::failure);
    }
    if !files::is_markdown(path) {
        let is_workstream = path.ancestors().skip(1).any(|folder| folder.ends_with(".planning"));
        return (!path.exists() && !has_newcomer && !is_workstream).then(|| "this folder has been deleted".into());
    }
    let named = docvitals::check(&Request::paths([path]).allow_empty(true)).ok()?;
    let is_unrecognized = named.targets().iter().all(|target| target.path() != path) && named.notices().is_empty();
    is_unrecognized.then(|| "this plan has been emptied, or no longer reads as a plan".into())
}

fn snapshot_at(part: &Part, revision: &str) -> Option<Snapshot> {
    let report = docvitals::check(&part.request.clone().revision(revision)).ok()?;
    Some(Snapshot::of(&[report], Severity::Info))
}

/// The top-level folder or file of the target that holds `path`.
fn corner(target: &Path, path: &Path) -> Option<PathBuf> {
    Some(target.join(path.strip_prefix(target).ok()?.components().next()?))
}
