//! One run from request to report: discover, audit, apply the policy.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;
use rayon::prelude::*;

use crate::audit::vault::Cache;
use crate::audit::{Audit, Audited, Context, plan, roadmap, vault};
use crate::discover::{self, Discovery, Found};
use crate::judge::{Embedded, Judge, SecondOpinion};
use crate::policy::{self, Baselines, Configs, Policy, Selectors};
use crate::request::Subject;
use crate::workspace::{Source, Workspace, paths};
use crate::{Error, Report, Request, Target, words};

/// The name of a plan that was given as text.
pub(crate) const TEXT_NAME: &str = "<stdin>";

pub(crate) struct Run {
    pub request: Request,
    pub workspace: Workspace,
    pub configs: Arc<Configs>,
    pub baselines: Baselines,
    flags: Selectors,
    focus: Option<Vec<PathBuf>>,
}

impl Run {
    pub fn new(request: &Request) -> Result<Self, Error> {
        let cwd = std::path::absolute(request.working_dir.as_deref().unwrap_or(Path::new(".")));
        let cwd = cwd
            .map_err(|error| Error::new(format!("no working directory: {error}"), "Run from a folder that exists."))?;
        let now = request.now.map_or(Ok(Timestamp::now()), Timestamp::try_from);
        let now = now.map_err(|error| Error::new(error.to_string(), "Give a time between the years 1 and 9999."))?;
        let mut request = request.clone();
        let mut workspace = Workspace::new(&cwd, now);
        for (path, text) in std::mem::take(&mut request.overlay) {
            workspace.lay_over(&path, text);
        }
        if let Subject::PlanText(text) = &mut request.subject {
            workspace.lay_over(Path::new(TEXT_NAME), std::mem::take(text));
        }
        Ok(Self {
            configs: Arc::new(Configs::new(&request.config, &workspace)?),
            baselines: Baselines::default(),
            flags: Selectors::parse(&request.select, &request.ignore)?,
            focus: request.only_in.as_ref().map(|files| files.iter().map(|file| workspace.locate(file)).collect()),
            request,
            workspace,
        })
    }

    pub fn report(&self, cache: Option<&Cache>) -> Result<Report, Error> {
        let (discovery, targets) = self.audit_all(cache)?;
        Ok(self.conclude(&discovery, targets))
    }

    /// The targets match `Discovery::found` one for one.
    pub fn audit_all(&self, cache: Option<&Cache>) -> Result<(Discovery, Vec<Target>), Error> {
        let mut discovery = discover::targets(self)?;
        let audit = |found| self.audit(found, cache);
        // One target is the usual case, and needs no threads.
        let targets: Result<Vec<_>, _> = match &discovery.found[..] {
            [only] => audit(only).map(|target| vec![target]),
            several => several.par_iter().map(audit).collect::<Vec<_>>().into_iter().collect(),
        };
        let targets = targets?;
        // Some Spine vaults are known only by their notes, and a Spine vault's plans are notes.
        let spines = targets.iter().filter(|it| it.audit == Audit::Vault && it.dialect() == Some("spine"));
        let spines: Vec<_> = spines.map(|vault| vault.path.clone()).collect();
        let is_walk = matches!(self.request.subject, Subject::Paths(_) | Subject::Documents(_));
        let is_note =
            |target: &Target| target.audit == Audit::Plan && spines.iter().any(|it| target.path.starts_with(it));
        let is_off = |target: &Target| self.policy(target.audit, &target.path).is_ok_and(|it| it.leaves_out_audit());
        let kept = discovery.found.drain(..).zip(targets).filter(|(_, it)| !is_walk || !is_note(it) && !is_off(it));
        let (found, targets) = kept.unzip();
        Ok((Discovery { found, ..discovery }, targets))
    }

    pub fn conclude(&self, discovery: &Discovery, targets: Vec<Target>) -> Report {
        let error = (targets.is_empty() && !self.request.allow_empty).then(|| discovery.nothing_found());
        let cannot_check = error.is_some() || self.request.require_complete && !discovery.unseen.is_empty();
        Report {
            exit_status: if cannot_check { 2 } else { policy::exit_status(&targets, &self.request) },
            notices: discovery.notices().chain(self.baselines.vanished_targets(&self.workspace)).collect(),
            targets,
            error,
            cwd: self.workspace.cwd.clone(),
            now: self.workspace.now,
        }
    }

    /// An error here is the config's or the baseline's, and stops the run. A target's own error is in the target.
    pub fn audit(&self, found: &Found, cache: Option<&Cache>) -> Result<Target, Error> {
        let policy = self.policy(found.audit, &found.path)?;
        let dialect = self.dialect(found, &policy)?;
        let audited = match &found.error {
            Some(error) => Err(error.clone()),
            None => self.with_context(found, &policy, dialect, |context| match found.audit {
                Audit::Roadmap => roadmap::audit(&found.path, context),
                Audit::Plan => self.audit_plan(found, &policy, context),
                Audit::Vault => {
                    vault::audit(&found.path, context, &self.vault_options(&policy, &self.repos(&policy), cache))
                }
            }),
        };
        let baseline = self.request.baseline.then(|| self.baselines.of(found.audit, &found.path, &self.workspace));
        let mut target = policy.apply(audited, baseline.transpose()?.flatten());
        target.notices.extend(found.notice.clone());
        Ok(target)
    }

