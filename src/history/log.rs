//! Reads the output of `git log` a commit at a time, while git is still writing it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::Stdio;
use std::sync::Arc;

use jiff::civil::Date;

use crate::git::{Git, GitError};

/// Everything that a repository's config could set otherwise is spelled out.
const OPTIONS: [&str; 7] =
    ["-z", "--root", "--relative", "--no-abbrev", "-l1000", "--date=short", "--format=%x01%H %ct %ad %s"];

pub(super) const SUBMODULE_MODE: &str = "160000";

#[derive(Debug)]
pub(crate) struct Commit {
    pub info: Arc<CommitInfo>,
    pub changes: Vec<Change>,
}

#[derive(Debug)]
pub(crate) struct CommitInfo {
    pub hash: String,
    /// The author's day in the author's own offset, which survives a rebase.
    pub day: Date,
    /// The committer's time, in seconds of the Unix epoch.
    pub time: i64,
    pub subject: String,
}

#[derive(Debug)]
pub(crate) struct Change {
    pub path: String,
    pub status: Status,
    pub size: Size,
    /// Git names a submodule as it does a file, but its hashes are those of commits.
    pub(super) is_submodule: bool,
    pub(super) before: Blob,
    pub(super) after: Blob,
    /// For a rename, how much of the content stayed, in percent.
    pub(super) similarity: u8,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Added,
    Modified,
    Deleted,
    Renamed { from: String },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Size {
    /// Lines added plus lines removed.
    Lines(usize),
    Binary,
    Unknown,
}

/// The start of a content hash.
pub(super) type Blob = u64;

impl CommitInfo {
    pub fn short_hash(&self) -> &str {
        self.hash.get(..7).unwrap_or(&self.hash)
    }
}

impl Change {
    /// Whether it is a rename that keeps the file's stem or most of its content. Git is content with half, which two
    /// strangers can share through a licence header.
    pub(super) fn is_certain_rename(&self) -> bool {
        let Status::Renamed { from } = &self.status else { return false };
        self.similarity >= 75 || Path::new(from).file_stem() == Path::new(&self.path).file_stem()
    }

    pub fn is_pure_rename(&self) -> bool {
        matches!(self.status, Status::Renamed { .. }) && self.before == self.after
    }
}

/// Runs `git log` with `input` on its standard input, and hands over each commit.
pub(super) fn stream(git: &Git, arguments: &[&str], input: &str, take: impl FnMut(Commit)) -> Result<(), GitError> {
    run(git, &[&["--raw"], arguments].concat(), input, take)
}

pub(super) fn without_changes(git: &Git, arguments: &[&str]) -> Result<Vec<Commit>, GitError> {
    let mut commits = Vec::new();
    run(git, arguments, "", |commit| commits.push(commit))?;
    Ok(commits)
}

fn run(git: &Git, arguments: &[&str], input: &str, take: impl FnMut(Commit)) -> Result<(), GitError> {
    let mut command = git.log();
    command.args(OPTIONS).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = Git::spawn(&mut command)?;
    let (stdin, stdout, stderr) = (child.stdin.take(), child.stdout.take(), child.stderr.take());
    let mut complaint = Vec::new();
    // Both pipes are served at once, or a git with many warnings would wait for ever.
    let read = std::thread::scope(|scope| {
        scope.spawn(|| {
            // A git that stops reading has failed, and its status says so.
            stdin.map(|mut stdin| stdin.write_all(input.as_bytes()));
            stderr.map(|mut stderr| stderr.read_to_end(&mut complaint))
        });
        stdout.map_or(Ok(()), |stdout| commits(BufReader::with_capacity(1 << 16, stdout), take))
    });
    if !child.wait()?.success() {
        return Err(GitError::from_stderr(&complaint));
    }
    Ok(read?)
}

pub(super) fn commits(output: impl BufRead, mut take: impl FnMut(Commit)) -> io::Result<()> {
    let mut fields = output.split(0).map(|field| field.map(lossy));
    let mut current: Option<Commit> = None;
    let mut sized = 0;
    while let Some(field) = fields.next().transpose()? {
        let field = field.trim_start_matches('\n');
        let mut next_path = || fields.next().unwrap_or(Err(io::ErrorKind::UnexpectedEof.into()));
        if let Some(header) = field.strip_prefix('\u{1}') {
            current.replace(commit(header)).map(&mut take);
            sized = 0;
        } else if let (Some(commit), Some(modes_and_hashes)) = (&mut current, field.strip_prefix(':')) {
            commit.changes.push(change(modes_and_hashes, next_path)?);
        } else if let (Some(commit), Some((size, path))) = (&mut current, size(field)) {
            // Sizes follow the changes, in their order. A rename has its two paths in fields of their own.
            if path.is_empty() {
                next_path().and_then(|_| next_path())?;
            }
            if let Some(change) = commit.changes.get_mut(sized) {
                change.size = size;
            }
            sized += 1;
        }
    }
    current.map(take);
    Ok(())
}

fn commit(header: &str) -> Commit {
    let mut parts = header.splitn(4, ' ');
    let mut part = || parts.next().unwrap_or_default();
    let (hash, time, day, subject) = (part().into(), part().parse(), part().parse(), part().into());
    let info = CommitInfo { hash, day: day.unwrap_or(Date::MIN), time: time.unwrap_or(0), subject };
    Commit { info: Arc::new(info), changes: Vec::new() }
}

fn change(modes_and_hashes: &str, mut next_path: impl FnMut() -> io::Result<String>) -> io::Result<Change> {
    let is_submodule = modes_and_hashes.split(' ').take(2).any(|mode| mode == SUBMODULE_MODE);
    let mut parts = modes_and_hashes.split(' ').skip(2);
    let mut part = || parts.next().unwrap_or_default();
    let (before, after) = (blob(part()), blob(part()));
    let letter_and_score = part();
    let similarity = letter_and_score.get(1..).and_then(|score| score.parse().ok()).unwrap_or(0);
    let status = match letter_and_score.chars().next() {
        Some('A') => Status::Added,
        Some('D') => Status::Deleted,
        Some('R') => Status::Renamed { from: next_path()? },
        _ => Status::Modified,
    };
    Ok(Change { path: next_path()?, status, size: Size::Unknown, is_submodule, before, after, similarity })
}

fn size(field: &str) -> Option<(Size, &str)> {
    let (added, rest) = field.split_once('\t')?;
    let (removed, path) = rest.split_once('\t')?;
    let lines = added.parse::<usize>().ok().zip(removed.parse::<usize>().ok());
    Some((lines.map_or(Size::Binary, |(added, removed)| Size::Lines(added + removed)), path))
}

pub(super) fn blob(hash: &str) -> Blob {
    hash.get(..16).and_then(|start| Blob::from_str_radix(start, 16).ok()).unwrap_or(0)
}

fn lossy(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}
