//! Offers fixes, singly or in batches, each checked by auditing its result.

use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::batch::{Batch, FileChange, Selection};
use super::write;
use crate::audit::Discovery;
use crate::policy::Known;
use crate::run::Run;
use crate::{Error, ErrorKind, Finding, Fix, Report, Request, Session, Target};

/// Offers a request's fixes. Nothing is written but by [`Fixer::apply`] and [`Fixer::apply_batch`].
pub struct Fixer {
    run: Run,
    discovery: Discovery,
    targets: Vec<Target>,
    /// For each target, how many findings with each fingerprint were offered and left as they are.
    passed_over: Vec<FxHashMap<String, usize>>,
    /// Fixes that failed their trial. Another fix may clear the way, so they are tried again.
    withheld: Vec<Withheld>,
    /// The most fixes to try at once. It shrinks after a failed trial, and grows after a good one.
    batch_size: usize,
    /// How many batches were taken. A single fix is a batch of one.
    taken: usize,
    taken_at_last_retry: usize,
    /// The value of `taken` when each target was last audited, and when each file was last changed.
    audited_at: Vec<usize>,
    changed_at: FxHashMap<PathBuf, usize>,
}

struct Withheld {
    target: usize,
    fingerprint: String,
    notice: String,
}

/// A fix that was tried in memory: its finding was gone, and no new one appeared.
#[derive(Debug)]
pub struct Proposal {
    finding: Finding,
    fix: Fix,
    diff: String,
    batch: Batch,
}

/// What [`Fixer::apply_batch`] did.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Applied {
    /// How many fixes were written.
    pub written: usize,
    /// How many were refused. Any others of the batch will be offered again.
    pub refused: usize,
    /// One for each file that was refused.
    pub errors: Vec<Error>,
}

impl Session {
    /// As [`Fixer::new`], but with the git history that the session has read. Documents are read afresh.
    ///
    /// # Errors
    /// As [`check`](crate::check).
    pub fn fixer(&self, request: &Request) -> Result<Fixer, Error> {
        Fixer::of(Run::with_cache(request, self.histories_only())?)
    }
}

impl Fixer {
    /// Audits the request.
    ///
    /// # Errors
    /// As [`check`](crate::check).
    pub fn new(request: &Request) -> Result<Self, Error> {
        Self::of(Run::new(request)?)
    }

    fn of(run: Run) -> Result<Self, Error> {
        let (discovery, targets) = run.audit_all()?;
        Ok(Self {
            passed_over: vec![FxHashMap::default(); targets.len()],
            withheld: Vec::new(),
            batch_size: usize::MAX,
            taken: 0,
            taken_at_last_retry: 0,
            audited_at: vec![0; targets.len()],
            changed_at: FxHashMap::default(),
            run,
            discovery,
            targets,
        })
    }

    /// The next fix, worst finding first. Drop it to decline it.
    ///
    /// # Errors
    /// As [`check`](crate::check).
    pub fn propose(&mut self) -> Result<Option<Proposal>, Error> {
        self.propose_for(|_| true)
    }

    /// As [`propose`](Self::propose), but only for the findings that pass the test. The others cost no trial.
    ///
    /// # Errors
    /// As [`check`](crate::check).
    pub fn propose_for(&mut self, is_wanted: impl Fn(&Finding) -> bool) -> Result<Option<Proposal>, Error> {
        let Some(batch) = self.next_batch(1, &is_wanted)? else { return Ok(None) };
        let only = batch.diffs().next().map(|(finding, fix, diff)| (finding.clone(), fix.clone(), diff));
        Ok(only.map(|(finding, fix, diff)| Proposal { finding, fix, diff, batch }))
    }

    /// The next fixes that one audit can try together. This is far quicker for a caller that will take every fix.
    ///
    /// # Errors
    /// As [`check`](crate::check).
    pub fn propose_batch(&mut self) -> Result<Option<Batch>, Error> {
        self.next_batch(usize::MAX, &|_| true)
    }

    /// Writes the fix atomically, keeping the file's line ends, encoding, permissions and symbolic links.
    ///
    /// # Errors
    /// The file changed since it was read, or cannot be written. It is left as it was, and other fixes can go on.
    pub fn apply(&mut self, proposal: Proposal) -> Result<(), Error> {
        self.apply_batch(proposal.batch)?.errors.pop().map_or(Ok(()), Err)
    }

