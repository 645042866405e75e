//! Offers fixes one at a time, each checked by auditing its result.

use std::fs;
use std::path::PathBuf;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{atomic, splice};
use crate::ErrorKind;
use crate::audit::Discovery;
use crate::policy::Known;
use crate::run::Run;
use crate::tree::{self, Source, disk};
use crate::{Error, Finding, Fix, Report, Request, Target, output};

/// Offers a request's fixes one at a time. Nothing is written but by [`Fixer::apply`].
pub struct Fixer {
    run: Run,
    discovery: Discovery,
    targets: Vec<Target>,
    /// How many findings with each identity were offered and left as they are.
    passed_over: FxHashMap<Identity, usize>,
    /// Fixes that failed their trial, each with why. Another fix may clear the way, so they are tried again.
    withheld: Vec<(Identity, String)>,
    taken: usize,
    taken_at_last_retry: usize,
}

type Identity = (usize, String);

/// A fix that was tried in memory: its finding was gone, and no new one appeared.
#[derive(Debug)]
pub struct Proposal {
    finding: Finding,
    fix: Fix,
    text: String,
    diff: String,
    identity: Identity,
    result: Target,
    /// How many fixes had been taken when it was tried.
    after: usize,
}

impl Fixer {
    /// Audits the request.
    ///
    /// # Errors
    /// As [`check`](crate::check).
    pub fn new(request: &Request) -> Result<Self, Error> {
        let run = Run::new(request)?;
        let (discovery, targets) = run.audit_all()?;
        let passed_over = FxHashMap::default();
        Ok(Self { run, discovery, targets, passed_over, withheld: Vec::new(), taken: 0, taken_at_last_retry: 0 })
    }

    /// The next fix, worst finding first. Drop it to decline it.
    ///
    /// # Errors
    /// As [`check`](crate::check).
    pub fn propose(&mut self) -> Result<Option<Proposal>, Error> {
        while let Some((index, finding)) = self.next_fixable().or_else(|| self.retry_withheld()) {
            let identity = (index, finding.fingerprint.clone());
            *self.passed_over.entry(identity.clone()).or_default() += 1;
            let Some(fix) = finding.fix().cloned() else { continue };
            let text = splice::text(&fix);
            let result = self.trial(index, fix.path().to_owned(), text.clone())?;
            let shown = self.run.tree.display(fix.path());
            if let Some(fault) = fault_of(&finding, &self.targets[index], &result) {
                self.withheld.push((identity, format!("{shown}: \"{}\" is withheld, because {fault}", fix.title())));
                continue;
            }
            let diff = output::diff(&shown, (!fix.creates_file()).then(|| fix.source.text()), &text);
            return Ok(Some(Proposal { finding, fix, text, diff, identity, result, after: self.taken }));
        }
        Ok(None)
    }

    /// Writes the fix atomically, keeping the file's line ends, encoding, permissions and symbolic links.
    ///
    /// # Errors
    /// The file changed since it was read, or cannot be written. It is left as it was, and other fixes can go on.
    pub fn apply(&mut self, proposal: Proposal) -> Result<(), Error> {
        let (fix, shown) = (&proposal.fix, self.run.tree.display(proposal.fix.path()));
        let refuse = |cause: &dyn std::fmt::Display| {
            Error::new(
                ErrorKind::Write,
                format!("{shown} was not changed: {cause}"),
                "Run `docvitals fix` again when that is settled.",
            )
        };
        if proposal.after != self.taken {
            return Err(refuse(&"another fix was taken after this one was tried"));
        }
        if fix.creates_file() {
            fix.path().parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| refuse(&error))?;
            atomic::create(fix.path(), proposal.text.as_bytes()).map_err(|error| refuse(&error))?;
        } else {
            let bytes = disk::read_bytes(fix.path()).map_err(|error| refuse(&error))?;
            let saved = tree::decode(bytes.clone()).map_err(|error| refuse(&error))?;
            if Source::new(PathBuf::new(), saved).text() != fix.source.text() {
                return Err(refuse(&"it changed since it was read"));
            }
            atomic::replace(&disk::real(fix.path()), &splice::bytes(fix, &bytes)).map_err(|error| refuse(&error))?;
        }
        self.assume(proposal);
        Ok(())
    }

    /// Goes on as if the fix had been applied, writing nothing. This previews a run of fixes.
    pub fn assume(&mut self, proposal: Proposal) {
        self.run.tree.set_buffer(proposal.fix.path().to_owned(), Some(proposal.text));
        self.targets[proposal.identity.0] = proposal.result;
        self.release(&proposal.identity);
        self.taken += 1;
    }

    /// The report as it stands after the fixes taken so far. Its notices name the fixes that failed their trial.
    pub fn report(&self) -> Report {
        let mut report = self.run.conclude(&self.discovery, self.targets.clone());
        let present: FxHashSet<_> = report.findings().map(|finding| finding.fingerprint.clone()).collect();
        let withheld = self.withheld.iter().filter(|((_, fingerprint), _)| present.contains(fingerprint));
        report.notices.extend(withheld.map(|(_, why)| why.clone()));
        report
    }

    fn next_fixable(&self) -> Option<(usize, Finding)> {
        let mut to_pass = self.passed_over.clone();
        let findings =
            self.targets.iter().enumerate().flat_map(|(index, it)| it.findings.iter().map(move |it| (index, it)));
        let mut fixable = findings.filter(|(_, finding)| finding.fix.is_some());
        let next = fixable.find(|(index, finding)| match to_pass.get_mut(&(*index, finding.fingerprint.clone())) {
            Some(left @ 1..) => {
                *left -= 1;
                false
            }
            _ => true,
        });
        next.map(|(index, finding)| (index, finding.clone()))
    }

    fn retry_withheld(&mut self) -> Option<(usize, Finding)> {
        if std::mem::replace(&mut self.taken_at_last_retry, self.taken) == self.taken {
            return None;
        }
        for (identity, _) in std::mem::take(&mut self.withheld) {
            self.release(&identity);
        }
        self.next_fixable()
    }

    fn release(&mut self, identity: &Identity) {
        self.passed_over.entry(identity.clone()).and_modify(|count| *count = count.saturating_sub(1));
    }

    fn trial(&mut self, index: usize, path: PathBuf, text: String) -> Result<Target, Error> {
        let before = self.run.tree.set_buffer(path.clone(), Some(text));
        let result = self.run.audit(&self.discovery.found[index]);
        self.run.tree.set_buffer(path, before.map(|source| source.text().to_owned()));
        result
    }
}

fn fault_of(fixed: &Finding, before: &Target, after: &Target) -> Option<String> {
    if let Some(error) = &after.error {
        return Some(format!("the result cannot be checked: {error}"));
    }
    let mut known = Known::of(&before.findings);
    known.take_faults(&fixed.fingerprint, &fixed.faults);
    let surplus = after.findings.iter().find(|finding| known.is_new(finding))?;
    let is_same = surplus.fingerprint == fixed.fingerprint;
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
