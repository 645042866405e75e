//! The one walk through a project: it leaves out what git ignores, and follows no symbolic link.

use std::path::{Path, PathBuf};

use super::ignores::Ignores;
use super::{DirEntry, ReadError, Tree};

/// Folders that tools fill. They are not entered even where git does not ignore them.
const NEVER_ENTERED: [&str; 8] = [".git", ".hg", ".jj", "node_modules", ".venv", "venv", "__pycache__", ".next"];
/// Beside one of these files, `target` is a build's output. Elsewhere it is a name like any other.
const BUILD_FILES: [&str; 3] = ["Cargo.toml", "pom.xml", "build.sbt"];

/// What a walk does after an entry.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Step {
    Continue,
    /// Go on, but do not enter this folder.
    Skip,
    Stop,
}

impl Tree {
    /// Shows `visit` every file and folder below `start`, each folder before its contents.
    /// It gives the folders that could not be listed.
    pub fn walk(&self, start: &Path, mut visit: impl FnMut(&DirEntry) -> Step) -> Vec<(PathBuf, ReadError)> {
        let mut unlisted = Vec::new();
        let mut waiting = vec![(start.to_owned(), Ignores::of(self, start))];
        while let Some((folder, mut ignores)) = waiting.pop() {
            let entries = match self.list(&folder) {
                Ok(entries) => entries,
                Err(cause) => {
                    unlisted.push((folder, cause));
                    continue;
                }
            };
            let has = |name: &str| entries.iter().any(|entry| entry.name == name);
            if folder != start && has(".git") {
                ignores = Ignores::of_repository(&folder);
            }
            if folder != start && has(".gitignore") {
                ignores.add_file(self, &folder);
            }
            for entry in &entries {
                let is_folder = entry.is_dir && !entry.is_symlink;
                let is_build_output = is_folder && entry.name == "target" && BUILD_FILES.into_iter().any(has);
                if is_build_output || NEVER_ENTERED.contains(&&*entry.name) {
                    log::debug!("passed over {}: a tool fills this folder", self.display(&entry.path));
                } else if ignores.ignores(&entry.path, is_folder) {
                    log::debug!("passed over {}: git ignores it", self.display(&entry.path));
                } else {
                    match visit(entry) {
                        Step::Continue if is_folder => waiting.push((entry.path.clone(), ignores.clone())),
                        Step::Continue | Step::Skip => {}
                        Step::Stop => return unlisted,
                    }
                }
            }
        }
        unlisted
    }
}
