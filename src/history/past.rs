//! A checkout's whole history, from one pass of `git log`.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use jiff::civil::Date;

use super::files::Files;
use super::log::{self, Commit, CommitInfo};
use crate::git::{Git, GitError};
use crate::tree::{Tree, checkout};

/// All ancestors of a revision but the merges. Paths start at the folder that it was loaded for.
#[derive(Debug)]
pub(crate) struct History {
    pub files: Files,
    /// The newest commit at which a shallow clone is cut off. It seems to add every file, so it is left out.
    pub cut_off: Option<CutOff>,
    /// A partial clone lacks old contents, so a file that was moved and edited at once looks deleted.
    pub lacks_contents: bool,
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
    pub fn load(folder: &Path, tree: &Tree) -> Result<Self, GitError> {
        let root = checkout::repository(folder).filter(|_| tree.is_dir(folder));
        let root = root.ok_or_else(|| GitError(format!("{} is not a git checkout", folder.display())))?;
        let git = Git::new(folder);
        let shallow = checkout::shallow_commits(root);
        let head = tree.head(folder);
        let read = |lacks_contents| Self::read(git.clone(), head, &shallow, lacks_contents);
        let mut history = read(false).or_else(|error| read(true).map_err(|_| error)).map_err(explain_unborn)?;
        let listing = Git::output(&mut git.command(&["ls-tree", "-r", "-z", head]))?;
        let entries = listing.split('\0').filter_map(|entry| entry.split_once('\t'));
        history.files.finish(entries.map(|(about, path)| (path, log::blob(about.rsplit(' ').next().unwrap_or("")))));
        Ok(history)
    }

    /// Dates are filtered here and not by `--since`, which stops at the first backdated commit.
    fn read(git: Git, head: &str, shallow: &[String], lacks_contents: bool) -> Result<Self, GitError> {
        let (mut files, mut commits, mut cut_off) = (Files::default(), Vec::new(), None);
        let renames = if lacks_contents { "-M100%" } else { "-M" };
        log::stream(&git, &["--no-merges", "--topo-order", "--reverse", renames, head, "--"], "", |commit| {
            if shallow.contains(&commit.info.hash) {
                cut_off = cut_off.max(Some(CutOff { time: commit.info.time, day: commit.info.day }));
            } else {
                files.record(&commit);
                commits.push(commit.info);
            }
        })?;
        Ok(Self { files, cut_off, lacks_contents, git, commits, recent: Mutex::default() })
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

fn explain_unborn(error: GitError) -> GitError {
    if error.0.contains("bad revision 'HEAD'") { GitError("the repository has no commits yet".into()) } else { error }
}
