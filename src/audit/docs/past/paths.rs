//! When a file or folder went away, and where it went.

use super::Past;
use crate::audit::docs::kind;
use crate::audit::docs::present::PathsByName;
use crate::history::PathChange;
use crate::tree::paths;

/// With more uncommitted paths than this, a deleted file's content is not looked for among them.
const MOST_FILES_TO_COMPARE: usize = 200;

pub(in crate::audit::docs) struct GonePath {
    pub path: String,
    pub is_folder: bool,
    /// The commit that removed it. For a folder, the one that removed its last file.
    pub commit: usize,
}

pub(in crate::audit::docs) struct NewPlace {
    pub path: String,
    /// It is a file that went to this one place beyond doubt.
    pub is_certain: bool,
}

impl Past<'_> {
    /// The files and folders, past or present, that have changed and whose paths end with `tail`.
    pub fn ending_with(&self, tail: &str) -> impl Iterator<Item = &str> {
        let files = self.sorted_paths.iter().map(String::as_str);
        self.by_name.get_or_init(|| PathsByName::new(files)).ending_with(tail)
    }

    /// What removed a path that does not exist today. `None` if it never existed, or if only a merge dropped it.
    pub fn gone(&self, path: &str) -> Option<GonePath> {
        let gone = |is_folder, commit| GonePath { path: path.to_owned(), is_folder, commit };
        if let Some(commit) = self.removed_by(path) {
            return Some(gone(false, commit));
        }
        self.files_in(path).filter_map(|file| self.removed_by(file)).max().map(|commit| gone(true, commit))
    }

    /// Whether the last commit has it, although it is not on disk. A sparse checkout leaves files out in this way.
    pub fn is_left_out(&self, path: &str) -> bool {
        let is_deleted = |file: &str| self.uncommitted.contains(file);
        !is_deleted(path)
            && !self.files_in(path).any(is_deleted)
            && self.has_path_at(self.present.tree.head(self.present.root), path)
    }

    /// Whether it was there at some time after a document began to cite it.
    pub fn existed_since(&self, gone: &GonePath, since: usize) -> bool {
        // The document may have been written on a branch that still had it.
        let on_branch = || since.checked_sub(1).and_then(|writing| self.timeline().commit(writing));
        gone.commit >= since || on_branch().is_some_and(|commit| self.has_path_at(&commit.hash, &gone.path))
    }

    pub fn new_place(&self, gone: &GonePath) -> Option<NewPlace> {
        let place = if gone.is_folder { self.new_place_of_folder(gone) } else { self.new_place_of_file(&gone.path) };
        place.filter(|place| kind::is_foreign(&gone.path) || !kind::is_foreign(&place.path))
    }

    fn removed_by(&self, file: &str) -> Option<usize> {
        let changes = self.timeline().changes_to(file);
        let was_committed =
            || changes.last().map_or_else(|| self.read_committed(file).is_some(), |last| last.after.is_some());
        if self.uncommitted.contains(file) && was_committed() {
            return Some(self.work_tree());
        }
        changes.iter().rfind(|change| change.after.is_none()).map(|change| change.commit)
    }

    fn files_in(&self, folder: &str) -> impl Iterator<Item = &str> {
        let start = format!("{folder}/");
        let from_start = &self.sorted_paths[self.sorted_paths.partition_point(|path| *path < start)..];
        from_start.iter().map(String::as_str).take_while(move |path| path.starts_with(&start))
    }

    /// Follows renames until they lead to a file that exists.
    fn new_place_of_file(&self, file: &str) -> Option<NewPlace> {
        let (mut path, mut is_certain, mut earliest) = (file, true, 0);
        loop {
            let commit = self.removed_by(path).filter(|commit| *commit >= earliest)?;
            if commit == self.work_tree() {
                return self.uncommitted_copy(path).map(|path| NewPlace { path, is_certain });
            }
            let ending = self.timeline().changes_to(path).iter().rfind(|change| change.commit == commit)?;
            // Git pairs any two empty files.
            let next = ending.other_name.as_deref().filter(|_| !ending.before.is_some_and(|old| old.is_empty()))?;
            is_certain &= self.is_certain_move(path, next, ending);
            if self.present.exists(next) {
                // A later file may have taken the path after the moved one left it.
                let mut later = self.timeline().changes_to(next).iter().filter(|change| change.commit > commit);
                return later
                    .all(|change| change.after.is_some())
                    .then(|| NewPlace { path: next.to_owned(), is_certain });
            }
            (path, earliest) = (next, commit + 1);
        }
    }

    /// Git also calls it a rename when a file was split or copied, or when two files are merely alike.
    fn is_certain_move(&self, old: &str, new: &str, ending: &PathChange) -> bool {
        let added = || self.timeline().changes_in(ending.commit).filter(|(_, change)| change.before.is_none());
        let copies: Vec<_> = added().filter(|(_, change)| change.after == ending.before).collect();
        if !copies.is_empty() {
            return matches!(copies[..], [(only, _)] if only == new);
        }
        let is_namesake = |path: &str| paths::split(path).1 == paths::split(old).1;
        is_namesake(new) && added().filter(|(path, _)| is_namesake(path)).count() == 1
    }

    /// The one new file that has the content of a file which was deleted and not yet committed.
    fn uncommitted_copy(&self, file: &str) -> Option<String> {
        if self.uncommitted.len() > MOST_FILES_TO_COMPARE {
            return None;
        }
        let content = self.read_committed(file).filter(|content| !content.is_empty())?;
        let mut copies = self.uncommitted.iter().filter(|path| self.present.bytes(path).as_ref() == Some(&content));
        copies.next().filter(|_| copies.next().is_none()).cloned()
    }

    /// A folder has a new place if most of its last files went there under their own names, and none went elsewhere.
    fn new_place_of_folder(&self, gone: &GonePath) -> Option<NewPlace> {
        let last_files: Vec<_> =
            self.files_in(&gone.path).filter(|file| self.removed_by(file) == Some(gone.commit)).collect();
        let mut folders = Vec::new();
        for file in &last_files {
            let Some(place) = self.new_place_of_file(file) else { continue };
            folders.push(place.path.strip_suffix(&file[gone.path.len()..])?.to_owned());
        }
        let is_one_place = folders.len() * 2 > last_files.len() && folders.iter().all(|folder| *folder == folders[0]);
        folders.pop().filter(|_| is_one_place).map(|path| NewPlace { path, is_certain: false })
    }
}
