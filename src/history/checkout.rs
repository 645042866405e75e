//! Facts about a checkout that need no walk through its commits.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::Git;
use crate::workspace::{paths, read_bytes};

/// Differs after a commit, pull, reset or switch.
pub(crate) type Stamp = [Option<(SystemTime, u64)>; 2];

/// The last name in the URL of `origin`.
pub(crate) fn origin_name(root: &Path) -> Option<String> {
    let url = Git::output(&mut Git::new(root).command(&["config", "--get", "remote.origin.url"])).ok()?;
    let url = url.trim().trim_end_matches('/');
    let name = url.strip_suffix(".git").unwrap_or(url).trim_end_matches('/').rsplit(['/', ':', '\\']).next()?;
    (!name.is_empty()).then(|| name.to_owned())
}

/// The checkout that a worktree was made from. Any other checkout is its own.
pub(crate) fn main(root: &Path) -> PathBuf {
    common_dir(root).parent().filter(|main| main.join(".git") == common_dir(root)).unwrap_or(root).to_owned()
}

/// Tells, without running git, whether a history that was loaded earlier is still current.
pub(crate) fn stamp(folder: &Path) -> Stamp {
    let git_dir = git_dir(paths::repository(folder).unwrap_or(folder));
    ["HEAD", "logs/HEAD"].map(|name| {
        let metadata = fs::metadata(git_dir.join(name)).ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    })
}

/// The commits at which a shallow clone is cut off.
pub(super) fn shallow_commits(root: &Path) -> Vec<String> {
    text_of(&common_dir(root).join("shallow")).unwrap_or_default().lines().map(str::to_owned).collect()
}

fn git_dir(root: &Path) -> PathBuf {
    let entry = root.join(".git");
    text_of(&entry).and_then(|text| Some(root.join(text.strip_prefix("gitdir:")?.trim()))).unwrap_or(entry)
}

fn common_dir(root: &Path) -> PathBuf {
    let git_dir = git_dir(root);
    text_of(&git_dir.join("commondir")).map(|common| paths::real(&git_dir.join(common.trim()))).unwrap_or(git_dir)
}

fn text_of(path: &Path) -> Option<String> {
    String::from_utf8(read_bytes(path).ok()?).ok()
}
