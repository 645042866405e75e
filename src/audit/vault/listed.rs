//! Finds in a checkout's history the files that an entry of a file list means.

use std::path::Path;

use jiff::civil::Date;

use super::files::{File, TopLevel};
use super::note::Entry;
use super::text;
use crate::history::{FileHistory, History};

pub(super) enum Meaning<'h> {
    /// One file, with the whole path that it had under the entry's name.
    File(&'h str, FileHistory<'h>),
    /// The files in a folder or a glob.
    Group(Vec<FileHistory<'h>>),
    /// A bare name that several files have.
    Ambiguous,
    Unknown,
}

/// The vault folder of the repo that an entry is about.
pub(super) fn repo<'a>(entry: &'a Entry, note: &'a File, top: &'a TopLevel) -> Option<&'a str> {
    entry.repo.as_deref().map(|name| top.folder(name).unwrap_or(name)).or(note.top_folder())
}

/// The entry's path from the checkout's root.
pub(super) fn path<'a>(entry: &'a Entry, checkout: &Path) -> &'a str {
    let within = Path::new(&*entry.path).strip_prefix(checkout).ok().and_then(Path::to_str);
    within.unwrap_or(&entry.path).trim_start_matches('/')
}

/// `day` is the doc's, and settles which file is meant when a path has been reused.
pub(super) fn meaning<'h>(path: &'h str, history: &'h History, day: Option<Date>) -> Meaning<'h> {
    let files = &history.files;
    let group = files.starting_with(fixed_start(path)).filter(|file| covers(path, file));
    match meaning_of_one(path, history, day) {
        Meaning::Unknown => {
            let group: Vec<_> = group.filter_map(|file| files.get(file, day)).collect();
            if group.is_empty() { Meaning::Unknown } else { Meaning::Group(group) }
        }
        meaning => meaning,
    }
}

/// The same, but a folder or a glob is unknown. A path may be the end of one file's path, as a bare name is.
pub(super) fn meaning_of_one<'h>(path: &'h str, history: &'h History, day: Option<Date>) -> Meaning<'h> {
    let files = &history.files;
    if let Some(file) = files.get(path, day) {
        return Meaning::File(path, file);
    }
    if files.starting_with(&format!("{path}/")).next().is_some() {
        return Meaning::Unknown;
    }
    let ends_so = |file: &&String| file.strip_suffix(path).is_some_and(|start| start.ends_with('/'));
    let (present, past): (Vec<_>, Vec<_>) =
        files.named(text::split(path).1).iter().filter(ends_so).partition(|file| files.is_tracked(file));
    match (&present[..], &past[..]) {
        ([only], _) | ([], [only, ..]) => files.get(only, day).map_or(Meaning::Unknown, |it| Meaning::File(only, it)),
        ([], []) => Meaning::Unknown,
        _ => Meaning::Ambiguous,
    }
}

/// Whether `path` is that file, a folder above it, or a glob that fits it. `*` crosses `/`.
pub(super) fn covers(path: &str, file: &str) -> bool {
    let Some((start, rest)) = path.split_once('*') else { return !path.is_empty() && text::is_within(file, path) };
    let rest = rest.replace("**/", "*");
    let rest = rest.strip_prefix("*/").unwrap_or(&rest);
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = file.strip_prefix(start).and_then(|file| file.strip_suffix(end));
    between.and_then(|it| middle.split('*').try_fold(it, |rest, part| Some(rest.split_once(part)?.1))).is_some()
}

/// What every file that `path` covers starts with.
pub(super) fn fixed_start(path: &str) -> &str {
    path.split('*').next().unwrap_or(path)
}
