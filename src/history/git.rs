//! Runs the `git` program so that a stranger's repository can start no program and reach no network.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fmt, io};

/// Inside a git hook these point at the caller's repository.
const INHERITED: [&str; 9] = [
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_PREFIX",
    "GIT_SHALLOW_FILE",
    "GIT_EXTERNAL_DIFF",
];

#[derive(Debug, Clone)]
pub(crate) struct Git {
    folder: PathBuf,
}

/// Why git gave no answer, worded as the reason for a check that did not run.
#[derive(Debug, Clone)]
pub(crate) struct GitError(pub String);

impl Git {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned() }
    }

    /// `git log` with every way to run a configured program turned off.
    pub fn log(&self) -> Command {
        self.command(&[
            "log",
            "--no-show-signature",
            "--no-ext-diff",
            "--no-textconv",
            "--no-color",
            "--encoding=UTF-8",
        ])
    }

    /// Only for subcommands that compare no content with the work tree, which would run the repository's filters.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new("git");
        command.args(["--no-pager", "--literal-pathspecs", "-c", "core.fsmonitor=false", "-c", "log.follow=false"]);
        command.args(arguments).current_dir(&self.folder).stdin(Stdio::null());
        // The empty list of protocols also stops a git too old to know GIT_NO_LAZY_FETCH.
        command.envs([
            ("GIT_NO_LAZY_FETCH", "1"),
            ("GIT_ALLOW_PROTOCOL", ""),
            ("GIT_OPTIONAL_LOCKS", "0"),
            ("LC_ALL", "C"),
        ]);
        for name in INHERITED {
            command.env_remove(name);
        }
        command
    }

    /// Runs a command to its end, and gives what it printed.
    pub fn output(command: &mut Command) -> Result<String, GitError> {
        let output = command.output()?;
        if !output.status.success() {
            return Err(GitError::from_stderr(&output.stderr));
        }
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }
}

impl GitError {
    pub fn from_stderr(stderr: &[u8]) -> Self {
        let stderr = String::from_utf8_lossy(stderr);
        let line = stderr.lines().find_map(|line| line.strip_prefix("fatal: ")).or(stderr.lines().next());
        Self(format!("git failed: {}", line.unwrap_or("it gave no reason")))
    }
}

impl From<io::Error> for GitError {
    fn from(error: io::Error) -> Self {
        Self(match error.kind() {
            io::ErrorKind::NotFound => "git is not installed".into(),
            _ => format!("git could not be run: {error}"),
        })
    }
}

impl fmt::Display for GitError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
