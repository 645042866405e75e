//! Looks up the paths that a plan mentions: beside it, from the root, then as the end of any path under the root.
//! It asks only whether a file exists, and never leaves the root or the plan's folder.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::model::{Claim, Mention};
use crate::workspace::{Workspace, paths};

/// The search for a shortened path gives up after this many files and folders.
pub(super) const MOST_ENTRIES: usize = 500_000;
const NOT_SEARCHED: [&str; 8] = [".git", ".hg", ".jj", "node_modules", ".venv", "venv", "__pycache__", ".next"];
/// Beside one of these, `target` is a build's output. Elsewhere it is a name like any other.
const BUILD_FILES: [&str; 3] = ["Cargo.toml", "pom.xml", "build.sbt"];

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

pub(super) fn references<'d>(
    mentions: Vec<Mention<'d>>,
    plan: &Path,
    root: &Path,
    workspace: &Workspace,
) -> References<'d> {
    let places = Places { folder: plan.parent().unwrap_or(root), root, workspace };
    let planned = Planned::new(&mentions, &places);
    let mut existing: FxHashSet<PathBuf> = FxHashSet::default();
    let mut missing: Vec<Broken<'d>> = Vec::new();
    // For each spelling that has been looked up, its place among the missing.
    let mut seen: FxHashMap<&str, Option<usize>> = FxHashMap::default();
    let foreign: FxHashSet<&str> =
        mentions.iter().filter(|it| it.claim == Claim::Elsewhere).flat_map(|it| ends(&it.path)).collect();
    let is_claimed = |mention: &Mention<'_>| match mention.claim {
        _ if foreign.contains(&*mention.path) => false,
        Claim::Likely => folders(&mention.path).next().is_some_and(|first| places.existing(first).is_some()),
        claim => claim == Claim::Exists,
    };
    let (claimed, unsure): (Vec<_>, Vec<_>) =
        mentions.iter().filter(|it| !planned.covers(&it.path)).partition(|it| is_claimed(it));
    for (mention, is_claimed) in
        claimed.into_iter().map(|it| (it, true)).chain(unsure.into_iter().map(|it| (it, false)))
    {
        let slot = seen.entry(&mention.path).or_insert_with(|| {
            let found = places.existing(&mention.path);
            let is_missing = found.is_none() && is_claimed && places.candidates(&mention.path).next().is_some();
            existing.extend(found);
            missing.extend(is_missing.then(|| Broken {
                path: mention.path.clone(),
                places: Vec::new(),
                namesake: None,
            }));
            is_missing.then(|| missing.len() - 1)
        });
        if let Some(index) = slot.filter(|_| is_claimed) {
            missing[index].places.push(mention.at);
        }
    }
    let search = Search::run(&missing, root, workspace);
    missing.retain(|it| !search.found.contains_key(it.path.trim_end_matches('/')));
    existing.extend(search.found.into_values());
    if !search.is_whole {
        return References { checked: existing.len(), broken: Vec::new(), unsettled: missing.len() };
    }
    let mut broken = merged(missing);
    for broken in &mut broken {
        broken.namesake = search.namesakes.get(last_name(&broken.path)).cloned().flatten();
    }
    References { checked: existing.len() + broken.len(), broken, unsettled: 0 }
}

/// The first mention of each file that has one.
pub(super) fn cited<'f, 'd>(
    mentions: &[Mention<'d>],
    plan: &Path,
    root: &Path,
    files: &'f [PathBuf],
    workspace: &Workspace,
) -> Vec<(&'f PathBuf, &'d str)> {
    let places = Places { folder: plan.parent().unwrap_or(root), root, workspace };
    let mut by_name: FxHashMap<String, Vec<&PathBuf>> = FxHashMap::default();
    files.iter().for_each(|file| by_name.entry(paths::name(file).into_owned()).or_default().push(file));
    let mut cited = Vec::new();
    for mention in mentions {
        let Some(waiting) = by_name.get_mut(last_name(&mention.path)) else { continue };
        let exact = places.candidates(&mention.path).find(|it| waiting.contains(&it) || workspace.exists(it));
        let is_meant = |file: &mut &PathBuf| match &exact {
            Some(exact) => exact == *file,
            None => file.starts_with(root) && file.ends_with(&mention.path),
        };
        cited.extend(waiting.extract_if(.., is_meant).map(|file| (file, mention.at)));
    }
    cited
}

struct Places<'a> {
    folder: &'a Path,
    root: &'a Path,
    workspace: &'a Workspace,
}

