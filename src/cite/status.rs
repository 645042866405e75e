//! What has become of a listed file since the document that lists it was written.

use std::path::Path;

use jiff::civil::Date;

use super::tracked::{self, Tracked};
use super::{Firmness, Groups, ListedFile, forms};
use crate::history::{CommitInfo, History};
use crate::tree::{Tree, paths};

pub(crate) enum FileStatus<'a> {
    Present {
        /// The file itself or, for a folder or glob, the file with the most commits after the document's date.
        busiest: &'a str,
        commits: usize,
        moved_to: Option<&'a str>,
        /// The whole path that it had, unless the move changed both its name and much of its content.
        surely_moved_from: Option<&'a str>,
    },
    /// With the commit that deleted it. A file that a merge dropped has none.
    Deleted(Option<&'a CommitInfo>),
    /// A partial clone cannot tell whether it was deleted, or moved and edited.
    DeletedOrMoved,
    /// It is in a submodule, whose history is another repository's.
    InSubmodule,
    NeverKnown,
    /// Several files have that name.
    Ambiguous,
    /// It is not a path, or not one in the checkout.
    Unparsed,
    /// It is part of a remark.
    Ignored,
    /// There is nothing to say about it.
    Unjudged,
}

impl<'a> FileStatus<'a> {
    /// `day` is the document's date.
    pub fn of(
        listed: &ListedFile,
        day: Option<Date>,
        checkout: &Path,
        history: &'a History,
        groups: &Groups,
        tree: &Tree,
    ) -> Self {
        let path = &*tracked::as_stored(listed.path_in(checkout), history);
        if history.submodules.iter().any(|submodule| path != submodule && paths::is_within(path, submodule)) {
            return if listed.firmness == Firmness::Aside { Self::Ignored } else { Self::InSubmodule };
        }
        let exists = |path: &str| tree.exists(&checkout.join(path));
        let is_on_disk = |path: &str| exists(&forms::as_stored(path, exists));
        let (file, listed_as) = match tracked::find_one(path, history, day) {
            Tracked::File(path, file) => (file, Some(path)),
            Tracked::Unknown if let Some(file) = groups.file_for(path, day, history) => (file, None),
            Tracked::Ambiguous | Tracked::Unknown if listed.firmness == Firmness::Aside => return Self::Ignored,
            Tracked::Ambiguous => return Self::Ambiguous,
            // A document is often written before its files are committed, and some files are never committed.
            Tracked::Unknown if is_on_disk(path) || listed.is_said_removed => return Self::Unjudged,
            Tracked::Unknown => {
                let is_outside = listed.path.starts_with(['/', '~', '$']) || listed.path.starts_with("../");
                return if listed.firmness == Firmness::Firm && !is_outside {
                    Self::NeverKnown
                } else {
                    Self::Unparsed
                };
            }
        };
        // Git may have stopped tracking a file that is still there, as when `.env` becomes `.env.example`. After a
        // change of letter case alone, some file systems still answer to the old name.
        let left_on_disk = |old: &str| !history.files.is_tracked(old) && is_on_disk(old);
        if listed_as.is_some_and(|old| !old.eq_ignore_ascii_case(file.path) && left_on_disk(old)) {
            return Self::Unjudged;
        }
        if file.is_present() {
            let moved_from = listed_as.filter(|old| !forms::is_same(old, file.path) && !history.files.is_tracked(old));
            return Self::Present {
                busiest: file.path,
                commits: day.map_or(0, |day| file.commits_after(day)),
                moved_to: moved_from.map(|_| file.path),
                surely_moved_from: moved_from.filter(|old| file.surely_moved_from(old)),
            };
        }
        if is_on_disk(file.path) {
            return Self::Unjudged;
        }
        if history.lacks_contents && file.may_have_moved() {
            return Self::DeletedOrMoved;
        }
        // A document may record a deletion, and a deletion on its own day is part of the work that it describes.
        let is_own_work = file.deleted_by().is_some_and(|commit| Some(commit.day) == day);
        if listed.is_said_removed || is_own_work { Self::Unjudged } else { Self::Deleted(file.deleted_by()) }
    }
}
