//! Which file speaks for a listed folder or glob. It is worked out once, for every date that a document may have.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use jiff::civil::Date;

use super::tracked::Pattern;
use crate::history::{FileHistory, History};
use crate::memo::Memo;

/// The folders and globs of one history that have been asked about.
#[derive(Default)]
pub(crate) struct Groups(Memo<String, Arc<Timeline>>);

/// The path that speaks for a group from each day on. `None` is for documents with no date.
type Timeline = Vec<(Option<Date>, String)>;

/// The highest speaks: the present file with the most later commits or, if all are gone, the last to go.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Deleted(Option<Date>),
    DeletedOrMoved,
    Present { commits: usize },
}

impl Groups {
    /// `None` if no file was ever in the folder, or fitted the glob. `day` is the document's date.
    pub fn file_for<'h>(&self, pattern: &str, day: Option<Date>, history: &'h History) -> Option<FileHistory<'h>> {
        let timeline = self.0.get_or_compute(pattern, || Arc::new(timeline(&Pattern::new(pattern), history)));
        let (_, path) = timeline[..timeline.partition_point(|(since, _)| *since <= day)].last()?;
        history.files.get(path, day)
    }
}

fn timeline(pattern: &Pattern<'_>, history: &History) -> Timeline {
    let files = &history.files;
    let paths: Vec<_> = files.starting_with(&pattern.common_start()).filter(|path| pattern.covers(path)).collect();
    let mut turns = Vec::new();
    for (index, path) in paths.iter().enumerate() {
        let days = [None, Some(Date::MIN)].into_iter().chain(files.turning_days(path).map(Some));
        turns.extend(days.map(|day| (day, index)));
    }
    turns.sort_unstable();
    turns.dedup();

    let (mut ranks, mut ranking, mut timeline) = (vec![None; paths.len()], BTreeSet::new(), Timeline::new());
    for same_day in turns.chunk_by(|a, b| a.0 == b.0) {
        for &(day, index) in same_day {
            ranking.remove(&(ranks[index], Reverse(index)));
            ranks[index] = files.get(paths[index], day).map(|file| rank(&file, day, history));
            ranking.insert((ranks[index], Reverse(index)));
        }
        timeline.extend(ranking.last().map(|(_, Reverse(index))| (same_day[0].0, paths[*index].to_owned())));
    }
    timeline
}

fn rank(file: &FileHistory<'_>, day: Option<Date>, history: &History) -> Rank {
    if file.is_present() {
        Rank::Present { commits: day.map_or(0, |day| file.commits_after(day)) }
    } else if history.lacks_contents && file.may_have_moved() {
        Rank::DeletedOrMoved
    } else {
        Rank::Deleted(file.deleted_by().map(|commit| commit.day))
    }
}
