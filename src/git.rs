//! Runs the `git` program so that a stranger's repository can start no program and reach no network.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::OnceLock;
use std::{fmt, io};

/// The oldest git that the tests are run with, as its first two numbers.
const OLDEST_VERSION: (u32, u32) = (2, 20);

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

/// A log reads each object about once, so these halve git's memory on a long history and cost no time.
const SMALL_CACHES: [&str; 6] =
    ["-c", "core.deltaBaseCacheLimit=32m", "-c", "core.packedGitLimit=32m", "-c", "core.packedGitWindowSize=4m"];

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
        let mut command = self.command(&SMALL_CACHES);
        command.args([
            "log",
            "--no-show-signature",
            "--no-ext-diff",
            "--no-textconv",
            "--no-color",
            "--encoding=UTF-8",
        ]);
        command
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
        check_version()?;
        announce(command);
        let output = command.output()?;
        if !output.status.success() {
            return Err(GitError::from_stderr(&output.stderr));
        }
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    /// Starts a command whose pipes the caller serves.
    pub fn spawn(command: &mut Command) -> Result<Child, GitError> {
        check_version()?;
        announce(command);
        Ok(command.spawn()?)
    }

    /// The hash of the commit that a name such as `main` or `HEAD~2` stands for.
    pub fn resolve(&self, revision: &str) -> Result<String, GitError> {
        let unknown = GitError(format!("unknown revision `{revision}`"));
        if revision.starts_with('-') {
            return Err(unknown);
        }
        match Self::output(&mut self.command(&["rev-parse", "--verify", &format!("{revision}^{{commit}}")])) {
            Ok(hash) => Ok(hash.trim().to_owned()),
            Err(error) if error.0.contains("Needed a single revision") => Err(unknown),
            Err(error) => Err(error),
        }
    }

    /// The last name in the URL of `origin`.
    pub fn origin_name(&self) -> Option<String> {
        let url = Self::output(&mut self.command(&["config", "--get", "remote.origin.url"])).ok()?;
        let url = url.trim().trim_end_matches('/');
        let name = url.strip_suffix(".git").unwrap_or(url).trim_end_matches('/').rsplit(['/', ':', '\\']).next()?;
        (!name.is_empty()).then(|| name.to_owned())
    }

    pub fn blob_reader(&self) -> Result<BlobReader, GitError> {
        let mut command = self.command(&["cat-file", "--batch"]);
        let mut process = Self::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()))?;
        let answers = process.stdout.take().ok_or_else(|| GitError("git has no output".into()))?;
        Ok(BlobReader { process, answers: BufReader::new(answers) })
    }
}

/// Reads the contents of many files through one git process.
#[derive(Debug)]
pub(crate) struct BlobReader {
    process: Child,
    answers: BufReader<ChildStdout>,
}

pub(crate) enum Blob {
    Content(Vec<u8>),
    TooLarge,
    /// There is no such object, or a partial clone has not fetched it.
    Absent,
}

impl BlobReader {
    /// `name` is a hash, or `COMMIT:path`.
    pub fn read(&mut self, name: &str, most_bytes: u64) -> Result<Blob, GitError> {
        let Some(questions) = self.process.stdin.as_mut().filter(|_| !name.contains('\n')) else {
            return Ok(Blob::Absent);
        };
        questions.write_all(format!("{name}\n").as_bytes())?;
        let mut header = String::new();
        self.answers.read_line(&mut header)?;
        let Some(size) = header.trim_end().rsplit(' ').next().and_then(|size| size.parse::<u64>().ok()) else {
            return Ok(Blob::Absent);
        };
        // A line end follows the content.
        let mut content = self.answers.by_ref().take(size + 1);
        if size > most_bytes {
            io::copy(&mut content, &mut io::sink())?;
            return Ok(Blob::TooLarge);
        }
        let mut bytes = vec![0; size as usize + 1];
        content.read_exact(&mut bytes)?;
        bytes.pop();
        Ok(Blob::Content(bytes))
    }
}

impl Drop for BlobReader {
    fn drop(&mut self) {
        // Waiting closes the process's input, which ends it.
        _ = self.process.wait();
    }
}

/// An old git may fail on an option or give another answer, and neither would show the cause.
fn check_version() -> Result<(), GitError> {
    static VERSION: OnceLock<Option<(u32, u32)>> = OnceLock::new();
    // Where git gives no version, the command that follows says what is wrong.
    let version = VERSION.get_or_init(|| {
        let output = Command::new("git").arg("--version").stdin(Stdio::null()).output().ok()?;
        let printed = String::from_utf8(output.stdout).ok()?;
        let mut numbers = printed.trim().strip_prefix("git version ")?.split(['.', ' ']);
        Some((numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
    });
    match version.filter(|version| *version < OLDEST_VERSION) {
        Some((major, minor)) => {
            let (oldest_major, oldest_minor) = OLDEST_VERSION;
            Err(GitError(format!("git {major}.{minor} is too old; install {oldest_major}.{oldest_minor} or later")))
        }
        None => Ok(()),
    }
}

fn announce(command: &Command) {
    let arguments = || command.get_args().map(|argument| argument.to_string_lossy()).collect::<Vec<_>>().join(" ");
    log::debug!("running in {}: git {}", command.get_current_dir().unwrap_or(Path::new(".")).display(), arguments());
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
