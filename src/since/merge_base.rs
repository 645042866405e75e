//! Finds the commit at which the current branch left another revision.

use std::path::Path;

use crate::git::{Git, GitError};
use crate::tree::checkout;
use crate::{Error, ErrorKind};

const FETCH_HISTORY: &str = "Fetch the whole history: run `git fetch --unshallow`, or set `fetch-depth: 0` on GitHub.";

/// The commits whose findings are old: the merge base of `revision` and HEAD.
///
/// For `HEAD` itself they are the parents of the next commit: none in a new repository, and two during a merge.
pub(super) fn find(root: &Path, revision: &str) -> Result<Vec<String>, Error> {
    let git = Git::new(root);
    let is_shallow = !checkout::shallow_commits(root).is_empty();
    let commit = match git.resolve(revision) {
        Ok(commit) => commit,
        Err(error) if revision == "HEAD" && is_unknown(&error) => return Ok(Vec::new()),
        Err(error) => return Err(unresolved(&git, revision, error, is_shallow)),
    };
    let merged = if checkout::is_merging(root) { git.resolve("MERGE_HEAD").ok() } else { None };
    if revision == "HEAD" {
        return Ok([commit].into_iter().chain(merged).collect());
    }
    // While a merge is unfinished, the work tree already holds what the other side brought.
    let mut arguments = vec!["merge-base", &commit, "HEAD"];
    arguments.extend(merged.as_deref());
    match Git::output(&mut git.command(&arguments)) {
        Ok(base) => Ok(vec![base.trim().to_owned()]),
        Err(_) if is_shallow => {
            let message = format!("this clone is too shallow to hold the merge base of `{revision}` and HEAD");
            Err(Error::new(ErrorKind::Git, message, FETCH_HISTORY))
        }
        Err(_) => {
            let message = format!("`{revision}` and HEAD have no commit in common");
            Err(Error::new(ErrorKind::Git, message, "Name the branch that this one was made from."))
        }
    }
}

fn is_unknown(error: &GitError) -> bool {
    error.0.starts_with("unknown revision")
}

fn unresolved(git: &Git, revision: &str, error: GitError, is_shallow: bool) -> Error {
    let remote = format!("origin/{revision}");
    let hint = if !is_unknown(&error) {
        "Check that `git log` works in this checkout.".to_owned()
    } else if git.resolve(&remote).is_ok() {
        format!("This clone has `{remote}`; pass that instead.")
    } else if is_shallow {
        format!("This clone is shallow. {FETCH_HISTORY}")
    } else {
        "Name a branch, tag or commit that this clone has, or fetch it first.".to_owned()
    };
    Error::new(ErrorKind::Git, error.0, hint)
}
