//! The life of every file through its edits and renames, built from commits given oldest first.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::{Arc, OnceLock};

use jiff::civil::Date;
use rustc_hash::FxHashMap;

use super::log::{Blob, Commit, CommitInfo, Status};

#[derive(Debug, Default)]
pub(crate) struct Files {
    lives: Vec<Life>,
    paths: BTreeMap<String, Holders>,
    by_name: OnceLock<FxHashMap<String, Vec<String>>>,
}

#[derive(Debug)]
struct Life {
    last_path: String,
    /// The earlier paths from which only certain renames lead to the last one.
    certain_paths: Vec<String>,
    /// Each commit that changed it, and its content before that commit.
    edits: Vec<(Arc<CommitInfo>, Blob)>,
    /// The commit that deleted it, and whether that commit added a file too.
    deleted: Option<(Arc<CommitInfo>, bool)>,
}

#[derive(Debug, Default)]
struct Holders {
    /// Each file that has had this path, with the day that it got it.
    lives: Vec<(Date, usize)>,
    at_head: Option<Blob>,
}

/// One file, under whatever names it has had.
#[derive(Debug, Clone, Copy)]
pub(crate) struct FileHistory<'h> {
    /// Its path now, or its last one.
    pub path: &'h str,
    at_head: Option<Blob>,
    life: &'h Life,
}

impl Files {
    /// A cosmetic commit still adds, moves and deletes files, but it is not counted as an edit.
    pub(super) fn record(&mut self, commit: &Commit, is_cosmetic: bool) {
        let adds_a_file = commit.changes.iter().any(|change| change.status == Status::Added);
        for change in &commit.changes {
            let index = match &change.status {
                Status::Renamed { from } => {
                    let index = self.holder(from).unwrap_or_else(|| self.begin(from, Date::MIN));
                    let life = &mut self.lives[index];
                    life.last_path.clone_from(&change.path);
                    if change.is_certain_rename() {
                        life.certain_paths.push(from.clone());
                    } else {
                        life.certain_paths.clear();
                    }
                    self.paths.entry(change.path.clone()).or_default().lives.push((commit.info.day, index));
                    index
                }
                // A path that a rename left free goes to a new file; after a deletion it is the old file again.
                Status::Added => {
                    let returning = self.holder(&change.path).filter(|it| self.lives[*it].last_path == change.path);
                    returning.unwrap_or_else(|| self.begin(&change.path, commit.info.day))
                }
                _ => self.holder(&change.path).unwrap_or_else(|| self.begin(&change.path, Date::MIN)),
            };
            let life = &mut self.lives[index];
            life.deleted = (change.status == Status::Deleted).then(|| (Arc::clone(&commit.info), adds_a_file));
            if !change.is_pure_rename() && !is_cosmetic {
                life.edits.push((Arc::clone(&commit.info), change.before));
            }
        }
    }

