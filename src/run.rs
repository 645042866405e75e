//! One run from request to report: discover, audit, apply the policy.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;
use rayon::prelude::*;

use crate::audit::{Audit, Cache, Context, Discovery, Found, Origin, Shape};
use crate::memo::Memo;
use crate::policy::{Baselines, Configs, Known, Policy, Selectors};
use crate::request::Subject;
use crate::since::{Base, Since, Untracked};
use crate::tree::{Revision, Tree, checkout};
use crate::{Error, ErrorKind, Finding, Report, Request, Target, discover, words};

pub(crate) struct Run {
    pub request: Request,
    pub tree: Tree,
    pub baselines: Baselines,
    configs: Configs,
    cache: Arc<Cache>,
    flags: Selectors,
    focus: Option<Vec<PathBuf>>,
    untracked: Untracked,
    since: Option<Since>,
    /// A target is audited again for each fix that is tried, but its past stays the same.
    pasts: Memo<(Audit, PathBuf), Past>,
}

/// What a target was like at the base of `--since`.
#[derive(Clone, Default)]
struct Past {
    was_there: bool,
    findings: Arc<[Finding]>,
}

impl Run {
    pub fn new(request: &Request) -> Result<Self, Error> {
        Self::with_cache(request, Arc::default())
    }

    pub fn with_cache(request: &Request, mut cache: Arc<Cache>) -> Result<Self, Error> {
        let mut request = request.clone();
        let mut tree = present_tree(&request)?;
        for (path, text) in std::mem::take(&mut request.buffers) {
            tree.set_buffer(tree.locate(&path), Some(text));
        }
        let (configs, baselines) = (Configs::new(&request.config, &tree)?, Baselines::new(&tree));
        if let Some(revision) = &request.revision {
            let revision = open_revision(revision, &tree)?;
            tree = tree.at(revision);
            // What a session has read is of the present.
            cache = Arc::default();
        }
        let flags = Selectors::parse(&request.select, &request.ignore)?;
        let focus = request.only_in.as_ref().map(|files| files.iter().map(|file| tree.locate(file)).collect());
        let since = request.since.as_ref().map(|revision| Since::new(revision, &tree));
        let untracked = if request.tracked_only { Untracked::around(&tree.cwd)? } else { Untracked::default() };
        Ok(Self { request, tree, baselines, configs, cache, flags, focus, untracked, since, pasts: Memo::default() })
    }

    pub fn report(&self) -> Result<Report, Error> {
        let (discovery, targets) = self.audit_all()?;
        Ok(self.conclude(&discovery, targets))
    }

    pub fn discover(&self) -> Result<Discovery, Error> {
        discover::targets(&self.request, &self.tree, &self.configs, &self.untracked)
    }

    /// The targets match `Discovery::found` one for one.
    pub fn audit_all(&self) -> Result<(Discovery, Vec<Target>), Error> {
        let mut discovery = self.discover()?;
        if let Some(since) = self.since.as_ref().filter(|_| discovery.found.is_empty()) {
            since.check_revision()?;
        }
        let is_search = matches!(self.request.subject, Subject::Paths(_) | Subject::Documents(_));
        // One target is the usual case, and needs no threads.
        let results: Vec<_> = match &discovery.found[..] {
            [only] => vec![self.audit(only)],
            several => several.par_iter().map(|found| self.audit(found)).collect(),
        };
        let audited = results.into_iter().collect::<Result<Vec<_>, _>>()?;
        let owners: Vec<_> =
            audited.iter().filter(|target| target.owns_documents).map(|owner| owner.path.clone()).collect();

        let mut targets = Vec::new();
        for (found, target) in std::mem::take(&mut discovery.found).into_iter().zip(audited) {
            let is_file = found.audit.description().shape == Shape::File;
            let shown = || self.tree.display(&found.path);
            if !self.request.audits.contains(&found.audit) {
                log::debug!("passed over {}: it was audited only to tell which documents it owns", shown());
            } else if is_search && is_file && owners.iter().any(|owner| found.path.starts_with(owner)) {
                log::debug!("passed over {}: it is a document of another target", shown());
            } else if is_search && self.policy(found.audit, &found.path)?.leaves_out_audit() {
                log::debug!("passed over {}: the {} audit is deselected", shown(), found.audit.name());
            } else {
                discovery.found.push(found);
                targets.push(target);
            }
        }
        Ok((discovery, targets))
    }

    pub fn conclude(&self, discovery: &Discovery, targets: Vec<Target>) -> Report {
        let error = (targets.is_empty() && !self.request.allow_empty).then(discover::nothing_found);
        let gate = self.request.gate;
        let cannot_check = error.is_some() || gate.require_complete && !discovery.unseen.is_empty();
        Report {
            exit_status: if cannot_check { 2 } else { gate.exit_status(&targets) },
            notices: [discovery.notices(), self.baselines.vanished_targets()].concat(),
            targets,
            error,
            tree: self.tree.without_caches(),
        }
    }