    pub fn policy<'a>(&'a self, audit: Audit, path: &'a Path) -> Result<Policy<'a>, Error> {
        Ok(Policy {
            audit,
            path,
            config: self.configs.of_target(audit, path)?,
            flags: &self.flags,
            suppressions: self.request.suppressions,
            focus: self.focus.as_deref(),
            is_scoped: self.focus.is_some() || audit == Audit::Vault && self.request.scope.is_some(),
        })
    }

    pub fn with_context<T>(
        &self,
        found: &Found,
        policy: &Policy<'_>,
        dialect: Option<&str>,
        work: impl FnOnce(&Context<'_>) -> T,
    ) -> T {
        work(&Context {
            workspace: &self.workspace,
            strict: self.request.strict,
            dialect,
            boundary: found.boundary.as_deref(),
            wants: &|rule| policy.wants(rule),
            excludes: &|path| policy.excludes(path),
        })
    }

    fn dialect<'a>(&'a self, found: &'a Found, policy: &Policy<'_>) -> Result<Option<&'a str>, Error> {
        let Some(asked) = self.request.dialect.as_deref() else { return Ok(found.template.as_deref()) };
        let known: Vec<&str> = match found.audit {
            Audit::Roadmap => roadmap::DIALECTS.into(),
            Audit::Plan => policy.config.templates().names().collect(),
            Audit::Vault => vault::DIALECTS.into(),
        };
        if known.contains(&asked) {
            return Ok(Some(asked));
        }
        let message = format!("`{asked}` is no dialect of the {} audit", found.audit.name());
        Err(Error::new(message, format!("The dialects are {}.", words::list(known, 20))))
    }

    fn audit_plan(&self, found: &Found, policy: &Policy<'_>, context: &Context<'_>) -> Result<Audited, Error> {
        let source = self.read_plan(&found.path)?;
        let root = self.plan_root(&found.path);
        if let Some(root) = root.as_ref().filter(|root| !root.is_dir()) {
            let message = format!("the root {} is not a folder", self.workspace.display(root));
            return Err(Error::new(message, "Give --root the folder where the plan's paths start."));
        }
        let second_opinion = self.request.second_opinion.as_ref().map(SecondOpinion);
        let judge: &dyn Judge = second_opinion.as_ref().map_or(&Embedded, |judge| judge);
        let templates = policy.config.templates();
        plan::audit(
            &source,
            context,
            &plan::Options { root: root.as_deref(), templates, declared: found.declared, judge },
        )
    }

    pub fn read_plan(&self, plan: &Path) -> Result<Arc<Source>, Error> {
        self.workspace.read(plan).map_err(|cause| {
            let message = format!("{} cannot be read: {cause}", self.workspace.display(plan));
            Error::new(message, "Give the path of a plan in Markdown.")
        })
    }

    pub fn plan_root(&self, plan: &Path) -> Option<PathBuf> {
        match (&self.request.root, &self.request.subject) {
            (Some(root), _) => Some(self.folder(root)),
            (None, Subject::PlanText(_)) => None,
            (None, _) => plan.parent().and_then(paths::repository).map(Path::to_owned),
        }
    }

    /// The checkouts of the project's config, then the vault's own, then the flags; a later one wins.
    pub fn repos(&self, policy: &Policy<'_>) -> Checkouts {
        let project = self.configs.of_working_dir().unwrap_or_default();
        let configured = project.repos(&self.workspace).chain(policy.config.repos(&self.workspace));
        let flags = self.request.repos.iter().map(|(name, folder)| (name.clone(), self.folder(folder)));
        Checkouts {
            repos: configured.chain(flags).collect(),
            memory: self.request.memory.as_ref().map(|it| self.folder(it)),
        }
    }

    pub fn vault_options<'a>(
        &'a self,
        policy: &Policy<'_>,
        checkouts: &'a Checkouts,
        cache: Option<&'a Cache>,
    ) -> vault::Options<'a> {
        vault::Options {
            scope: self.request.scope.as_deref(),
            repos: &checkouts.repos,
            memory: checkouts.memory.as_deref(),
            stale_commits: policy.config.stale_commits(),
            coverage_days: policy.config.coverage_days(),
            takes_inner_vaults: matches!(self.request.subject, Subject::Vault),
            focus: self.focus.as_deref(),
            cache,
        }
    }

    /// A folder that the user named. The shell leaves a `~` after `=` alone, so it is expanded here.
    pub fn folder(&self, path: &Path) -> PathBuf {
        let cwd = &self.workspace.cwd;
        paths::real(&path.to_str().map_or_else(|| cwd.join(path), |path| self.workspace.expand(path, cwd)))
    }
}

/// The folders outside a vault that it is checked against.
pub(crate) struct Checkouts {
    repos: BTreeMap<String, PathBuf>,
    memory: Option<PathBuf>,
}
