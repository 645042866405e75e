//! When a name that files used to hold went away: a symbol from the code, a script from the manifests, or a heading
//! from a page.
//!
//! Searching every old version would take far longer than the rest of the audit. So it reads only the files that
//! have changed, as they were when the document cited the name, and then follows those that held it.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Past;
use crate::history::{Content, PathChange};

type Names<'n> = Rc<FxHashSet<&'n str>>;

pub(in crate::audit::docs) struct NameSearch<'p, 'n> {
    past: &'p Past<'p>,
    /// The paths that may hold the names, in byte order.
    files: Vec<&'p str>,
    /// Picks the names that are looked for out of a file's content.
    names_in: &'p dyn Fn(&[u8]) -> FxHashSet<&'n str>,
    /// `None` for a version that could not be read.
    by_version: FxHashMap<Content, Option<Names<'n>>>,
    by_committed_file: FxHashMap<&'p str, Names<'n>>,
    /// For each commit that was asked about, the files that held each name just before it.
    holders: FxHashMap<usize, FxHashMap<&'n str, Vec<&'p str>>>,
    in_unlisted_files: OnceCell<FxHashSet<&'n str>>,
}

pub(in crate::audit::docs) struct GoneName<'p> {
    pub commit: usize,
    /// The last file that held it.
    pub file: &'p str,
}

impl<'p, 'n> NameSearch<'p, 'n> {
    pub fn new(
        past: &'p Past<'p>,
        may_hold: impl Fn(&str) -> bool,
        names_in: &'p dyn Fn(&[u8]) -> FxHashSet<&'n str>,
    ) -> Self {
        let files = past.sorted_paths.iter().map(String::as_str).filter(|path| may_hold(path)).collect();
        let (by_version, by_committed_file, holders, in_unlisted_files) = Default::default();
        Self { past, files, names_in, by_version, by_committed_file, holders, in_unlisted_files }
    }

    /// What removed a name that was there just before the commit `since`. `None` if it was not there, or if no commit
    /// is seen to remove it.
    pub fn gone(&mut self, name: &str, since: usize) -> Option<GoneName<'p>> {
        let mut waiting: Vec<_> = self.holders(name, since).into_iter().map(|file| (file, since)).collect();
        let mut followed = FxHashSet::default();
        let mut last: Option<GoneName<'p>> = None;
        while let Some((file, since)) = waiting.pop() {
            let commit = self.removed_from(file, name, since)?;
            if last.as_ref().is_none_or(|last| commit > last.commit) {
                last = Some(GoneName { commit, file });
            }
            if !followed.insert(commit) {
                continue;
            }
            // The same commit may have moved the name to another file.
            for (other, change) in self.past.timeline().changes_in(commit) {
                if self.files.binary_search(&other).is_ok() && self.holds(change.after, name) {
                    waiting.push((other, commit + 1));
                }
            }
        }
        last.filter(|_| !self.in_unlisted_files().contains(name))
    }

    /// The names in the files that git tracks and today's search did not see: those that it is told to ignore, and
    /// those that a sparse checkout leaves out.
    fn in_unlisted_files(&self) -> &FxHashSet<&'n str> {
        self.in_unlisted_files.get_or_init(|| {
            let past = self.past;
            let mut names = FxHashSet::default();
            for file in &self.files {
                let is_tracked = past.timeline().changes_to(file).last().is_some_and(|last| last.after.is_some());
                if is_tracked && !past.uncommitted.contains(*file) && !past.present.listing().has(file) {
                    names.extend(past.read_committed(file).iter().flat_map(|bytes| (self.names_in)(bytes)));
                }
            }
            names
        })
    }

    fn holders(&mut self, name: &str, since: usize) -> Vec<&'p str> {
        if !self.holders.contains_key(&since) {
            let mut holders = FxHashMap::<_, Vec<_>>::default();
            for file in self.files.clone() {
                let names = match self.changes_since(file, since).first() {
                    Some(change) => self.names_of(change.before).unwrap_or_default(),
                    None => self.names_of_committed(file),
                };
                for name in names.iter() {
                    holders.entry(*name).or_default().push(file);
                }
            }
            self.holders.insert(since, holders);
        }
        self.holders[&since].get(name).cloned().unwrap_or_default()
    }

    fn removed_from(&mut self, file: &'p str, name: &str, since: usize) -> Option<usize> {
        if self.names_of_committed(file).contains(name) {
            return Some(self.past.work_tree());
        }
        let changes = self.changes_since(file, since);
        let first_without = changes.partition_point(|change| self.holds(change.after, name));
        // Where branches interleave, the versions are not in one line, and halving may miss the change.
        let mut candidates = changes.get(first_without).into_iter().chain(changes);
        let removing = candidates.find(|change| self.holds(change.before, name) && self.lacks(change.after, name));
        removing.map(|change| change.commit)
    }

    fn changes_since(&self, file: &str, since: usize) -> &'p [PathChange] {
        let changes = self.past.timeline().changes_to(file);
        &changes[changes.partition_point(|change| change.commit < since)..]
    }

    fn holds(&mut self, version: Option<Content>, name: &str) -> bool {
        self.names_of(version).is_some_and(|names| names.contains(name))
    }

    fn lacks(&mut self, version: Option<Content>, name: &str) -> bool {
        self.names_of(version).is_some_and(|names| !names.contains(name))
    }

    fn names_of(&mut self, version: Option<Content>) -> Option<Names<'n>> {
        let Some(version) = version else { return Some(Names::default()) };
        let read = || self.past.read(&version.name()).map(|bytes| (self.names_in)(&bytes).into());
        self.by_version.entry(version).or_insert_with(read).clone()
    }

    /// The names in the last commit's version of a file that has changed since. Other files are known to hold none.
    fn names_of_committed(&mut self, file: &'p str) -> Names<'n> {
        if !self.past.uncommitted.contains(file) {
            return Names::default();
        }
        let read = || self.past.read_committed(file).map(|bytes| (self.names_in)(&bytes)).unwrap_or_default().into();
        Rc::clone(self.by_committed_file.entry(file).or_insert_with(read))
    }
}