    /// Writes each of the batch's files once, as [`apply`](Self::apply) does.
    ///
    /// # Errors
    /// As [`check`](crate::check). A file that cannot be written is in the answer, and other fixes can go on.
    pub fn apply_batch(&mut self, batch: Batch) -> Result<Applied, Error> {
        let is_current = batch.after == self.taken;
        let outdated = || io::Error::other("another fix was taken after this one was tried");
        let mut failures = attempt(&batch, |fix| if is_current { write::check(fix) } else { Err(outdated()) });
        // The trial was of all the fixes, so if some are refused beforehand, the others need a new one.
        let is_writing = failures.is_empty();
        if is_writing {
            failures = attempt(&batch, write::write);
        }
        if failures.is_empty() {
            let written = batch.count();
            self.assume_batch(batch);
            return Ok(Applied { written, ..Applied::default() });
        }

        let Selection { target, findings, files, .. } = &batch.selection;
        for finding in findings.iter().filter(|it| it.fix().is_some_and(|fix| !failures.contains_key(fix.path()))) {
            self.release(*target, &finding.fingerprint);
        }
        let mut applied = Applied::default();
        for (path, file) in files {
            if let Some(cause) = failures.get(&**path) {
                applied.refused += file.fixes.len();
                let message = format!("{} was not changed: {cause}", file.shown);
                let hint = "Run `docvitals fix` again when that is settled.";
                applied.errors.push(Error::new(ErrorKind::Write, message, hint));
            } else if is_writing {
                applied.written += file.fixes.len();
                self.take(path, file);
            }
        }
        if applied.written > 0 {
            self.taken += 1;
            self.audit_again(*target)?;
        }
        Ok(applied)
    }

    /// Goes on as if the fix had been applied, writing nothing. This previews a run of fixes.
    pub fn assume(&mut self, proposal: Proposal) {
        self.assume_batch(proposal.batch);
    }

    /// The same for a batch.
    pub fn assume_batch(&mut self, batch: Batch) {
        let Selection { target, findings, files, .. } = batch.selection;
        files.iter().for_each(|(path, file)| self.take(path, file));
        findings.iter().for_each(|finding| self.release(target, &finding.fingerprint));
        self.taken += 1;
        self.targets[target] = batch.result;
        self.audited_at[target] = self.taken;
    }

    /// The report as it stands after the fixes taken so far. Its notices name the fixes that failed their trial.
    pub fn report(&self) -> Report {
        let mut report = self.run.conclude(&self.discovery, self.targets.clone());
        let present: FxHashSet<_> = report.findings().map(|finding| finding.fingerprint.clone()).collect();
        let withheld = self.withheld.iter().filter(|withheld| present.contains(&withheld.fingerprint));
        report.notices.extend(withheld.map(|withheld| withheld.notice.clone()));
        report
    }

    fn next_batch(&mut self, most: usize, is_wanted: &dyn Fn(&Finding) -> bool) -> Result<Option<Batch>, Error> {
        loop {
            let Some(selection) = self.select(most.min(self.batch_size), is_wanted) else {
                if self.release_withheld() {
                    continue;
                }
                return Ok(None);
            };
            let target = selection.target;
            // Two targets can share a file, and a fix for one of them outdates the fixes of the other.
            if selection.files.keys().any(|path| self.changed_at.get(path) > Some(&self.audited_at[target])) {
                self.audit_again(target)?;
                continue;
            }
            let result = self.trial(&selection)?;
            match (fault_of(&selection.findings, &self.targets[target], &result), &selection.findings[..]) {
                (None, _) => {
                    self.batch_size = self.batch_size.saturating_mul(2);
                    self.pass_over(&selection);
                    return Ok(Some(Batch { selection, result, after: self.taken }));
                }
                (Some(fault), [only]) => {
                    self.pass_over(&selection);
                    self.withhold(target, only, &fault);
                }
                (Some(_), several) => self.batch_size = several.len() / 2,
            }
        }
    }

    /// The first fix that has not been offered, with later ones of its rule and target.
    fn select(&self, most: usize, is_wanted: &dyn Fn(&Finding) -> bool) -> Option<Selection> {
        for (index, target) in self.targets.iter().enumerate() {
            let mut passed_over = Known::default();
            for (fingerprint, count) in &self.passed_over[index] {
                passed_over.add(fingerprint.as_str(), *count);
            }
            let fixable = target.findings.iter().filter(|finding| finding.fix.is_some() && is_wanted(finding));
            let mut waiting = fixable.filter(|finding| !passed_over.take(finding.fingerprint.as_str())).peekable();
            let Some(rule) = waiting.peek().map(|first| first.rule) else { continue };
            let mut selection = Selection::new(index);
            for finding in waiting.filter(|finding| finding.rule == rule).take(most) {
                selection.add(finding, &self.run.tree);
            }
            return Some(selection);
        }
        None
    }

