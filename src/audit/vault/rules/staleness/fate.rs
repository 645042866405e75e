//! What has become of one entry of a file list.

use jiff::civil::Date;

use super::BlindSpot;
use crate::audit::vault::files::FileId;
use crate::audit::vault::listed::{self, Meaning};
use crate::audit::vault::model::Vault;
use crate::audit::vault::note::{Entry, Firmness};
use crate::history::FileHistory;

pub(super) enum Fate<'a> {
    Present {
        /// The file itself or, in a folder or glob, the one with most commits after the doc's day.
        busiest: &'a str,
        commits: usize,
        moved_to: Option<&'a str>,
    },
    /// A file that a merge dropped has no day.
    Deleted(Option<Date>),
    NeverKnown,
    Ambiguous,
    Unparsed,
    /// It is part of a remark.
    Ignored,
    /// There is nothing to say of it, or no history to say it from.
    Unjudged,
}

/// Whatever keeps the answer from being whole is added to `spots`.
pub(super) fn of<'a>(
    vault: &'a Vault<'_>,
    id: FileId,
    entry: &'a Entry,
    day: Option<Date>,
    spots: &mut Vec<BlindSpot<'a>>,
) -> Fate<'a> {
    let repo = listed::repo(entry, vault.files.file(id), &vault.files.listing().top);
    let checkout = repo.and_then(|repo| vault.checkouts.get(repo));
    let Some((checkout, Ok(history))) = checkout.map(|it| (&it.folder, &it.history)) else {
        spots.extend((entry.firmness != Firmness::Aside).then_some(BlindSpot::NoCheckout(repo)));
        return Fate::Unjudged;
    };
    if history.cut_off.zip(day).is_some_and(|(cut_off, day)| day < cut_off.day) {
        spots.push(BlindSpot::CutOff);
    }
    let path = listed::path(entry, checkout);
    let (files, listed_as) = match listed::meaning(path, history, day) {
        Meaning::File(path, file) => (vec![file], Some(path)),
        Meaning::Group(files) => (files, None),
        Meaning::Ambiguous | Meaning::Unknown if entry.firmness == Firmness::Aside => return Fate::Ignored,
        Meaning::Ambiguous => return Fate::Ambiguous,
        // A doc is often written before its files are committed, and some files are never committed.
        Meaning::Unknown if checkout.join(path).exists() || entry.is_said_removed => return Fate::Unjudged,
        Meaning::Unknown => {
            let is_outside = entry.path.starts_with(['/', '~', '$']) || entry.path.starts_with("../");
            return if entry.firmness == Firmness::Firm && !is_outside { Fate::NeverKnown } else { Fate::Unparsed };
        }
    };
    let commits = |file: &FileHistory<'_>| day.map_or(0, |day| file.commits_after(day));
    if let Some(file) = files.iter().rev().filter(|file| file.exists()).max_by_key(|file| commits(file)) {
        let moved_to =
            listed_as.filter(|path| *path != file.path && !history.files.is_tracked(path)).map(|_| file.path);
        return Fate::Present { busiest: file.path, commits: commits(file), moved_to };
    }
    if history.lacks_contents && files.iter().any(FileHistory::may_have_moved) {
        spots.push(BlindSpot::NoContents);
        return Fate::Unjudged;
    }
    // A doc may record a deletion, and one on its own day is part of the work that it describes.
    let deleted = files.iter().filter_map(FileHistory::deleted_on).max();
    if entry.is_said_removed || day.is_some() && deleted == day { Fate::Unjudged } else { Fate::Deleted(deleted) }
}
