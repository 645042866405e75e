//! Names the notes that cite an edited source file.
//!
//! Reading a large vault takes too long for every edit, so the session keeps a list of the files that no note cites.
//! A file that is not on the list is looked up.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use docvitals::files::is_markdown;
use docvitals::{Affected, Change, Citation, Error, Request};

use super::message::{self, Message};
use super::{Store, project};

const UNCITED: &str = "uncited";
/// An empty file, as old as the reading of the vault that the list rests on.
const READ_AT: &str = "vault-read";
const NAMED: &str = "named";

pub fn name_once(store: &Store, cwd: &Path, file: &Path) -> Option<String> {
    let key = file.to_string_lossy();
    let uncited = fs::read(store.path(UNCITED)).unwrap_or_default();
    if store.is_claimed(NAMED, &key) || memchr::memmem::find(&uncited, &entry(file)).is_some() {
        return None;
    }
    // The working directory decides which repository the notes' paths are read against.
    let is_near = project::checkout(cwd).is_some_and(|checkout| file.starts_with(checkout));
    let vantage = if is_near { cwd } else { project::checkout(file).unwrap_or(cwd) };
    let affected = look_up(vantage, vec![file.to_owned()]).ok()?;
    if affected.citations().is_empty() {
        _ = store.append(UNCITED, &entry(file));
        return None;
    }
    store.claim(NAMED, &key).then(|| describe(&affected, file))
}

/// Makes the list anew if the vault has changed since it was made.
pub fn refresh(store: &Store, cwd: &Path, vault: &Path) -> io::Result<()> {
    if is_current(store, vault) {
        return Ok(());
    }
    // Both come first: if the rest runs out of time, files are looked up singly and this is not tried again.
    store.replace(READ_AT, b"")?;
    store.replace(UNCITED, b"")?;
    let Some(checkout) = project::checkout(cwd) else { return Ok(()) };
    let files = project::list(checkout).files;
    // The vault that changed may not be the user's, who may have none.
    let Ok(affected) = look_up(cwd, files.clone()) else { return Ok(()) };
    let cited: HashSet<_> = affected.citations().iter().map(Citation::file).collect();
    let uncited = files.iter().filter(|file| !cited.contains(file.as_path()));
    store.replace(UNCITED, &uncited.flat_map(|file| entry(file)).collect::<Vec<_>>())
}

fn is_current(store: &Store, vault: &Path) -> bool {
    let Ok(read_at) = fs::metadata(store.path(READ_AT)).and_then(|it| it.modified()) else { return false };
    let listing = project::list(vault);
    // A note that is moved in keeps its own time, but changes its folder's.
    let mut watched = listing.folders.iter().chain(listing.files.iter().filter(|file| is_markdown(file)));
    watched.all(|path| fs::symlink_metadata(path).and_then(|about| about.modified()).is_ok_and(|time| time < read_at))
}

fn look_up(cwd: &Path, files: Vec<PathBuf>) -> Result<Affected, Error> {
    docvitals::affected(&Request::vault().working_dir(cwd), &Change::Files(files))
}

fn entry(file: &Path) -> Vec<u8> {
    [b"\0", file.as_os_str().as_encoded_bytes(), b"\0"].concat()
}

fn describe(affected: &Affected, file: &Path) -> String {
    let citations = affected.citations();
    let line = |citation: &Citation| {
        let place = message::place(&affected.display_path(citation.location().path()), citation.location());
        let behind = citation.commits_behind().filter(|commits| *commits > 0);
        let behind = behind.map(|commits| format!(" ({} to the file since)", message::count(commits, "commit")));
        format!("- {place}{}", behind.unwrap_or_default())
    };
    let mut message = Message::default();
    let (file, notes) = (message::text(&affected.display_path(file)), message::count(citations.len(), "vault note"));
    message.push(&format!("docvitals: {file} is cited by {notes}, which this edit may have put out of date:"));
    match citations.len() - citations.iter().take_while(|citation| message.push(&line(citation))).count() {
        0 => message.close(""),
        left_out => message.close(&format!("{left_out} more: `docvitals affected FILE` lists all.")),
    }
}
