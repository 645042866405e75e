//! At Stop: asks once for the faults that the session brought in. In doubt, a fault counts as older.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::path::{Path, PathBuf};

use docvitals::{Audit, Finding, Outcome as CheckOutcome, Report, Severity, Target};

use super::message::{self, Message};
use super::record::{self, Before, Fault, Record};
use super::{Answer, Outcome, Store, project};

const ASKED: &str = "asked";
const EDITED: &str = "edited";
const CLOSING: &str = "These are reported once. A fault that came from this session's work is expected to be mended \
    before it ends; one that is intended, or is someone else's, only needs a mention to the user. \
    `docvitals explain RULE` describes a rule.";

pub fn answer(store: &Store) -> Outcome {
    let Some(record) = Record::read(store) else { return Outcome::default() };
    match record.audit(None) {
        Ok(reports) => Outcome { answer: ask(store, &record, &reports), vault: record.vault },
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

fn ask(store: &Store, record: &Record, reports: &[Report]) -> Option<Answer> {
    let mut moved = Tally::of(record.faults().filter(|it| !it.path.exists()).map(|it| (&*it.rule, &*it.subject)));
    let mut new = Vec::new();
    for (report, target) in reports.iter().flat_map(|report| report.targets().iter().map(move |it| (report, it))) {
        let mut findings = match record.targets.get(target.path()) {
            Some(before) => since(record, before, target),
            None => of_new_target(store, record, target),
        };
        // A renamed file takes its faults along, under new fingerprints.
        findings.retain(|it| !(it.location().path().exists() && moved.take((it.rule().id(), it.subject()))));
        findings.retain(|finding| is_ours(store, record, target, finding));
        new.extend(not_yet_asked(store, target, findings).into_iter().map(|finding| (report, finding)));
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

/// The target's faults that the record does not account for.
fn since<'a>(record: &Record, before: &Before, target: &'a Target) -> Vec<&'a Finding> {
    if !before.was_checked {
        return Vec::new();
    }
    let mut recorded = Tally::of(before.faults.iter().map(|fault| &*fault.fingerprint));
    let mut new: Vec<_> = record::faults(target).filter(|finding| !recorded.take(finding.fingerprint())).collect();
    let gone: Vec<_> = before.faults.iter().filter(|it| it.is_critical && recorded.take(&it.fingerprint)).collect();
    new.retain(|finding| !gone.iter().any(|fault| is_remainder(finding, fault)));
    let rules: HashSet<_> = new.iter().map(|finding| finding.rule().id()).collect();
    let uncovered: Vec<_> = rules.into_iter().filter(|rule| was_hidden(record, before, target, rule)).collect();
    new.retain(|finding| !uncovered.contains(&finding.rule().id()));
    new
}

/// A clone or a worktree that was made inside the project brings its faults with it.
fn of_new_target<'a>(store: &Store, record: &Record, target: &'a Target) -> Vec<&'a Finding> {
    if project::checkout(target.path()) == project::checkout(&record.cwd) {
        return record::faults(target).collect();
    }
    if !store.is_claimed(EDITED, &target.path().to_string_lossy()) {
        return Vec::new();
    }
    let mut recorded = Tally::of(record.faults().map(|fault| &*fault.fingerprint));
    record::faults(target).filter(|finding| !recorded.take(finding.fingerprint())).collect()
}

/// One critical finding can stand for several faults, and what is left of them after a repair is reported singly.
fn is_remainder(finding: &Finding, gone: &Fault) -> bool {
    finding.severity() < Severity::Critical
        && finding.rule().id() == gone.rule
        && finding.location().path() == gone.path
}

/// Whether the rule's check could not run at the start, so that mending one fault has uncovered older ones.
fn was_hidden(record: &Record, before: &Before, target: &Target, rule: &str) -> bool {
    let failed = |target: &Target| -> Vec<_> {
        target.checks().iter().filter(|check| check.outcome() == CheckOutcome::Failed).cloned().collect()
    };
    let mut widened = failed(target);
    widened.retain(|check| before.gaps.get(check.name()).is_some_and(|then| check.reason() != Some(then)));
    if widened.is_empty() {
        return false;
    }
    // Run alone, a rule fails just the check that it belongs to.
    let alone = record.audit(Some(rule)).unwrap_or_default();
    let mut own = alone.iter().flat_map(Report::targets).filter(|it| it.path() == target.path()).flat_map(failed);
    own.any(|own| widened.iter().any(|check| check.name() == own.name()))
}

/// A vault outside the project is shared with the user and other sessions. Only the project's own folder there, and
/// those that this session edited, are its concern.
fn is_ours(store: &Store, record: &Record, target: &Target, finding: &Finding) -> bool {
    let project = project::checkout(&record.cwd).unwrap_or(&record.cwd);
    let is_shared = target.audit() == Audit::Vault && !record.holds(target.path());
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

/// A multiset.
struct Tally<K>(HashMap<K, usize>);

impl<K: Eq + Hash> Tally<K> {
    fn of(keys: impl Iterator<Item = K>) -> Self {
        let mut counts = HashMap::new();
        keys.for_each(|key| *counts.entry(key).or_default() += 1);
        Self(counts)
    }

    fn take(&mut self, key: K) -> bool {
        self.0.get_mut(&key).filter(|count| **count > 0).map(|count| *count -= 1).is_some()
    }
}
