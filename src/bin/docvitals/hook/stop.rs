//! At Stop: asks once for the faults that the session brought in. In doubt, a fault counts as older.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use docvitals::{Finding, Report, Snapshot, Target};

use super::message::{self, Message};
use super::record::Record;
use super::{Answer, Outcome, Store, project};

const ASKED: &str = "asked";
const EDITED: &str = "edited";
const CLOSING: &str = "These are reported once. A fault that came from this session's work is expected to be fixed \
    before it ends; one that is intended, or is someone else's, only needs a mention to the user. \
    `docvitals explain RULE` describes a rule.";

pub fn answer(store: &Store) -> Outcome {
    let Some((record, snapshot)) = Record::read(store) else { return Outcome::default() };
    match record.audit() {
        Ok(reports) => Outcome { answer: ask(store, &record, &snapshot, &reports), vault: record.vault },
        Err(error) => {
            let text = message::failure(&error);
            Outcome { answer: store.claim("warned", &text).then_some(Answer::Warn(text)), vault: None }
        }
    }
}

/// Remembers that the session works on this target, and in which part of it.
pub fn note_edit(store: &Store, target: &Path, file: &Path) {
    for part in [target.to_owned()].into_iter().chain(corner(target, file)) {
        store.claim(EDITED, &part.to_string_lossy());
    }
}

fn ask(store: &Store, record: &Record, snapshot: &Snapshot, reports: &[Report]) -> Option<Answer> {
    let mut new = Vec::new();
    for report in reports {
        for (target, mut findings) in snapshot.new_findings(report) {
            // A clone or a worktree that was made inside the project counts only once the session has edited it.
            let is_watched = snapshot.has_target(target)
                || project::checkout(target.path()) == project::checkout(&record.cwd)
                || store.is_claimed(EDITED, &target.path().to_string_lossy());
            findings.retain(|finding| is_watched && is_ours(store, record, target, finding));
            new.extend(not_yet_asked(store, target, findings).into_iter().map(|finding| (report, finding)));
        }
    }
    if new.is_empty() {
        return None;
    }
    new.sort_by_key(|(_, finding)| Reverse(finding.severity()));
    let mut message = Message::default();
    let faults = message::count(new.len(), "fault");
    message.push(&format!("docvitals found {faults} that did not exist when this session began:"));
    let shown = new.iter().take_while(|(report, finding)| message.push(&message::finding(report, finding))).count();
    let left_out = (shown < new.len()).then(|| format!("{} more: `docvitals check` lists all. ", new.len() - shown));
    Some(Answer::Ask(message.close(&(left_out.unwrap_or_default() + CLOSING))))
}

/// A vault outside the project is shared with the user and other sessions. Only the project's own folder there, and
/// those that this session edited, are its concern.
fn is_ours(store: &Store, record: &Record, target: &Target, finding: &Finding) -> bool {
    let project = project::checkout(&record.cwd).unwrap_or(&record.cwd);
    let is_shared = target.is_standalone() && !record.holds(target.path());
    !is_shared
        || message::places(finding).filter_map(|place| corner(target.path(), place)).any(|corner| {
            corner.file_name() == project.file_name() || store.is_claimed(EDITED, &corner.to_string_lossy())
        })
}

/// The top-level folder or file of the target that holds `path`.
fn corner(target: &Path, path: &Path) -> Option<PathBuf> {
    Some(target.join(path.strip_prefix(target).ok()?.components().next()?))
}

fn not_yet_asked<'a>(store: &Store, target: &Target, mut findings: Vec<&'a Finding>) -> Vec<&'a Finding> {
    let mut seen = HashMap::<&str, usize>::new();
    findings.retain(|finding| {
        let repeat = seen.entry(finding.fingerprint()).and_modify(|count| *count += 1).or_default();
        store.claim(ASKED, &format!("{} {repeat} {}", finding.fingerprint(), target.path().display()))
    });
    findings
}
