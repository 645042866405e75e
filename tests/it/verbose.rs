//! `--verbose`.

use crate::support::Project;

const PLAN: &str = "---\ntype: plan\n---\n";

#[test]
fn it_says_what_was_found_what_was_passed_over_and_which_git_commands_ran() {
    let project = Project::with(&[
        (".gitignore", "build/\n"),
        ("docvitals.toml", "exclude = [\"old/\"]\n"),
        ("build/plan.md", PLAN),
        ("old/plan.md", PLAN),
        ("done.md", "---\ntype: plan\nstatus: completed\n---\n"),
        ("notes.md", "Words.\n"),
        ("plan.md", PLAN),
        (".planning/STATE.md", "Phase: 1 of 1\nStatus: planned\nNext: more\nUpdated: 2026-06-01\n"),
    ]);
    project.commit("2026-06-01", "Start");

    let (quiet, verbose) = (project.audit(&["check"]), project.audit(&["check", "--verbose"]));

    assert_eq!((&verbose.stdout, verbose.status), (&quiet.stdout, quiet.status));
    for expected in [
        "found the plan plan.md",
        "found the .planning directory .planning",
        "passed over build: git ignores it",
        "old: path excluded by docvitals.toml",
        "done.md: completed or superseded plan passed over",
        "notes.md is not a plan",
        "using the config docvitals.toml",
        ": git --no-pager",
    ] {
        assert!(verbose.stderr.contains(expected), "{expected:?} is not in {}", verbose.stderr);
        assert!(!quiet.stderr.contains(expected));
    }
}

#[cfg(unix)]
#[test]
fn a_files_name_cannot_control_the_terminal() {
    let run = Project::with(&[("a\u{1b}[2J.md", "Words.\n")]).run(&["--verbose", "check"]);
    assert!(run.stderr.contains(r"a\u{1b}[2J.md is not a plan"), "{}", run.stderr);
}
