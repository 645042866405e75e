//! Which documents cite the files that a change touches.

use std::path::{Path, PathBuf};

use crate::audit::{Citing, Found, Shape};
use crate::git::Git;
use crate::history::changes;
use crate::request::Subject;
use crate::run::Run;
use crate::tree::{checkout, paths};
use crate::{Error, ErrorKind, Location, Request, words};

const QUOTED_AT_MOST: usize = 480;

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
    kind: &'static str,
    citing: Citing,
}

/// Lists the notes and plans among the request's targets that cite the change's files.
/// A request for no paths means the whole repository; [`Request::vault`] looks at notes alone.
///
/// # Errors
/// As [`check`](crate::check), or git cannot list the change, or a vault that was named cannot be read.
pub fn affected(request: &Request, change: &Change) -> Result<Affected, Error> {
    let mut run = Run::new(request)?;
    let cwd = run.tree.cwd.clone();
    if let Subject::Paths(given) = &mut run.request.subject
        && given.is_empty()
    {
        given.push(checkout::repository(&cwd).unwrap_or(&cwd).join("."));
    }
    let files = files_of(change, &run)?;
    let discovery = run.discover()?;
    let (mut citations, mut notices) = (Vec::new(), discovery.unseen);
    let is_standalone = |found: &Found| found.audit.description().shape == Shape::Standalone;
    for found in &discovery.found {
        match citations_in(found, &files, &run) {
            Ok(cited) => citations.extend(cited),
            // The user named this vault, so an answer without it would mislead.
            Err(error) if is_standalone(found) && found.boundary.is_none() => return Err(error),
            Err(error) => notices.push(error.message().to_owned()),
        }
    }
    if run.request.options.vault.users_vault && !discovery.found.iter().any(is_standalone) {
        notices.push("no vault was found, so no note was searched".into());
    }
    citations.sort_by_cached_key(|citation| {
        (citation.file().to_owned(), citation.location().path().to_owned(), citation.location().range())
    });
    Ok(Affected { files, citations, notices, cwd })
}

fn files_of(change: &Change, run: &Run) -> Result<Vec<PathBuf>, Error> {
    let mut files: Vec<PathBuf> = match change {
        Change::Files(files) => files.iter().map(|file| run.tree.locate(file)).collect(),
        Change::Uncommitted | Change::Since(_) => {
            let hint = "Name the files, or run in a git checkout with a revision that it has.";
            let root = checkout::repository(&run.tree.cwd)
                .ok_or_else(|| Error::new(ErrorKind::Git, "this is not a git checkout", hint))?;
            let git = Git::new(root);
            let committed = match change {
                Change::Since(revision) => changes::committed_since(&git, revision),
                _ => Ok(Vec::new()),
            };
            let names = committed.and_then(|committed| Ok([committed, changes::uncommitted(&git)?].concat()));
            names
                .map_err(|error| Error::new(ErrorKind::Git, error.0, hint))?
                .iter()
                .map(|name| root.join(name))
                .collect()
        }
    };
    files.sort();
    files.dedup();
    Ok(files)
}

fn citations_in(found: &Found, files: &[PathBuf], run: &Run) -> Result<Vec<Citation>, Error> {
    let policy = run.policy(found.audit, &found.path)?;
    run.with_context(found, &policy, |context| {
        let Some(citations) = &found.audit.description().citations else { return Ok(Vec::new()) };
        let cited = (citations.find)(found, files, context)?;
        Ok(cited.into_iter().map(|citing| Citation { kind: citations.kind, citing }).collect())
    })
}

impl Affected {
    /// The citations, by source file and then by document.
    pub fn citations(&self) -> &[Citation] {
        &self.citations
    }

    /// Where it could not look.
    pub fn notices(&self) -> &[String] {
        &self.notices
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

    /// What kind of document cites it, such as `note` or `plan`.
    pub fn kind(&self) -> &'static str {
        self.kind
    }

    /// The line that cites it, cut short if it is very long.
    pub fn text(&self) -> String {
        words::excerpt(self.location().line_text().unwrap_or_default(), QUOTED_AT_MOST)
    }

    /// For a dated note, the commits to the file since it was written.
    pub fn commits_behind(&self) -> Option<usize> {
        self.citing.commits_behind
    }
}