    /// Merges add and delete files too, so only the tree of HEAD tells what exists.
    pub(super) fn finish<'a>(&mut self, head: impl Iterator<Item = (&'a str, Blob)>) {
        for (path, blob) in head {
            self.holder(path).unwrap_or_else(|| self.begin(path, Date::MIN));
            self.paths.get_mut(path).into_iter().for_each(|holders| holders.at_head = Some(blob));
        }
        self.lives.iter_mut().for_each(|life| life.edits.sort_by_key(|(commit, _)| commit.day));
    }

    /// The file that had `path` on `day`, or else the first to have it. With no day, the last.
    pub fn get(&self, path: &str, day: Option<Date>) -> Option<FileHistory<'_>> {
        let (path, holders) = self.paths.get_key_value(path)?;
        let holder = holders.lives.iter().rfind(|(since, _)| day.is_none_or(|day| *since <= day));
        let life = &self.lives[holder.or(holders.lives.first())?.1];
        let at_head = self.paths.get(&life.last_path).and_then(|holders| holders.at_head);
        Some(match (at_head, holders.at_head) {
            (None, Some(_)) => FileHistory { path, at_head: holders.at_head, life },
            _ => FileHistory { path: &life.last_path, at_head, life },
        })
    }

    /// Whether it is known which file had `path` on `day`, and what became of it. If so, older commits add nothing.
    pub fn knows(&self, path: &str, day: Option<Date>) -> bool {
        let is_held = |holders: &Holders| holders.lives.iter().any(|(since, _)| day.is_none_or(|day| *since <= day));
        self.paths.get(path).is_some_and(is_held)
            && self.get(path, day).is_some_and(|file| file.is_present() || file.deleted_by().is_some())
    }

    /// Whether a file was edited that came from nowhere and went nowhere. A branch may have edited it under a name
    /// that an older commit had changed.
    pub fn has_lost_a_file(&self) -> bool {
        let first_holders = self.paths.values().filter_map(|holders| holders.lives.first());
        first_holders.filter(|(since, _)| *since == Date::MIN).any(|(_, index)| {
            let life = &self.lives[*index];
            life.deleted.is_none() && !self.is_tracked(&life.last_path)
        })
    }

    /// The days on which `get` or `commits_after` may start to give another answer for this path, in any order.
    pub fn turning_days(&self, path: &str) -> impl Iterator<Item = Date> {
        let holders = self.paths.get(path).into_iter().flat_map(|holders| &holders.lives);
        holders.flat_map(|(since, life)| self.lives[*life].edits.iter().map(|(commit, _)| commit.day).chain([*since]))
    }

    pub fn is_tracked(&self, path: &str) -> bool {
        self.paths.get(path).is_some_and(|holders| holders.at_head.is_some())
    }

    /// Every path, past or present, that starts with `prefix`.
    pub fn starting_with(&self, prefix: &str) -> impl Iterator<Item = &str> {
        let from_prefix = self.paths.range::<str, _>((Bound::Included(prefix), Bound::Unbounded));
        from_prefix.map(|(path, _)| path.as_str()).take_while(move |path| path.starts_with(prefix))
    }

    /// Every path, past or present, whose last name is `name`.
    pub fn named(&self, name: &str) -> &[String] {
        let by_name = self.by_name.get_or_init(|| {
            let mut by_name = FxHashMap::<String, Vec<String>>::default();
            for path in self.paths.keys() {
                by_name.entry(path.rsplit('/').next().unwrap_or(path).to_owned()).or_default().push(path.clone());
            }
            by_name
        });
        by_name.get(name).map_or(&[], Vec::as_slice)
    }

    fn holder(&self, path: &str) -> Option<usize> {
        Some(self.paths.get(path)?.lives.last()?.1)
    }

    fn begin(&mut self, path: &str, day: Date) -> usize {
        let index = self.lives.len();
        self.lives.push(Life {
            last_path: path.to_owned(),
            certain_paths: Vec::new(),
            edits: Vec::new(),
            deleted: None,
        });
        self.paths.entry(path.to_owned()).or_default().lives.push((day, index));
        index
    }
}

impl<'h> FileHistory<'h> {
    pub fn is_present(&self) -> bool {
        self.at_head.is_some()
    }

    /// The commits that changed it on later days, or 0 if its content is back to what it was on `day`.
    pub fn commits_after(&self, day: Date) -> usize {
        let later = &self.life.edits[self.life.edits.partition_point(|(commit, _)| commit.day <= day)..];
        if later.first().is_some_and(|(_, before)| Some(*before) == self.at_head) { 0 } else { later.len() }
    }

    /// Whether it is beyond doubt the file that was once at `path`. A fix needs that; a message does not.
    pub fn surely_moved_from(&self, path: &str) -> bool {
        self.life.certain_paths.iter().any(|earlier| earlier == path)
    }

    /// `None` if it exists, or if a merge dropped it.
    pub fn deleted_by(&self) -> Option<&'h CommitInfo> {
        self.life.deleted.as_ref().map(|(commit, _)| &**commit)
    }

    /// The commit that deleted it added a file, which may be the same one, edited.
    pub fn may_have_moved(&self) -> bool {
        matches!(self.life.deleted, Some((_, true)))
    }
}
