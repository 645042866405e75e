//! When a file was last committed.

use std::path::Path;

use jiff::civil::Date;

use crate::git::{Git, GitError};
use crate::tree::{Tree, checkout};

pub(crate) struct LastCommit {
    /// In the committer's time zone.
    pub day: Date,
    /// A shallow clone's history stops at this commit, so the file's real last commit may be earlier.
    pub is_cut_off: bool,
}

/// `None` for a file that is in no repository or was never committed.
pub(crate) fn last_commit(file: &Path, tree: &Tree) -> Result<Option<LastCommit>, GitError> {
    let file = tree.real(file);
    let (Some(folder), Some(name), Some(_)) = (file.parent(), file.file_name(), checkout::repository(&file)) else {
        return Ok(None);
    };
    let git = Git::new(folder);
    let printed = match Git::output(git.log().args(["-1", "--format=%ci/%P", tree.head(&file), "--"]).arg(name)) {
        Err(error) if error.0.contains("bad revision") && git.resolve("HEAD").is_err() => return Ok(None),
        printed => printed?,
    };
    let Some((time, parents)) = printed.trim().split_once('/') else { return Ok(None) };
    let day = time.split(' ').next().and_then(|day| day.parse().ok());
    let day = day.ok_or_else(|| GitError(format!("git gave the commit time `{time}`, which is not a date")))?;
    let is_shallow = || Git::output(&mut git.command(&["rev-parse", "--is-shallow-repository"]));
    Ok(Some(LastCommit { day, is_cut_off: parents.is_empty() && is_shallow()?.trim() == "true" }))
}
