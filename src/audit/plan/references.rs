//! Looks up the paths that a plan says exist, leaving out those that it means to make.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rustc_hash::{FxHashMap, FxHashSet};

use super::model::{Claim, Mention};
use crate::cite::Lookup;
use crate::tree::paths::{self, tails};

#[derive(Default)]
pub(super) struct References<'d> {
    /// Distinct paths, the broken ones included.
    pub checked: usize,
    pub broken: Vec<Broken<'d>>,
    /// Paths that the search had not met when it gave up.
    pub unsettled: usize,
}

pub(super) struct Broken<'d> {
    pub path: String,
    /// Each place that claims it.
    pub places: Vec<&'d str>,
    /// A file of the same name in another folder, from the root.
    pub namesake: Option<String>,
}

pub(super) fn look_up<'d>(mentions: &[Mention<'d>], lookup: &Lookup<'_>) -> References<'d> {
    let planned = Planned::new(mentions, lookup);
    let elsewhere = mentions.iter().filter(|mention| mention.claim == Claim::Elsewhere);
    let foreign: FxHashSet<&str> = elsewhere.flat_map(|mention| tails(&mention.path)).collect();
    let is_claimed = |mention: &Mention<'_>| match mention.claim {
        _ if foreign.contains(&*mention.path) => false,
        Claim::Likely => folders(&mention.path).next().is_some_and(|first| lookup.exact(first).is_some()),
        claim => claim == Claim::Exists,
    };
    // Each distinct path, with the places that claim that it exists.
    let mut claims = BTreeMap::<&str, Vec<&'d str>>::new();
    for mention in mentions.iter().filter(|mention| !planned.covers(&mention.path)) {
        claims.entry(&mention.path).or_default().extend(is_claimed(mention).then_some(mention.at));
    }

    let mut existing = FxHashSet::default();
    let mut missing = Vec::new();
    for (path, places) in claims {
        if let Some(found) = lookup.exact(path) {
            existing.insert(found);
        } else if !places.is_empty() && lookup.candidates(path).next().is_some() {
            match lookup.by_tail(path) {
                Some(found) => _ = existing.insert(found),
                None => missing.push(Broken { path: path.to_owned(), places, namesake: lookup.namesake(path) }),
            }
        }
    }
    if !missing.is_empty() && !lookup.is_complete() {
        return References { checked: existing.len(), broken: Vec::new(), unsettled: missing.len() };
    }
    let broken = merged(missing);
    References { checked: existing.len() + broken.len(), broken, unsettled: 0 }
}

/// The first mention of each file that has one.
pub(super) fn cited<'f, 'd>(
    mentions: &[Mention<'d>],
    files: &'f [PathBuf],
    lookup: &Lookup<'_>,
) -> Vec<(&'f PathBuf, &'d str)> {
    let mut uncited_by_name = FxHashMap::<String, Vec<&PathBuf>>::default();
    for file in files {
        uncited_by_name.entry(paths::name(file).into_owned()).or_default().push(file);
    }
    let mut cited = Vec::new();
    for mention in mentions {
        let Some(uncited) = uncited_by_name.get_mut(paths::split(mention.path.trim_end_matches('/')).1) else {
            continue;
        };
        cited.extend(uncited.extract_if(.., |file| lookup.means(&mention.path, file)).map(|file| (file, mention.at)));
    }
    cited
}

/// The paths that the plan means to make. One that is planned once is planned everywhere, however it is shortened.
struct Planned<'m> {
    whole: FxHashSet<&'m str>,
    /// The ends of those paths, and the folders that they will make.
    pieces: FxHashSet<&'m str>,
    new_folders: FxHashSet<&'m str>,
}

impl<'m> Planned<'m> {
    fn new(mentions: &'m [Mention<'_>], lookup: &Lookup<'_>) -> Self {
        let whole: FxHashSet<&str> =
            mentions.iter().filter(|mention| mention.claim == Claim::Planned).map(|mention| &*mention.path).collect();
        let is_new = |folder: &&str| lookup.exact(folder).is_none();
        let made: FxHashSet<&str> = whole.iter().flat_map(|path| folders(path)).collect();
        let pieces = whole.iter().copied().chain(made.into_iter().filter(is_new)).flat_map(tails).collect();
        let new_folders = whole.iter().copied().filter(|path| path.ends_with('/')).filter(is_new).collect();
        Self { whole, pieces, new_folders }
    }

    fn covers(&self, path: &str) -> bool {
        self.pieces.contains(path.trim_start_matches("../"))
            || tails(path).any(|end| self.whole.contains(end))
            || folders(path).any(|folder| self.new_folders.contains(folder))
    }
}

/// One missing file is one fault, though the plan names it both in full and shortened.
fn merged(missing: Vec<Broken<'_>>) -> Vec<Broken<'_>> {
    let mut longer: FxHashMap<String, usize> = FxHashMap::default();
    let mut order: Vec<Broken<'_>> = missing;
    order.sort_by_key(|broken| std::cmp::Reverse(broken.path.len()));
    let mut kept: Vec<Broken<'_>> = Vec::new();
    for broken in order {
        if let Some(index) = longer.get(&broken.path) {
            kept[*index].places.extend(broken.places);
        } else {
            longer.extend(tails(&broken.path).map(|end| (end.to_owned(), kept.len())));
            kept.push(broken);
        }
    }
    // Slices of one text lie in its order. The first place stays one that spells the path in full.
    kept.iter_mut().for_each(|broken| broken.places[1..].sort_by_key(|at| at.as_ptr()));
    kept
}

/// `a/` and `a/b/`.
fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(at, _)| &path[..=at])
}