impl Places<'_> {
    fn candidates(&self, path: &str) -> impl Iterator<Item = PathBuf> {
        // A path may start with the repository's own name.
        let above = self.root.parent().filter(|_| path.split('/').next() == Some(&paths::name(self.root)));
        let whole = [self.folder, self.root].into_iter().chain(above).map(move |base| paths::tidy(&base.join(path)));
        whole.filter(|path| path.starts_with(self.root) || path.starts_with(self.folder))
    }

    fn existing(&self, path: &str) -> Option<PathBuf> {
        self.candidates(path).find(|path| self.workspace.exists(path))
    }
}

/// The paths that the plan means to make. One that is planned once is planned everywhere, however it is shortened.
struct Planned<'m> {
    whole: FxHashSet<&'m str>,
    /// The ends of those paths, and the folders that they will make.
    pieces: FxHashSet<&'m str>,
    new_folders: FxHashSet<&'m str>,
}

impl<'m> Planned<'m> {
    fn new(mentions: &'m [Mention<'_>], places: &Places<'_>) -> Self {
        let whole: FxHashSet<&str> =
            mentions.iter().filter(|it| it.claim == Claim::Planned).map(|it| &*it.path).collect();
        let is_new = |folder: &&str| places.existing(folder).is_none();
        let made: FxHashSet<&str> = whole.iter().flat_map(|path| folders(path)).collect();
        let pieces = whole.iter().copied().chain(made.into_iter().filter(is_new)).flat_map(ends).collect();
        let new_folders = whole.iter().copied().filter(|path| path.ends_with('/')).filter(is_new).collect();
        Self { whole, pieces, new_folders }
    }

    fn covers(&self, path: &str) -> bool {
        self.pieces.contains(path.trim_start_matches("../"))
            || ends(path).any(|end| self.whole.contains(end))
            || folders(path).any(|folder| self.new_folders.contains(folder))
    }
}

/// The one walk of the root, made only when a path is not where it says, and ended once all are found.
struct Search {
    found: FxHashMap<String, PathBuf>,
    /// By name, the one other file that has it; `None` for several.
    namesakes: FxHashMap<String, Option<String>>,
    is_whole: bool,
}

impl Search {
    fn run(missing: &[Broken<'_>], root: &Path, workspace: &Workspace) -> Self {
        let mut wanted: FxHashSet<String> = missing.iter().map(|it| it.path.trim_end_matches('/').into()).collect();
        let names: FxHashSet<&str> = missing.iter().map(|it| last_name(&it.path)).collect();
        let mut search = Self { found: FxHashMap::default(), namesakes: FxHashMap::default(), is_whole: true };
        let mut queue = VecDeque::from([root.to_owned()]);
        let mut entries = 0;
        while !wanted.is_empty()
            && let Some(folder) = queue.pop_front()
        {
            if entries > MOST_ENTRIES {
                return Self { is_whole: false, ..search };
            }
            let listed = workspace.list(&folder).unwrap_or_default();
            let is_built = listed.iter().any(|entry| BUILD_FILES.contains(&&*entry.name));
            for entry in listed {
                entries += 1;
                if names.contains(&*entry.name) {
                    let path = paths::relative(&entry.path, root);
                    let met = ends(&path).filter_map(|end| wanted.take(end));
                    search.found.extend(met.map(|end| (end, entry.path.clone())));
                    search.namesakes.entry(entry.name.clone()).and_modify(|it| *it = None).or_insert(Some(path));
                }
                let is_output = NOT_SEARCHED.contains(&&*entry.name) || is_built && entry.name == "target";
                if entry.is_dir && !entry.is_symlink && !is_output {
                    queue.push_back(entry.path);
                }
            }
        }
        search
    }
}

/// One missing file is one fault, though the plan names it both in full and shortened.
fn merged(missing: Vec<Broken<'_>>) -> Vec<Broken<'_>> {
    let mut longer: FxHashMap<String, usize> = FxHashMap::default();
    let mut order: Vec<Broken<'_>> = missing;
    order.sort_by_key(|it| std::cmp::Reverse(it.path.len()));
    let mut kept: Vec<Broken<'_>> = Vec::new();
    for broken in order {
        if let Some(index) = longer.get(&broken.path) {
            kept[*index].places.extend(broken.places);
        } else {
            longer.extend(ends(&broken.path).map(|end| (end.to_owned(), kept.len())));
            kept.push(broken);
        }
    }
    // Slices of one text lie in its order. The first place stays one that spells the path in full.
    kept.iter_mut().for_each(|broken| broken.places[1..].sort_by_key(|at| at.as_ptr()));
    kept
}

/// `a/b/c`, `b/c` and `c`.
fn ends(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| path.split_once('/').map(|(_, end)| end)).filter(|end| !end.is_empty())
}

/// `a/` and `a/b/`.
fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(at, _)| &path[..=at])
}

fn last_name(path: &str) -> &str {
    ends(path.trim_end_matches('/')).last().unwrap_or(path)
}
