//! Finds in a checkout's history the files that a cited path, folder or glob means.

use globset::{Glob, GlobMatcher};
use jiff::civil::Date;

use crate::history::{FileHistory, History};
use crate::tree::paths;

pub(crate) enum Tracked<'h> {
    /// One file, with the whole path that it had under the cited name.
    File(&'h str, FileHistory<'h>),
    /// The files in a folder or a glob.
    Group(Vec<FileHistory<'h>>),
    /// A bare name that several files have.
    Ambiguous,
    Unknown,
}

/// A cited path as a set of files: one file, all below a folder, or those that fit a glob. `*` crosses `/`.
pub(crate) struct Pattern<'p> {
    pub path: &'p str,
    glob: Option<GlobMatcher>,
}

/// `day` is the document's date. It settles which file is meant when a path has been reused.
pub(crate) fn find<'h>(path: &'h str, history: &'h History, day: Option<Date>) -> Tracked<'h> {
    let found = find_one(path, history, day);
    if !matches!(found, Tracked::Unknown) {
        return found;
    }
    let pattern = Pattern::new(path);
    let covered = history.files.starting_with(pattern.fixed_start()).filter(|file| pattern.covers(file));
    let group: Vec<_> = covered.filter_map(|file| history.files.get(file, day)).collect();
    if group.is_empty() { Tracked::Unknown } else { Tracked::Group(group) }
}

/// The same, but a folder or a glob is unknown. A path may be the end of one file's path, as a bare name is.
pub(crate) fn find_one<'h>(path: &'h str, history: &'h History, day: Option<Date>) -> Tracked<'h> {
    let files = &history.files;
    if let Some(file) = files.get(path, day) {
        return Tracked::File(path, file);
    }
    if files.starting_with(&format!("{path}/")).next().is_some() {
        return Tracked::Unknown;
    }
    let namesakes = files.named(paths::split(path).1).iter();
    let fitting = namesakes.filter(|file| paths::tails(file).any(|tail| tail == path));
    let (present, past): (Vec<_>, Vec<_>) = fitting.partition(|file| files.is_tracked(file));
    match (&present[..], &past[..]) {
        ([only], _) | ([], [only, ..]) => {
            files.get(only, day).map_or(Tracked::Unknown, |file| Tracked::File(only, file))
        }
        ([], []) => Tracked::Unknown,
        _ => Tracked::Ambiguous,
    }
}

impl<'p> Pattern<'p> {
    pub fn new(path: &'p str) -> Self {
        // Only `*` is special. Brackets and braces are ordinary in the paths of web routes.
        let compile = || Glob::new(&path.split('*').map(globset::escape).collect::<Vec<_>>().join("*")).ok();
        Self { path, glob: path.contains('*').then(compile).flatten().map(|glob| glob.compile_matcher()) }
    }

    pub fn covers(&self, file: &str) -> bool {
        match &self.glob {
            Some(glob) => glob.is_match(file),
            None => !self.path.is_empty() && paths::is_within(file, self.path),
        }
    }

    /// What every covered file starts with.
    pub fn fixed_start(&self) -> &'p str {
        self.path.split('*').next().unwrap_or(self.path)
    }
}
