//! Which files of a checkout have changed.

use crate::git::{Git, GitError};

/// Paths from the checkout's root that differ from HEAD, untracked files and both names of a rename included.
pub(crate) fn uncommitted(git: &Git) -> Result<Vec<String>, GitError> {
    // `status` pipes a touched file through the clean filter that the repository configures, so each is turned off.
    let keys = Git::output(&mut git.command(&["config", "-z", "--list", "--name-only"]))?;
    let mut arguments = Vec::new();
    for (filter, _) in keys.split('\0').filter(|key| key.starts_with("filter.")).filter_map(|key| key.rsplit_once('.'))
    {
        if filter.contains('=') {
            return Err(GitError(format!("the repository's `{filter}` cannot be turned off")));
        }
        arguments.extend(
            ["clean=", "process=", "required=false"].map(|off| ["-c".into(), format!("{filter}.{off}")]).concat(),
        );
    }
    let status = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=all"];
    let entries = Git::output(git.command(&[]).args(arguments).args(status))?;
    Ok(entries.split('\0').filter_map(|entry| entry.get(3..)).map(str::to_owned).collect())
}

/// Paths changed by the commits that HEAD has and `revision` lacks.
pub(crate) fn committed_since(git: &Git, revision: &str) -> Result<Vec<String>, GitError> {
    let range = format!("{}...HEAD", git.resolve(revision)?);
    let diff = ["diff", "--name-only", "-z", "--no-renames", "--no-ext-diff", "--no-textconv", &range, "--"];
    Ok(Git::output(&mut git.command(&diff))?.split_terminator('\0').map(str::to_owned).collect())
}

/// Paths that any commit up to `revision` deleted or moved away.
pub(crate) fn ever_deleted(git: &Git, revision: &str) -> Result<Vec<String>, GitError> {
    let arguments = ["--format=", "--name-only", "-z", "--no-renames", "--diff-filter=D", revision, "--"];
    Ok(Git::output(git.log().args(arguments))?.split_terminator('\0').map(str::to_owned).collect())
}
