//! Finds the targets that a request means.

mod markers;
mod plans;
mod walk;

use std::path::{Path, PathBuf};

use crate::audit::plan::Likeness;
use crate::audit::{Audit, roadmap, vault};
use crate::request::Subject;
use crate::run::{Run, TEXT_NAME};
use crate::workspace::paths;
use crate::{Error, words};
use markers::PLANNING;

#[derive(Debug, Clone)]
pub(crate) struct Found {
    pub audit: Audit,
    pub path: PathBuf,
    /// See `Context::boundary`.
    pub boundary: Option<PathBuf>,
    /// A glob in the config calls it a plan.
    pub declared: bool,
    pub template: Option<String>,
    /// It was meant, and cannot be audited.
    pub error: Option<Error>,
    pub notice: Option<String>,
}

#[derive(Debug, Default)]
pub(crate) struct Discovery {
    pub found: Vec<Found>,
    pub finished_plans: usize,
    pub excluded: usize,
    /// Files and folders that may hold a target, each with why it could not be looked into.
    pub unseen: Vec<String>,
}

pub(crate) fn targets(run: &Run) -> Result<Discovery, Error> {
    let mut finder = Finder { run, discovery: Discovery::default() };
    match &run.request.subject {
        Subject::Paths(paths) if paths.is_empty() => finder.paths(&[PathBuf::from(".")])?,
        Subject::Paths(paths) => finder.paths(paths)?,
        Subject::Documents(files) => finder.documents(files)?,
        Subject::Roadmap(folder) => finder.named_roadmap(folder.as_deref())?,
        Subject::Plan(file) => finder.named(plans::describe(run, run.workspace.locate(file))?)?,
        Subject::PlanText(_) => finder.discovery.found.push(Found::new(Audit::Plan, run.workspace.cwd.join(TEXT_NAME))),
        Subject::Vault => finder.named(finder.chosen_vault()?)?,
    }
    let mut discovery = finder.discovery;
    // Of two ways to one target the named one comes first, and is kept.
    discovery.found.sort_by(|a, b| (a.audit, &a.path, &a.boundary).cmp(&(b.audit, &b.path, &b.boundary)));
    discovery.found.dedup_by(|a, b| (a.audit, &a.path) == (b.audit, &b.path));
    discovery.unseen.sort();
    Ok(discovery)
}

struct Finder<'a> {
    run: &'a Run,
    discovery: Discovery,
}

