//! The past that `--since` compares with: a repository at the commit where the branch began.

mod merge_base;
mod moves;
mod untracked;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub(crate) use moves::Moves;
pub(crate) use untracked::Untracked;

use crate::audit::{Cache, Found, Shape};
use crate::git::Git;
use crate::memo::Memo;
use crate::tree::{Revision, Tree, checkout};
use crate::{Error, ErrorKind};

/// The base of each repository that a run's targets lie in.
pub(crate) struct Since {
    revision: String,
    /// The saved files of the present.
    present: Tree,
    by_root: Memo<PathBuf, Arc<OnceLock<FoundBase>>>,
}

type FoundBase = Result<Arc<Base>, Error>;

/// One repository at its merge base.
pub(crate) struct Base {
    root: PathBuf,
    /// See [`merge_base::find`]. There is nearly always one.
    commits: Vec<String>,
    /// Opened when a target first has a finding, since a healthy project needs no comparison.
    files: OnceLock<Result<Vec<BaseFiles>, Error>>,
}

pub(crate) struct BaseFiles {
    pub tree: Tree,
    /// What the present's audits have read does not hold for the past.
    pub cache: Cache,
    pub moves: Moves,
}

impl Since {
    pub fn new(revision: &str, tree: &Tree) -> Self {
        Self { revision: revision.to_owned(), present: Tree::new(&tree.cwd, tree.now), by_root: Memo::default() }
    }

    /// The base of the target's repository. A vault elsewhere has the project's, whose files its notes cite.
    pub fn base_of(&self, found: &Found) -> Result<Arc<Base>, Error> {
        let description = found.audit.description();
        let own = checkout::repository((description.project_folder)(&found.path));
        let is_brought_in = description.shape == Shape::Standalone && (own.is_none() || found.boundary.is_none());
        let root = match checkout::repository(&self.present.cwd) {
            Some(project) if is_brought_in && !found.path.starts_with(project) => Some(project),
            _ => own,
        };
        self.base_at(root.ok_or_else(|| no_checkout(&self.present.display(&found.path)))?)
    }

    /// Fails if the revision cannot be used in the working directory's repository.
    pub fn check_revision(&self) -> Result<(), Error> {
        let root = checkout::repository(&self.present.cwd).ok_or_else(|| no_checkout("the working directory"))?;
        self.base_at(root).map(drop)
    }

    /// The files of each of the base's commits.
    pub fn files<'a>(&self, base: &'a Base) -> Result<&'a [BaseFiles], Error> {
        let open = |commit: &String| {
            let revision = Revision::open(&base.root, commit)
                .map_err(|error| Error::new(ErrorKind::Git, error.0, FETCH_CONTENTS))?;
            let tree = self.present.clone().at(revision);
            let moves = Moves::between(&tree, &self.present, &base.root);
            Ok(BaseFiles { tree, cache: Cache::default(), moves })
        };
        base.files.get_or_init(|| base.commits.iter().map(open).collect()).as_deref().map_err(Error::clone)
    }

    fn base_at(&self, root: &Path) -> Result<Arc<Base>, Error> {
        let slot = self.by_root.get_or_compute(root, Arc::default);
        let base = slot.get_or_init(|| {
            let commits = merge_base::find(root, &self.revision)?;
            log::debug!("comparing {} with {}", self.present.display(root), commits.join(" and "));
            Ok(Arc::new(Base { root: root.to_owned(), commits, files: OnceLock::new() }))
        });
        base.clone()
    }
}

impl Base {
    /// What the reader must know when git does not hold the target's own past.
    pub fn caveat(&self, target: &Path, has_findings: bool, was_there: bool) -> Option<&'static str> {
        if !target.starts_with(&self.root) {
            return Some("it lies outside the repository, so only what the repository's changes cause counts as new");
        }
        let is_ignored = || {
            // `check-ignore` refuses literal pathspecs, and takes its argument literally anyway.
            let mut command = Git::new(&self.root).command(&["--no-literal-pathspecs", "check-ignore", "-q", "--"]);
            Git::output(command.arg(target)).is_ok()
        };
        (has_findings && !was_there && is_ignored())
            .then_some("git ignores it and has no earlier version, so all of its findings count as new")
    }
}

impl BaseFiles {
    /// A partial clone may lack old contents. Without them, old findings would be reported as new.
    pub fn check_contents(&self) -> Result<(), Error> {
        if self.tree.lacks_contents() {
            let message = "this partial clone lacks the contents of files at the merge base";
            return Err(Error::new(ErrorKind::Git, message, FETCH_CONTENTS));
        }
        Ok(())
    }
}

const FETCH_CONTENTS: &str = "Clone without --filter, or run `git fetch --refetch --no-filter`.";

fn no_checkout(what: &str) -> Error {
    let message = format!("{what} is in no git checkout, so there is no earlier revision to compare with");
    Error::new(ErrorKind::Git, message, "Run without --since.")
}
