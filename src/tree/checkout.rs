//! Where a git checkout starts and keeps its data. This is the same at every revision, and needs no git command.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::disk;

/// A value that changes with every commit, pull, reset or switch.
pub(crate) type Stamp = [Option<(SystemTime, u64)>; 2];

/// The root of the git checkout that holds `path`.
pub fn repository(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

/// `path` and the folders above it, up to the root of its checkout.
pub(crate) fn upward(path: &Path) -> impl Iterator<Item = &Path> {
    let root = repository(path);
    path.ancestors().take_while(move |folder| root.is_none_or(|root| folder.starts_with(root)))
}

/// The checkout that a worktree was made from. For any other checkout, that checkout itself.
pub(crate) fn main(root: &Path) -> PathBuf {
    let common = common_dir(root);
    common.parent().filter(|main| main.join(".git") == common).unwrap_or(root).to_owned()
}

pub(crate) fn stamp(folder: &Path) -> Stamp {
    let git_dir = git_dir(repository(folder).unwrap_or(folder));
    ["HEAD", "logs/HEAD"].map(|name| {
        let metadata = fs::metadata(git_dir.join(name)).ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    })
}

/// The commits at which a shallow clone is cut off.
pub(crate) fn shallow_commits(root: &Path) -> Vec<String> {
    text_of(&common_dir(root).join("shallow")).unwrap_or_default().lines().map(str::to_owned).collect()
}

/// Every checkout of the repository that has one at `root`: the main one and its worktrees.
pub fn worktrees(root: &Path) -> Vec<PathBuf> {
    let mut roots = vec![main(root), root.to_owned()];
    for entry in fs::read_dir(common_dir(root).join("worktrees")).into_iter().flatten().flatten() {
        let Some(link) = text_of(&entry.path().join("gitdir")) else { continue };
        let link = disk::real(&entry.path().join(link.trim()));
        roots.extend(link.parent().filter(|_| link.exists()).map(Path::to_owned));
    }
    roots.sort();
    roots.dedup();
    roots
}

/// Git's log of the commits at which a checkout's HEAD has stood, oldest first. It is empty if git keeps no such file.
pub fn head_log(root: &Path) -> String {
    String::from_utf8_lossy(&fs::read(git_dir(root).join("logs/HEAD")).unwrap_or_default()).into_owned()
}

/// Whether a merge has begun and is not yet committed.
pub(crate) fn is_merging(root: &Path) -> bool {
    git_dir(root).join("MERGE_HEAD").exists()
}

/// The ignore patterns that belong to this clone alone.
pub(super) fn local_excludes(root: &Path) -> Option<String> {
    text_of(&common_dir(root).join("info/exclude"))
}

fn git_dir(root: &Path) -> PathBuf {
    let entry = root.join(".git");
    text_of(&entry).and_then(|text| Some(root.join(text.strip_prefix("gitdir:")?.trim()))).unwrap_or(entry)
}

fn common_dir(root: &Path) -> PathBuf {
    let git_dir = git_dir(root);
    text_of(&git_dir.join("commondir")).map(|common| disk::real(&git_dir.join(common.trim()))).unwrap_or(git_dir)
}

fn text_of(path: &Path) -> Option<String> {
    String::from_utf8(disk::read_bytes(path).ok()?).ok()
}
