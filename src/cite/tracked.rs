//! Finds in a checkout's history the file that a cited path means, and matches folders and globs.

use std::borrow::Cow;
use std::cell::OnceCell;

use globset::{Glob, GlobMatcher};
use jiff::civil::Date;
use memchr::memmem::Finder;

use super::forms;
use crate::history::{FileHistory, History};
use crate::tree::paths;

pub(crate) enum Tracked<'h> {
    /// One file, with the whole path that it had under the cited name.
    File(&'h str, FileHistory<'h>),
    /// A bare name that several files have.
    Ambiguous,
    Unknown,
}

/// A cited path as a set of files: one file, all below a folder, or those that fit a glob. `*` crosses `/`.
pub(crate) struct Pattern<'p> {
    pub path: &'p str,
    /// The longest text that every covered file has. Compiling and running the glob costs far more than this test.
    literal: Finder<'p>,
    glob: OnceCell<Option<GlobMatcher>>,
}

/// The file that a path means; a folder or a glob is unknown. A path may be the end of one file's path, as a bare name
/// is. `day` is the document's date, which settles which file is meant when a path has been reused.
pub(crate) fn find_one<'h>(path: &str, history: &'h History, day: Option<Date>) -> Tracked<'h> {
    let (files, path) = (&history.files, &*as_stored(path, history));
    if let Some((stored, file)) = files.starting_with(path).next().zip(files.get(path, day)) {
        return Tracked::File(stored, file);
    }
    if files.starting_with(&format!("{path}/")).next().is_some() {
        return Tracked::Unknown;
    }
    let names = forms::all(paths::split(path).1);
    let namesakes = names.iter().flat_map(|name| files.named(name));
    let mut fitting = namesakes.filter(|file| paths::tails(file).any(|tail| forms::is_same(tail, path)));
    let mut present = fitting.clone().filter(|file| files.is_tracked(file));
    match (present.next().or_else(|| fitting.next()), present.next()) {
        (Some(only), None) => files.get(only, day).map_or(Tracked::Unknown, |file| Tracked::File(only, file)),
        (None, _) => Tracked::Unknown,
        _ => Tracked::Ambiguous,
    }
}

/// A path, folder or glob in the Unicode form that git holds it in.
pub(crate) fn as_stored<'p>(path: &'p str, history: &History) -> Cow<'p, str> {
    let starts_a_path = |start: &str| history.files.starting_with(start).next().is_some();
    forms::as_stored(path, |start| starts_a_path(start.split('*').next().unwrap_or(start)))
}

impl<'p> Pattern<'p> {
    pub fn new(path: &'p str) -> Self {
        // `**/` may stand for nothing at all, so its slash is not sure to be there.
        let literal = path.split('*').map(|part| part.trim_start_matches('/')).max_by_key(|part| part.len());
        Self { path, literal: Finder::new(literal.unwrap_or("")), glob: OnceCell::new() }
    }

    pub fn covers(&self, file: &str) -> bool {
        let Some((_, end)) = self.path.rsplit_once('*') else {
            return !self.path.is_empty() && paths::is_within(file, self.path);
        };
        // Only `*` is special. Brackets and braces are ordinary in the paths of web routes.
        let escaped = || self.path.split('*').map(globset::escape).collect::<Vec<_>>().join("*");
        let compile = || Glob::new(&escaped()).ok().map(|glob| glob.compile_matcher());
        file.ends_with(end.trim_start_matches('/'))
            && self.literal.find(file.as_bytes()).is_some()
            && self.glob.get_or_init(compile).as_ref().is_some_and(|glob| glob.is_match(file))
    }

    /// What every covered file starts with.
    pub fn fixed_start(&self) -> &'p str {
        self.path.split('*').next().unwrap_or(self.path)
    }

    /// The same for a pattern that is known not to be a file, so that `lib1` does not take in `lib10`.
    pub(super) fn common_start(&self) -> String {
        if self.path.contains('*') { self.fixed_start().to_owned() } else { format!("{}/", self.path) }
    }
}