    /// An error here is about the request, the config or the baseline, and stops the run.
    /// A target's own error is in the target.
    pub fn audit(&self, found: &Found) -> Result<Target, Error> {
        let policy = self.policy(found.audit, &found.path)?;
        self.check_dialect(&policy)?;
        let audited = self.with_context(found, &policy, |context| (found.audit.description().run)(found, context));
        let audited = audited.map(|audited| audited.unless_conflicted(found));
        let baseline = if self.request.baseline { self.baselines.of(found.audit, &found.path)? } else { None };
        let mut target = match &self.since {
            Some(since) if audited.is_ok() => {
                let base = since.base_of(found)?;
                let mut past = Ok(Past::default());
                let mut target = policy.apply(audited, baseline, || {
                    past = self.past_of(found, &policy, since, &base);
                    past.as_ref().map(|past| Arc::clone(&past.findings)).unwrap_or_default()
                });
                let caveat = base.caveat(&found.path, !target.findings.is_empty(), past?.was_there);
                target.notices.extend(caveat.map(String::from));
                target
            }
            _ => policy.apply(audited, baseline, Arc::default),
        };
        target.notices.extend(found.notice.clone());
        let is_unasked = found.is_incidental || found.audit.is_advisory() && found.origin == Origin::Search;
        target.is_incidental = is_unasked && !policy.selects_audit();
        log::debug!("audited {}: {}", self.tree.display(&found.path), target.qualified_verdict());
        Ok(target)
    }

    /// Audits a target where it was at the base, under today's config and clock.
    fn past_of(&self, found: &Found, policy: &Policy<'_>, since: &Since, base: &Base) -> Result<Past, Error> {
        let key = (found.audit, found.path.clone());
        if let Some(past) = self.pasts.get(&key) {
            return Ok(past);
        }
        let (mut was_there, mut findings) = (false, Vec::new());
        for files in since.files(base)? {
            let path = files.moves.old_path(&found.path);
            if !files.tree.exists(&path) {
                continue;
            }
            was_there = true;
            let boundary = found.boundary.as_ref().map(|boundary| files.moves.old_path(boundary));
            let then = Found { path, boundary, ..found.clone() };
            let old_policy = Policy { path: &then.path, focus: None, config: Arc::clone(&policy.config), ..*policy };
            let audited = self.with_context(&then, &old_policy, |context| {
                (found.audit.description().run)(&then, &Context { tree: &files.tree, cache: &files.cache, ..*context })
            });
            files.check_contents()?;
            let old = old_policy.apply(audited, None, Arc::default).findings;
            // What both sides of a merge have is one fault, not two.
            let mut known = Known::of(&findings);
            let moved = old.into_iter().map(|finding| policy.after_moves(finding, &files.moves));
            findings.extend(moved.filter(|finding| known.is_new(finding)));
        }
        let past = Past { was_there, findings: findings.into() };
        self.pasts.insert(key, past.clone());
        Ok(past)
    }

    pub fn policy<'a>(&'a self, audit: Audit, path: &'a Path) -> Result<Policy<'a>, Error> {
        let is_narrowed = audit.description().is_large || !self.request.narrows_only_large;
        Ok(Policy {
            audit,
            path,
            config: self.configs.of_target(audit, path)?,
            flags: &self.flags,
            suppressions: self.request.suppressions,
            untracked: &self.untracked,
            fail_on: self.request.gate.fail_on,
            focus: self.focus.as_deref().filter(|_| is_narrowed),
        })
    }

    /// Lets an audit work on a target, unless finding the target already gave an error.
    pub fn with_context<T>(
        &self,
        found: &Found,
        policy: &Policy<'_>,
        work: impl FnOnce(&Context<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if let Some(error) = &found.error {
            return Err(error.clone());
        }
        work(&Context {
            tree: &self.tree,
            options: &self.request.options,
            settings: &policy.config.settings,
            configs: &self.configs,
            cache: &self.cache,
            boundary: found.boundary.as_deref(),
            focus: policy.focus,
            wants: &|rule| policy.wants(rule),
            excludes: &|path| policy.excludes(path),
        })
    }

    fn check_dialect(&self, policy: &Policy<'_>) -> Result<(), Error> {
        let Some(asked) = self.request.options.dialect.as_deref() else { return Ok(()) };
        let known = (policy.audit.description().dialects)(&policy.config.settings);
        if known.contains(&asked) {
            return Ok(());
        }
        let message = format!("unknown dialect `{asked}` for the {} audit", policy.audit.name());
        Err(Error::new(ErrorKind::Usage, message, format!("The dialects are {}.", words::list(known, 20))))
    }
}

fn present_tree(request: &Request) -> Result<Tree, Error> {
    let cwd = std::path::absolute(request.working_dir.as_deref().unwrap_or(Path::new("."))).map_err(|error| {
        Error::new(ErrorKind::Usage, format!("no working directory: {error}"), "Run from a folder that exists.")
    })?;
    let now = request.now.map_or(Ok(Timestamp::now()), Timestamp::try_from).map_err(|error| {
        Error::new(ErrorKind::Usage, error.to_string(), "Give a time between the years 1 and 9999.")
    })?;
    Ok(Tree::new(&cwd, now))
}

fn open_revision(name: &str, tree: &Tree) -> Result<Revision, Error> {
    let failure = |cause: String| Error::new(ErrorKind::Git, cause, "Run in a git checkout that has this revision.");
    let root = checkout::repository(&tree.cwd).ok_or_else(|| failure("this is not a git checkout".into()))?;
    Revision::open(root, name).map_err(|error| failure(error.0))
}