impl Finder<'_> {
    fn paths(&mut self, given: &[PathBuf]) -> Result<(), Error> {
        let workspace = &self.run.workspace;
        let mut wants_vault = self.run.request.vault_dir.is_some();
        for spelling in given {
            let path = workspace.locate(spelling);
            if path.is_dir() {
                let folder = if paths::name(&path) == PLANNING { path } else { paths::real(&path) };
                wants_vault |= self.run.configs.of_working_dir()?.names_vault_for(&folder);
                self.folder(&folder, spelling.file_name().is_some())?;
            } else if workspace.exists(&path) {
                self.file(&path, Likeness::Loose)?;
            } else {
                let error = Error::new(format!("{} does not exist", workspace.display(&path)), "Check the path.");
                self.discovery.found.push(Found { error: Some(error), ..Found::new(Audit::Plan, path) });
            }
        }
        if wants_vault || self.run.request.users_vault {
            let vault = self.chosen_vault()?;
            if wants_vault || vault.path.is_dir() {
                self.met(vault)?;
            }
        }
        Ok(())
    }

    fn documents(&mut self, files: &[PathBuf]) -> Result<(), Error> {
        let users_vault = self.run.request.users_vault.then(|| self.chosen_vault()).transpose()?;
        for file in files.iter().map(|file| self.run.workspace.locate(file)) {
            let before = self.discovery.found.len();
            self.file(&file, Likeness::Plain)?;
            let Some(vault) = users_vault.as_ref().filter(|vault| file.starts_with(&vault.path)) else { continue };
            let in_other =
                self.discovery.found[before..].iter().any(|it| it.audit != Audit::Plan && it.path != vault.path);
            if !in_other && !self.run.configs.exclude(&file, false)? {
                self.met(vault.clone())?;
            }
        }
        Ok(())
    }

    fn folder(&mut self, folder: &Path, is_named: bool) -> Result<(), Error> {
        if let Some(planning) = markers::enclosing_planning(folder) {
            return self.roadmaps(planning, Some(folder).filter(|_| folder != planning), None);
        }
        if let Some(vault) = markers::enclosing_vault(folder, &self.run.workspace) {
            let boundary = (!is_named || vault != folder).then(|| vault.to_owned());
            self.met(Found { boundary, ..Found::new(Audit::Vault, vault.to_owned()) })?;
        }
        let walked = walk::walk(folder, self.run)?;
        self.discovery.unseen.extend(walked.unseen);
        self.discovery.excluded += walked.excluded;
        for planning in walked.plannings {
            self.roadmaps(&planning, None, Some(paths::repository(folder).unwrap_or(folder)))?;
        }
        for vault in walked.vaults {
            self.met(Found { boundary: Some(vault.clone()), ..Found::new(Audit::Vault, vault) })?;
        }
        plans::sift(self.run, walked.markdown, Likeness::Plain, &mut self.discovery)
    }

    fn file(&mut self, file: &Path, enough: Likeness) -> Result<(), Error> {
        if self.run.configs.exclude(file, false)? {
            self.discovery.excluded += 1;
            return Ok(());
        }
        if let Some(planning) = markers::enclosing_planning(file) {
            return self.roadmaps(planning, Some(file), None);
        }
        let vault = markers::enclosing_vault(file, &self.run.workspace);
        if let Some(vault) = vault {
            self.met(Found { boundary: Some(vault.to_owned()), ..Found::new(Audit::Vault, vault.to_owned()) })?;
        }
        if paths::is_markdown(file) && !vault.is_some_and(markers::is_spine) {
            plans::sift(self.run, vec![file.to_owned()], enough, &mut self.discovery)?;
        }
        Ok(())
    }

    /// The targets in `planning`: those that `inner` bears on, or all. A walk passes the folder that it may not leave.
    fn roadmaps(&mut self, planning: &Path, inner: Option<&Path>, limit: Option<&Path>) -> Result<(), Error> {
        let real = paths::real(planning);
        if limit.is_some_and(|limit| !real.starts_with(limit)) {
            let shown = self.run.workspace.display(planning);
            let message = format!("{shown} is a symbolic link that leads out of the project");
            let error = Error::new(message, "To follow it, name its folder to `docvitals roadmap`.");
            return self.met(Found { error: Some(error), ..Found::new(Audit::Roadmap, planning.to_owned()) });
        }
        let all = roadmap::targets(planning, &self.run.workspace);
        let own = inner.and_then(|inner| all.iter().rfind(|target| *target != planning && inner.starts_with(target)));
        for path in all.iter().filter(|path| own.is_none_or(|own| own == *path)) {
            self.met(Found { boundary: Some(real.clone()), ..Found::new(Audit::Roadmap, path.clone()) })?;
        }
        Ok(())
    }

    fn named_roadmap(&mut self, folder: Option<&Path>) -> Result<(), Error> {
        let cwd = &self.run.workspace.cwd;
        let folder = folder.map(|folder| self.run.workspace.locate(folder));
        let planning = match &folder {
            Some(folder) => {
                markers::enclosing_planning(folder).map_or_else(|| paths::real(folder).join(PLANNING), Path::to_owned)
            }
            None => markers::nearest_planning(cwd).unwrap_or_else(|| cwd.join(PLANNING)),
        };
        let all = roadmap::targets(&planning, &self.run.workspace);
        let workstream = folder.filter(|folder| *folder != planning && all.contains(folder));
        let several = workstream.is_none() && all.len() > 1;
        for path in workstream.map_or(all, |workstream| vec![workstream]) {
            let found = Found::new(Audit::Roadmap, path);
            if several { self.met(found)? } else { self.named(found)? }
        }
        Ok(())
    }

    /// The vault of the flag, else of the config, else of Spine's chain.
    fn chosen_vault(&self) -> Result<Found, Error> {
        let workspace = &self.run.workspace;
        let (path, notice) = match &self.run.request.vault_dir {
            Some(folder) => (self.run.folder(folder), None),
            None => match self.run.configs.of_working_dir()?.vault(workspace) {
                Some(folder) => (folder, None),
                None => vault::users_vault(workspace),
            },
        };
        Ok(Found { notice, ..Found::new(Audit::Vault, paths::real(&workspace.cwd.join(path))) })
    }

    /// A target that a search came upon: when it is excluded it is only counted.
    fn met(&mut self, found: Found) -> Result<(), Error> {
        if self.run.configs.exclude(&found.path, found.audit != Audit::Plan)? {
            self.discovery.excluded += 1;
        } else {
            self.discovery.found.push(found);
        }
        Ok(())
    }

    /// The one target of its command: when it is excluded, nothing was checked.
    fn named(&mut self, mut found: Found) -> Result<(), Error> {
        if self.run.configs.exclude(&found.path, found.audit != Audit::Plan)? {
            let message = format!("{} is excluded by docvitals.toml", self.run.workspace.display(&found.path));
            found.error = Some(Error::new(message, "Take it out of `exclude`, or pass --no-config."));
        }
        self.discovery.found.push(found);
        Ok(())
    }
}

impl Found {
    fn new(audit: Audit, path: PathBuf) -> Self {
        Self { audit, path, boundary: None, declared: false, template: None, error: None, notice: None }
    }
}

impl Discovery {
    pub fn notices(&self) -> impl Iterator<Item = String> {
        let passed_over = [
            (self.finished_plans, "completed or superseded plan", "passed over"),
            (self.excluded, "path", "excluded by docvitals.toml"),
        ];
        let passed_over = passed_over.into_iter().filter(|(count, ..)| *count > 0);
        passed_over.map(|(count, noun, how)| format!("{} {how}", words::count(count, noun))).chain(self.unseen.clone())
    }

    pub fn nothing_found(&self) -> Error {
        Error::new(
            "found no .planning directory, plan or vault to audit",
            "Name a folder that holds one, list your plans under [plan] in docvitals.toml, or pass --allow-empty.",
        )
    }
}
