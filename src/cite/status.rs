//! What has become of a listed file since the document that lists it was written.

use std::path::Path;

use jiff::civil::Date;

use super::tracked::{self, Tracked};
use super::{Firmness, ListedFile};
use crate::history::{CommitInfo, FileHistory, History};
use crate::tree::Tree;

pub(crate) enum FileStatus<'a> {
    Present {
        /// The file itself or, for a folder or glob, the file with the most commits after the document's date.
        busiest: &'a str,
        commits: usize,
        moved_to: Option<&'a str>,
        /// False if the move changed both the file's name and much of its content.
        is_move_certain: bool,
    },
    /// With the commit that deleted it. A file that a merge dropped has none.
    Deleted(Option<&'a CommitInfo>),
    /// A partial clone cannot tell whether it was deleted, or moved and edited.
    DeletedOrMoved,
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
    pub fn of(listed: &'a ListedFile, day: Option<Date>, checkout: &Path, history: &'a History, tree: &Tree) -> Self {
        let path = listed.path_in(checkout);
        let (files, listed_as) = match tracked::find(path, history, day) {
            Tracked::File(path, file) => (vec![file], Some(path)),
            Tracked::Group(files) => (files, None),
            Tracked::Ambiguous | Tracked::Unknown if listed.firmness == Firmness::Aside => return Self::Ignored,
            Tracked::Ambiguous => return Self::Ambiguous,
            // A document is often written before its files are committed, and some files are never committed.
            Tracked::Unknown if tree.exists(&checkout.join(path)) || listed.is_said_removed => return Self::Unjudged,
            Tracked::Unknown => {
                let is_outside = listed.path.starts_with(['/', '~', '$']) || listed.path.starts_with("../");
                return if listed.firmness == Firmness::Firm && !is_outside {
                    Self::NeverKnown
                } else {
                    Self::Unparsed
                };
            }
        };
        let commits = |file: &FileHistory<'_>| day.map_or(0, |day| file.commits_after(day));
        if let Some(file) = files.iter().rev().filter(|file| file.is_present()).max_by_key(|file| commits(file)) {
            let has_moved = listed_as.is_some_and(|path| path != file.path && !history.files.is_tracked(path));
            return Self::Present {
                busiest: file.path,
                commits: commits(file),
                moved_to: has_moved.then_some(file.path),
                is_move_certain: listed_as.is_some_and(|path| file.surely_moved_from(path)),
            };
        }
        if history.lacks_contents && files.iter().any(FileHistory::may_have_moved) {
            return Self::DeletedOrMoved;
        }
        // A document may record a deletion, and a deletion on its own day is part of the work that it describes.
        let deletion = files.iter().filter_map(FileHistory::deleted_by).max_by_key(|commit| commit.day);
        let is_own_work = deletion.is_some_and(|commit| Some(commit.day) == day);
        if listed.is_said_removed || is_own_work { Self::Unjudged } else { Self::Deleted(deletion) }
    }
}
