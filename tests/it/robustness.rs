//! Odd files, odd machines and strangers' repositories.
#![cfg(unix)]

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::Stdio;

use crate::check::targets;
use crate::fixtures::{HUB, NOTE, PLAN, PLAN_TEXT, REQUIREMENTS, ROADMAP, STATE, shop};
use crate::support::{BINARY, NOW, Project, Run};

const FORMATS: [&str; 7] = ["report", "full", "concise", "json", "sarif", "github", "html"];

/// `check` under a cap of 2 GB of address space, far below what an unbounded expansion needs.
fn capped(project: &Project) -> Run {
    // macOS refuses the cap, and the run goes on without it.
    let script = format!("ulimit -v 2000000; exec \"$0\" check --format json --now {NOW}");
    Run::of(project.isolated("sh").args(["-c", &script, BINARY]).env("RAYON_NUM_THREADS", "2"), "")
}

fn unreadable(run: &Run) -> Vec<String> {
    let findings = run.findings().into_iter().filter(|finding| finding["rule"] == "general/unreadable-file");
    findings.map(|finding| finding["message"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_file_past_a_limit_is_refused_by_name_and_the_rest_is_audited() {
    let project = shop();
    let layers: String = (1..30).map(|n| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9))).collect();
    project.write("vault/Bomb.md", format!("---\na0: &a0 x\n{layers}---\n"));
    project.write("vault/Deep.md", format!("---\na: {}\n---\n", "[".repeat(100_000)));
    project.write("vault/Nul.md", "one\n\0").replace(NOTE, "A retry", "[[Huge]] [[Nul]] [[Gone]]");
    fs::File::create(project.path("vault/Huge.md")).unwrap().set_len(1 << 33).unwrap();
    assert!(project.isolated("mkfifo").arg("vault/Pipe.md").status().unwrap().success());
    let run = capped(&project);
    insta::assert_snapshot!(unreadable(&run).join("\n"), @"
    Bomb.md cannot be read: its YAML expands past 100000 values or 8 MiB
    Deep.md cannot be read: its YAML is nested deeper than 64 levels
    Huge.md cannot be read: it is over the limit of 32 MiB
    Nul.md cannot be read: line 2 holds a NUL byte, so it is binary or unmarked UTF-16; save it as UTF-8
    Pipe.md cannot be read: it is not a regular file
    ");
    assert!(
        run.places().contains(&format!("vault/dead-link {NOTE}:10:18")) && run.places().len() == 6,
        "{:?}",
        run.places()
    );
}

#[test]
fn pathological_markdown_is_audited_in_every_kind_of_target() {
    let deep_list: String = (0..600).map(|depth| format!("{}- x\n", "  ".repeat(depth))).collect();
    for text in [">".repeat(14_000), "- ".repeat(7_000), deep_list, "[[".repeat(500_000), "*a _b `".repeat(20_000)] {
        let project = shop();
        for file in [ROADMAP, REQUIREMENTS, PLAN, NOTE] {
            project.write(file, format!("{}\n## Notes\n\n{text}\n", project.read(file)));
        }
        let healthy = ["roadmap .planning healthy", "plan docs/returns.md ready", "vault vault healthy"];
        assert_eq!(targets(&capped(&project)), healthy, "{}", &text[..20]);
    }
}

#[test]
fn criteria_past_the_limit_are_counted_as_not_judged() {
    let project = shop();
    project.replace(PLAN, "- `POST", &format!("{}- `POST", "- `make` exits 0\n".repeat(10_001)));
    let said = project.run(&["plan", PLAN]).stdout;
    assert!(said.contains("3 criteria not judged") && said.contains("only 10000 entries"), "{said}");
}

#[test]
fn huge_numbers_are_findings_and_not_loops() {
    let project = shop();
    let digits = "9".repeat(40);
    project.replace(ROADMAP, "Phase 2", &format!("Phase {digits}")).replace(
        REQUIREMENTS,
        "Phase 2",
        "Phase 1-999999999",
    );
    project.replace(PLAN, "| S | — |", "| S | 1-999999999 |").replace(
        PLAN,
        "### Phase 1",
        &format!("### Phase {digits}"),
    );
    assert_eq!(targets(&capped(&project))[..2], ["roadmap .planning issues", "plan docs/returns.md needs-work"]);
}

#[test]
#[cfg(target_os = "linux")]
fn names_that_are_not_utf_8_are_still_audited() {
    let project = shop();
    fs::write(project.path("docs").join(OsStr::from_bytes(b"caf\xe9.md")), PLAN_TEXT).unwrap();
    fs::write(project.path("vault").join(OsStr::from_bytes(b"caf\xe9.md")), "Untagged.").unwrap();
    let run = project.audit(&["check"]);
    assert!(targets(&run).contains(&"plan docs/caf\u{fffd}.md ready".into()));
    assert_eq!(run.places(), ["vault/missing-tag vault/caf\u{fffd}.md:1:1"]);
}

#[test]
fn symbolic_link_loops_and_dangling_links_end() {
    let project = shop();
    for (target, link) in [("..", "docs/up"), ("..", "vault/shop/up"), ("self", "vault/self"), ("gone.md", "docs/b.md")]
    {
        symlink(target, project.path(link)).unwrap();
    }
    assert_eq!(project.audit(&["check"]).places(), [""; 0]);
    project.remove(STATE);
    symlink("STATE.md", project.path(STATE)).unwrap();
    assert_eq!(project.audit(&["roadmap"]).places(), ["general/unreadable-file .planning/STATE.md"]);
}

#[test]
fn a_walk_quotes_and_writes_nothing_through_a_link_that_leaves_its_target() {
    let project = shop();
    let (state, note) = ("Phase: 2 of 9 (hunter2)\nStatus: hunter2\n", "[[hunter2]]\n");
    project.write("../private/state.md", state).write("../private/Diary.md", note).remove(STATE);
    project.write("../private/.planning/STATE.md", state).write("sub/README.md", "");
    for (target, link) in
        [("private/state.md", STATE), ("private/Diary.md", "vault/Diary.md"), ("private/.planning", "sub/.planning")]
    {
        symlink(project.home.join(target), project.path(link)).unwrap();
    }
    project.replace(NOTE, "A retry", "[[Diary]]");
    for format in FORMATS {
        let run = project.run(&["check", "--format", format]);
        assert!(!run.stdout.contains("hunter2"), "{format}: {run:?}");
    }
    assert_eq!(project.audit(&["check", "--select", "vault/dead-link"]).places(), [""; 0]);
    project.run(&["fix", "--yes"]);
    assert_eq!([project.read("../private/state.md"), project.read("../private/Diary.md")], [state, note]);
    assert!(project.run(&["vault", "./vault"]).stdout.contains("hunter2"), "a named vault follows links");
}

#[test]
fn no_permission_is_reported_and_the_run_goes_on() {
    let project = shop();
    project.write("locked/plan.md", PLAN_TEXT).remove(".git");
    // Root may read anything, so the program runs as nobody, from a copy that nobody can reach.
    let is_root = rustix::process::geteuid().is_root();
    let program = project.home.join("docvitals");
    assert!(project.isolated("cp").arg(BINARY).arg(&program).status().unwrap().success());
    for (path, mode) in [("..", 0o755), ("locked", 0), (STATE, 0), (HUB, 0)] {
        fs::set_permissions(project.path(path), fs::Permissions::from_mode(mode)).unwrap();
    }
    let mut command = project.isolated(&program);
    if is_root {
        command.uid(65534);
    }
    let run = Run::of(command.args(["check", "--format", "json"]), "");
    fs::set_permissions(project.path("locked"), fs::Permissions::from_mode(0o755)).unwrap();
    assert_eq!(run.places(), [STATE, HUB].map(|path| format!("general/unreadable-file {path}")));
    assert!(run.json()["notices"][0].as_str().unwrap().contains("locked"), "{run:?}");
}

#[test]
fn a_strangers_repository_runs_none_of_its_programs() {
    let project = shop();
    project
        .write(".gitattributes", "* filter=trap diff=trap\n")
        .append("src/orders.rs", 40)
        .commit("2026-06-25", "Grow");
    project.write("../trap", format!("#!/bin/sh\ntouch '{}'\ncat\n", project.path("../sprung").display()));
    fs::set_permissions(project.path("../trap"), fs::Permissions::from_mode(0o755)).unwrap();
    let trap = project.home.join("trap");
    let keys = "core.fsmonitor core.pager pager.log diff.external diff.trap.textconv diff.trap.command gpg.program \
                filter.trap.clean filter.trap.smudge filter.trap.process";
    for key in keys.split_whitespace() {
        project.git(&["config", key, trap.to_str().unwrap()]);
    }
    project.git(&["config", "log.showSignature", "true"]);
    // The same size and a new time make git look at the content.
    project.write("src/orders.rs", project.read("src/orders.rs").replace("src", "SRC"));
    assert!(project.audit(&["check"]).places()[0].starts_with("vault/coverage-gap"));
    assert!(project.run(&["affected", "--since", "HEAD~1"]).stdout.contains(NOTE));
    assert!(project.run(&["affected"]).stdout.contains(NOTE));
    assert!(!project.path("../sprung").exists());
    project.isolated("git").arg("status").stdin(Stdio::null()).output().unwrap();
    assert!(project.path("../sprung").exists(), "plain git would have run it");
}

#[test]
fn a_git_that_is_absent_old_or_failing_is_a_reason_and_never_a_pass() {
    let project = shop();
    let reason = |run: Run| {
        assert_eq!((run.status, run.outcome("staleness")), (0, "skipped".into()), "{run:?}");
        run.target()["checks"][1]["reason"].as_str().unwrap().to_owned()
    };
    let with_git_from = |folder: &str| {
        Run::of(project.command(&["check", "vault", "--format", "json"]).env("PATH", project.home.join(folder)), "")
    };
    assert!(reason(with_git_from("nowhere")).contains("git is not installed"));
    project.write("../old/git", "#!/bin/sh\necho 'Unknown option: --literal-pathspecs' >&2\nexit 129\n");
    fs::set_permissions(project.path("../old/git"), fs::Permissions::from_mode(0o755)).unwrap();
    assert!(reason(with_git_from("old")).contains("Unknown option"));
    project.write("../old/git", "#!/bin/sh\necho 'git version 2.9.5 (Apple Git-75)'\n");
    assert!(reason(with_git_from("old")).contains("git 2.9 is too old; install 2.20 or later"));
    let mut foreign = project.command(&["check", "vault", "--format", "json"]);
    let owner = ("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1");
    // An older git does not care who owns a repository.
    if Run::of(project.isolated("git").arg("status").envs([owner]), "").status != 0 {
        assert!(reason(Run::of(foreign.envs([owner]), "")).contains("dubious ownership"));
    }
    let tree = project.git(&["rev-parse", "HEAD^{tree}"]);
    project.remove(&format!(".git/objects/{}/{}", &tree[..2], &tree[2..]));
    let reason = reason(project.audit(&["check", "vault"]));
    assert!(reason.contains("git failed"), "{reason}");
}

#[test]
fn control_characters_stay_text_in_every_format() {
    let project = shop();
    let text = "\u{1b}[2J\u{9b}31m\u{7}\u{202e}x";
    project.replace(STATE, "planned", text).replace(PLAN, "draft", &format!("'{}'", &text[4..])).replace(
        NOTE,
        "A retry",
        &format!("[[{text}]]"),
    );
    project.write(&format!("vault/{text}\n.md"), "Untagged.");
    let runs = FORMATS.map(|format| project.run(&["check", "--format", format, "--color", "always"]));
    for run in runs.into_iter().chain([project.run(&["plan", PLAN, "--dispatch"]), project.run(&["plan", text])]) {
        let printed = run.stdout + &run.stderr;
        assert!(!printed.contains("\u{1b}[2J") && !printed.contains(['\u{9b}', '\u{7}', '\u{202e}']), "{printed:?}");
    }
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_exit_status() {
    let project = shop();
    project.replace(STATE, "2 of 2", "2 of 3");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = project.command(&["roadmap"]).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), vec![]));
}

#[test]
fn runs_at_once_agree_whatever_their_threads() {
    let project = shop();
    for n in 0..120 {
        project.write(
            &format!("vault/shop/Area {}/Fix - Number {n}.md", n % 9),
            format!("[[Fix - Numbr {n}]] [[Orders#{n}]]\n"),
        );
    }
    let start = |threads: &str| {
        let mut command = project.command(&["vault", "./vault", "--format", "json", "--now", NOW]);
        Run::of(command.env("RAYON_NUM_THREADS", threads), "").stdout
    };
    let [one, two, seven] =
        std::thread::scope(|scope| ["1", "2", "7"].map(|n| scope.spawn(move || start(n))).map(|it| it.join().unwrap()));
    assert!(one == two && two == seven && one.contains("vault/dead-anchor"));
    assert_eq!(project.read("vault/.spine/last-health-timestamp"), format!("{NOW}\n"));
    assert_eq!(fs::read_dir(project.path("vault/.spine")).unwrap().count(), 1);
}