    fn trial(&mut self, selection: &Selection) -> Result<Target, Error> {
        let mut earlier_buffers = Vec::new();
        for (path, file) in &selection.files {
            earlier_buffers.push((path, self.run.tree.set_buffer(path.clone(), Some(file.new_text()))));
        }
        let result = self.run.audit(&self.discovery.found[selection.target]);
        for (path, earlier) in earlier_buffers {
            self.run.tree.set_buffer(path.clone(), earlier.map(|source| source.text().to_owned()));
        }
        result
    }

    fn audit_again(&mut self, target: usize) -> Result<(), Error> {
        self.targets[target] = self.run.audit(&self.discovery.found[target])?;
        self.audited_at[target] = self.taken;
        Ok(())
    }

    /// Lays a file of the batch that is being taken over the tree.
    fn take(&mut self, path: &Path, file: &FileChange) {
        self.run.tree.set_buffer(path.to_owned(), Some(file.new_text()));
        self.changed_at.insert(path.to_owned(), self.taken + 1);
    }

    fn pass_over(&mut self, selection: &Selection) {
        for finding in &selection.findings {
            *self.passed_over[selection.target].entry(finding.fingerprint.clone()).or_default() += 1;
        }
    }

    fn release(&mut self, target: usize, fingerprint: &str) {
        let passed_over = &mut self.passed_over[target];
        match passed_over.get_mut(fingerprint) {
            Some(count @ 2..) => *count -= 1,
            _ => _ = passed_over.remove(fingerprint),
        }
    }

    fn withhold(&mut self, target: usize, finding: &Finding, fault: &str) {
        let Some(fix) = finding.fix() else { return };
        let notice = format!("{}: \"{}\" is withheld, because {fault}", self.run.tree.display(fix.path()), fix.title());
        self.withheld.push(Withheld { target, fingerprint: finding.fingerprint.clone(), notice });
    }

    /// Lets the withheld fixes be tried again, if a fix has been taken since the last time.
    fn release_withheld(&mut self) -> bool {
        if self.taken_at_last_retry == self.taken {
            return false;
        }
        self.taken_at_last_retry = self.taken;
        for withheld in std::mem::take(&mut self.withheld) {
            self.release(withheld.target, &withheld.fingerprint);
        }
        true
    }
}

/// Does the work for each file, and gives those for which it failed. Files wait for the disk side by side.
fn attempt(batch: &Batch, work: impl Fn(&Fix) -> io::Result<()> + Sync) -> FxHashMap<PathBuf, io::Error> {
    let files = batch.selection.files.par_iter();
    files.filter_map(|(path, file)| Some((path.clone(), work(&file.combined()).err()?))).collect()
}

fn fault_of(fixed: &[Finding], before: &Target, after: &Target) -> Option<String> {
    if let Some(error) = &after.error {
        return Some(format!("the result cannot be checked: {error}"));
    }
    let mut known = Known::of(&before.findings);
    let faults_left: FxHashMap<_, _> =
        after.findings.iter().map(|left| (&left.fingerprint, left.faults.len())).collect();
    for finding in fixed {
        // A finding may take several fixes. Its faults stay known if it has lost some, so that the rest are not new.
        let has_shrunk =
            faults_left.get(&finding.fingerprint).is_some_and(|left| (1..finding.faults.len()).contains(left));
        if !has_shrunk {
            known.take_faults(&finding.fingerprint, &finding.faults);
        }
    }
    let surplus = after.findings.iter().find(|finding| known.is_new(finding))?;
    let is_same = fixed.iter().any(|finding| finding.fingerprint == surplus.fingerprint);
    Some(if is_same { "its finding would remain".into() } else { format!("it would cause {}", surplus.rule.id()) })
}

impl std::fmt::Debug for Fixer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Fixer").field("request", &self.run.request).field("taken", &self.taken).finish_non_exhaustive()
    }
}

impl Proposal {
    /// The finding that it fixes.
    pub fn finding(&self) -> &Finding {
        &self.finding
    }

    /// The change.
    pub fn fix(&self) -> &Fix {
        &self.fix
    }

    /// The change as a unified diff with LF line ends and with control characters escaped.
    pub fn diff(&self) -> &str {
        &self.diff
    }
}
