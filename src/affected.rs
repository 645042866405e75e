//! Which documents cite the files that a change touches.

use std::path::{Path, PathBuf};

use crate::audit::{Citing, plan, vault};
use crate::discover::{self, Found};
use crate::history::{Git, changes};
use crate::request::Subject;
use crate::run::Run;
use crate::workspace::paths;
use crate::{Audit, Error, Location, Request};

/// The source files to ask about.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Change {
    /// These files, which need not exist.
    Files(Vec<PathBuf>),
    /// What differs from HEAD in the working directory's repository.
    Uncommitted,
    /// The same, and what was committed since HEAD parted from this revision.
    Since(String),
}

/// The documents that cite a change's files.
#[derive(Debug, Clone)]
pub struct Affected {
    pub(crate) files: Vec<PathBuf>,
    pub(crate) citations: Vec<Citation>,
    /// Where it could not look.
    pub(crate) notices: Vec<String>,
    pub(crate) cwd: PathBuf,
}

/// One document's mention of one source file.
#[derive(Debug, Clone)]
pub struct Citation {
    pub(crate) audit: Audit,
    citing: Citing,
}

/// Lists the notes and plans among the request's targets that cite the change's files.
/// A request for no paths means the whole repository; [`Request::vault`] looks at notes alone.
///
/// # Errors
/// As [`check`](crate::check), or git cannot list the change, or a vault that was named cannot be read.
pub fn affected(request: &Request, change: &Change) -> Result<Affected, Error> {
    let mut run = Run::new(request)?;
    let cwd = run.workspace.cwd.clone();
    if let Subject::Paths(given) = &mut run.request.subject
        && given.is_empty()
    {
        given.push(paths::repository(&cwd).unwrap_or(&cwd).join("."));
    }
    let files = files_of(change, &run)?;
    let discovery = discover::targets(&run)?;
    let (mut citations, mut notices) = (Vec::new(), discovery.unseen);
    for found in &discovery.found {
        match citing(&run, found, &files) {
            Ok(all) => citations.extend(all.into_iter().map(|citing| Citation { audit: found.audit, citing })),
            Err(error) if found.audit == Audit::Vault && found.boundary.is_none() => return Err(error),
            Err(error) => notices.push(error.message().to_owned()),
        }
    }
    if run.request.users_vault && !discovery.found.iter().any(|found| found.audit == Audit::Vault) {
        notices.push("no vault was found, so no note was searched".into());
    }
    citations.sort_by_cached_key(|it| (it.file().to_owned(), it.location().path().to_owned(), it.location().range()));
    Ok(Affected { files, citations, notices, cwd })
}

fn files_of(change: &Change, run: &Run) -> Result<Vec<PathBuf>, Error> {
    let mut files: Vec<PathBuf> = match change {
        Change::Files(files) => files.iter().map(|file| run.workspace.locate(file)).collect(),
        Change::Uncommitted | Change::Since(_) => {
            let hint = "Name the files, or run in a git checkout with a revision that it has.";
            let root =
                paths::repository(&run.workspace.cwd).ok_or_else(|| Error::new("this is no git checkout", hint))?;
            let git = Git::new(root);
            let committed = match change {
                Change::Since(revision) => changes::committed_since(&git, revision),
                _ => Ok(Vec::new()),
            };
            let names = committed.and_then(|committed| Ok([committed, changes::uncommitted(&git)?].concat()));
            names.map_err(|error| Error::new(error.0, hint))?.iter().map(|name| root.join(name)).collect()
        }
    };
    files.sort();
    files.dedup();
    Ok(files)
}

fn citing(run: &Run, found: &Found, files: &[PathBuf]) -> Result<Vec<Citing>, Error> {
    found.error.clone().map_or(Ok(()), Err)?;
    match found.audit {
        Audit::Roadmap => Ok(Vec::new()),
        Audit::Plan => {
            let root = run.plan_root(&found.path).unwrap_or_else(|| run.workspace.cwd.clone());
            Ok(plan::citing(&run.read_plan(&found.path)?, Some(&root), files, &run.workspace))
        }
        Audit::Vault => {
            let policy = run.policy(found.audit, &found.path)?;
            let checkouts = run.repos(&policy);
            let options = run.vault_options(&policy, &checkouts, None);
            run.with_context(found, &policy, None, |context| vault::citing(&found.path, files, context, &options))
        }
    }
}

impl Affected {
    /// The citations, by source file and then by document.
    pub fn citations(&self) -> &[Citation] {
        &self.citations
    }

    /// A path as the formats show it.
    pub fn display_path(&self, path: &Path) -> String {
        paths::relative(path, &self.cwd)
    }
}

impl Citation {
    /// The absolute path of the source file.
    pub fn file(&self) -> &Path {
        &self.citing.file
    }

    /// Where the note or plan cites it.
    pub fn location(&self) -> &Location {
        &self.citing.location
    }

    /// For a dated note, the commits to the file since it was written.
    pub fn commits_behind(&self) -> Option<usize> {
        self.citing.commits_behind
    }
}
