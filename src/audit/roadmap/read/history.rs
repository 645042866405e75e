//! When a file was last committed.

use std::path::Path;

use jiff::civil::Date;

use crate::history::{Git, GitError};
use crate::workspace::paths;

pub(super) struct Commit {
    /// In the committer's time zone.
    pub day: Date,
    /// A shallow clone's history stops at this commit, so the file's real last commit may be earlier.
    pub is_cut_off: bool,
}

/// `None` for a file that is in no repository or was never committed.
pub(super) fn last_commit(file: &Path) -> Result<Option<Commit>, GitError> {
    let file = paths::real(file);
    let (Some(folder), Some(name), Some(_)) = (file.parent(), file.file_name(), paths::repository(&file)) else {
        return Ok(None);
    };
    let git = Git::new(folder);
    let printed = match Git::output(git.log().args(["-1", "--format=%ci/%P", "--"]).arg(name)) {
        Err(error) if error.0.contains("does not have any commits yet") => return Ok(None),
        printed => printed?,
    };
    let Some((time, parents)) = printed.trim().split_once('/') else { return Ok(None) };
    let day = time.split(' ').next().and_then(|day| day.parse().ok());
    let day = day.ok_or_else(|| GitError(format!("git gave the commit time `{time}`, which is no date")))?;
    let is_shallow = || Git::output(&mut git.command(&["rev-parse", "--is-shallow-repository"]));
    Ok(Some(Commit { day, is_cut_off: parents.is_empty() && is_shallow()?.trim() == "true" }))
}
