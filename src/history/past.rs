//! A checkout's history, from one pass of `git log`.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use jiff::civil::Date;
use rustc_hash::FxHashSet;

use super::files::Files;
use super::log::{self, Commit, CommitInfo};
use super::timeline::Timeline;
use super::{mass_renames, renames, window};
use crate::git::{Git, GitError};
use crate::tree::{Tree, checkout};

/// Lists the commits that only reformat, so that `git blame` passes over them.
pub(super) const COSMETIC_COMMITS: &str = ".git-blame-ignore-revs";

/// All ancestors of a revision but the merges. Paths start at the folder that it was loaded for.
#[derive(Debug)]
pub(crate) struct History {
    pub files: Files,
    pub timeline: Timeline,
    /// The newest commit at which a shallow clone is cut off. It seems to add every file, so it is left out.
    pub cut_off: Option<CutOff>,
    /// A partial clone lacks old contents, so a file that was moved and edited at once looks deleted.
    pub lacks_contents: bool,
    /// The paths of the submodules, whose files have a history of their own.
    pub submodules: Vec<String>,
    git: Git,
    /// Oldest first.
    commits: Vec<Arc<CommitInfo>>,
    /// The last answer of `since`, and the hashes that it was for.
    recent: Mutex<Option<(String, Arc<[Commit]>)>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CutOff {
    pub time: i64,
    pub day: Date,
}

impl History {
    /// With an `opening`, it may lack the changes that were made before that day.
    pub fn load(folder: &Path, tree: &Tree, opening: Option<Date>) -> Result<Self, GitError> {
        let root = checkout::repository(folder).filter(|_| tree.is_dir(folder));
        let root = root.ok_or_else(|| GitError(format!("{} is not a git checkout", folder.display())))?;
        let git = Git::new(folder);
        let shallow = checkout::shallow_commits(root);
        let head = tree.head(folder);
        let cosmetic = cosmetic_commits(root, tree);
        let read = |lacks_contents| Self::read(git.clone(), head, opening, &shallow, &cosmetic, lacks_contents);
        let mut history = read(false).or_else(|error| read(true).map_err(|_| error)).map_err(explain_failure)?;
        let listing = Git::output(&mut git.command(&["ls-tree", "-r", "-z", head]))?;
        let entries = listing.split('\0').filter_map(|entry| entry.split_once('\t'));
        let submodules = entries.clone().filter(|(about, _)| about.starts_with(log::SUBMODULE_MODE));
        history.submodules = submodules.map(|(_, path)| path.to_owned()).collect();
        history.files.finish(entries.map(|(about, path)| (path, log::blob(about.rsplit(' ').next().unwrap_or("")))));
        Ok(history)
    }

    fn read(
        git: Git,
        head: &str,
        opening: Option<Date>,
        shallow: &[String],
        cosmetic: &FxHashSet<String>,
        lacks_contents: bool,
    ) -> Result<Self, GitError> {
        let (mut files, mut commits, mut cut_off) = (Files::default(), Vec::new(), None);
        let mut timeline = Timeline::default();
        let renames = if lacks_contents { "-M100%" } else { "-M" };
        let mut searched = Ok(());
        window::stream(&git, head, renames, opening, |mut commit| {
            if shallow.contains(&commit.info.hash) {
                cut_off = cut_off.max(Some(CutOff { time: commit.info.time, day: commit.info.day }));
            } else {
                if !lacks_contents && searched.is_ok() {
                    searched = mass_renames::find(&git, &commit.info.hash, &mut commit.changes);
                }
                renames::correct(&mut commit.changes);
                let is_cosmetic = cosmetic.contains(&commit.info.hash);
                files.record(&commit, is_cosmetic);
                timeline.record(&commit);
                commits.push(commit.info);
            }
        })?;
        searched?;
        Ok(Self {
            files,
            timeline,
            cut_off,
            lacks_contents,
            submodules: Vec::new(),
            git,
            commits,
            recent: Mutex::default(),
        })
    }

    /// The commits made at or after `time`, oldest first, with the size of each change unless the clone lacks it.
    /// Sizes cost about ten times the rest, so they are asked for these commits alone.
    pub fn since(&self, time: i64) -> Result<Arc<[Commit]>, GitError> {
        let recent = self.commits.iter().filter(|commit| commit.time >= time);
        let hashes: String = recent.flat_map(|commit| [commit.hash.as_str(), "\n"]).collect();
        if hashes.is_empty() {
            return Ok(Arc::default());
        }
        let mut last = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, commits)) = last.as_ref().filter(|(asked, _)| *asked == hashes) {
            return Ok(Arc::clone(commits));
        }
        let read = |detail: &[&str]| {
            let (mut commits, arguments) = (Vec::new(), [&["--no-walk=unsorted", "--stdin"], detail].concat());
            log::stream(&self.git, &arguments, &hashes, |commit| commits.push(commit)).map(|()| Arc::from(commits))
        };
        let commits = read(&["-M", "--numstat"]).or_else(|error| read(&["-M100%"]).map_err(|_| error))?;
        *last = Some((hashes, Arc::clone(&commits)));
        Ok(commits)
    }
}

fn cosmetic_commits(root: &Path, tree: &Tree) -> FxHashSet<String> {
    let Ok(source) = tree.read(&root.join(COSMETIC_COMMITS)) else { return FxHashSet::default() };
    source.text().lines().filter_map(|line| line.split('#').next()).map(|hash| hash.trim().to_lowercase()).collect()
}

fn explain_failure(error: GitError) -> GitError {
    if error.0.contains("bad revision 'HEAD'") {
        GitError("the repository has no commits yet".into())
    } else if ["promisor", "transport", "unable to read tree"].iter().any(|sign| error.0.contains(sign)) {
        GitError("git failed to read old folders, as in a partial clone or a damaged one; use a full clone".into())
    } else {
        error
    }
}
