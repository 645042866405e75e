//! A scratch project to write files into, commit in, and run the program on.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_docvitals");
pub const NOW: &str = "2026-06-30T12:00:00Z";

/// Given a bare name and a new `PATH`, Rust starts a program by copying this whole process, which is slow.
static GIT: LazyLock<PathBuf> = LazyLock::new(|| {
    let name = format!("git{}", std::env::consts::EXE_SUFFIX);
    let path = std::env::var_os("PATH").unwrap();
    std::env::split_paths(&path).map(|folder| folder.join(&name)).find(|git| git.is_file()).expect("git is on PATH")
});

/// The folder `shop` in a temporary home directory. Paths are relative to `shop`, and may start with `../`.
pub struct Project {
    _folder: TempDir,
    pub home: PathBuf,
    pub root: PathBuf,
}

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Project {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let home = dunce::canonicalize(folder.path()).unwrap();
        let root = home.join("shop");
        fs::create_dir(&root).unwrap();
        Self { _folder: folder, home, root }
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let project = Self::new();
        for (path, text) in files {
            project.write(path, text);
        }
        project
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root.join(path)
    }

    /// The home directory as reports spell it, with `/` on every system.
    pub fn shown_home(&self) -> String {
        self.home.to_str().unwrap().replace(std::path::MAIN_SEPARATOR, "/")
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// Replaces text that must occur exactly once.
    #[track_caller]
    pub fn replace(&self, path: &str, old: &str, new: &str) -> &Self {
        let text = self.read(path);
        assert_eq!(text.matches(old).count(), 1, "{old:?} must occur once in {path}");
        self.write(path, text.replace(old, new))
    }

    pub fn remove(&self, path: &str) -> &Self {
        let path = self.path(path);
        if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }.unwrap();
        self
    }

    /// Adds lines that no other file or call has.
    pub fn append(&self, path: &str, lines: usize) -> &Self {
        let old = fs::read_to_string(self.path(path)).unwrap_or_default();
        let new: String = (0..lines).map(|line| format!("{path} {} {line}\n", old.len())).collect();
        self.write(path, old + &new)
    }

    /// Commits everything in `shop`. The date is a day, meaning 10:00 UTC, or an RFC 3339 instant.
    pub fn commit(&self, date: &str, subject: &str) -> &Self {
        self.commit_in(".", date, subject)
    }

    pub fn commit_in(&self, folder: &str, date: &str, subject: &str) -> &Self {
        if !self.path(folder).join(".git").exists() {
            self.git_in(folder, date, &["init", "-q", "--template="]);
            // The oldest git has no flag that names the first branch.
            fs::write(self.path(folder).join(".git/HEAD"), "ref: refs/heads/main\n").unwrap();
        }
        self.git_in(folder, date, &["add", "-A"]);
        self.git_in(folder, date, &["commit", "-q", "--allow-empty", "-m", subject]);
        self
    }

    pub fn allow_partial_clones(&self) {
        self.git(&["config", "uploadpack.allowFilter", "true"]);
        // An older git needs this to fetch the files that it checks out.
        self.git(&["config", "uploadpack.allowAnySHA1InWant", "true"]);
    }

    pub fn git(&self, arguments: &[&str]) -> String {
        self.git_in(".", NOW, arguments)
    }

    pub fn git_in(&self, folder: &str, date: &str, arguments: &[&str]) -> String {
        let date = if date.contains('T') { date.to_owned() } else { format!("{date}T10:00:00Z") };
        let mut git = self.isolated(&*GIT);
        // Each commit would otherwise start a second process, to look for upkeep to do.
        git.args(["-c", "maintenance.auto=false"]);
        git.args(["-c", "user.name=Tests", "-c", "user.email=tests@example.com"]).args(arguments);
        git.current_dir(self.path(folder)).env("GIT_AUTHOR_DATE", &date).env("GIT_COMMITTER_DATE", &date);
        let run = Run::of(&mut git, "");
        assert_eq!(run.status, 0, "git {arguments:?}: {}", run.stderr);
        run.stdout.trim().to_owned()
    }

    /// The program in `shop`, with nothing of the real environment but `PATH`.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.isolated(BINARY);
        command.args(arguments);
        command
    }

    pub fn isolated(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(&self.root).env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        command.env("HOME", &self.home).env("TZ", "UTC").env("GIT_CONFIG_NOSYSTEM", "1");
        if cfg!(windows) {
            command.env("USERPROFILE", &self.home);
            // Without these, a Windows program has no sockets and no temporary folder.
            command.envs(std::env::vars_os().filter(|(name, _)| {
                ["SYSTEMROOT", "TEMP", "TMP"].iter().any(|needed| name.eq_ignore_ascii_case(needed))
            }));
        }
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments), "")
    }

    /// Runs an audit at `NOW` in JSON.
    pub fn audit(&self, arguments: &[&str]) -> Run {
        self.run(&[arguments, &["--format", "json", "--now", NOW]].concat())
    }
}

impl Run {
    pub fn of(command: &mut Command, stdin: &str) -> Self {
        if stdin.is_empty() {
            return Self::new(command.stdin(Stdio::null()).output().unwrap());
        }
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // The program may rightly exit without reading.
            scope.spawn(move || input.write_all(stdin.as_bytes()).ok());
            child.wait_with_output().unwrap()
        });
        Self::new(output)
    }

    fn new(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let run =
            Self { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) };
        assert!(!run.stderr.contains("panicked"), "{}", run.stderr);
        run
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// The first target.
    #[track_caller]
    pub fn target(&self) -> Value {
        self.json()["targets"][0].take()
    }

    /// The findings of all targets.
    #[track_caller]
    pub fn findings(&self) -> Vec<Value> {
        let json = self.json();
        json["targets"].as_array().unwrap().iter().flat_map(|it| it["findings"].as_array().unwrap().clone()).collect()
    }

    /// Each finding as `rule path:line:column`, or `rule path`.
    #[track_caller]
    pub fn places(&self) -> Vec<String> {
        let place = |finding: &Value| {
            let start = format!("{} {}", finding["rule"].as_str().unwrap(), finding["path"].as_str().unwrap());
            if finding["line"].is_null() { start } else { format!("{start}:{}:{}", finding["line"], finding["column"]) }
        };
        self.findings().iter().map(place).collect()
    }

    /// The outcome of one of the first target's checks.
    #[track_caller]
    pub fn outcome(&self, check: &str) -> String {
        let target = self.target();
        let check = target["checks"].as_array().unwrap().iter().find(|it| it["name"] == check).unwrap();
        check["outcome"].as_str().unwrap().to_owned()
    }
}

/// Property tests run the same cases every time, and leave no files behind.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        max_shrink_iters: 64,
        ..Config::default()
    }
}
