//! `Updated` against real git history.

use super::*;
use crate::support::NOW;

const STALE: [&str; 1] = ["cursor-stale STATE.md:6:10"];

#[test]
fn it_is_stale_from_the_second_day_in_the_committers_time_zone() {
    for time in ["2026-06-09", "2026-06-11T23:59:00Z", "2026-06-11T23:00:00-08:00"] {
        assert_eq!(cadence().commit(time, "Plan").found(), HEALTHY, "{time}");
    }
    assert_eq!(cadence().commit("2026-06-12T00:01:00Z", "Plan").found(), STALE);
}

#[test]
fn only_the_files_own_last_commit_counts() {
    let project = cadence();
    project.commit("2026-06-10", "Plan").append("README.md", 1).commit("2026-06-20", "Document");
    assert_eq!(project.replace(STATE, "planned", "executed").found(), HEALTHY);
    assert_eq!(project.commit("2026-06-21", "Execute").found(), STALE);
}

#[test]
fn a_file_that_was_never_committed_is_not_stale() {
    let project = cadence();
    project.git(&["init", "-q"]);
    assert_eq!((project.found().len(), project.roadmap(&[]).outcome("cursor")), (0, "passed".into()));
    project.git(&["commit", "-q", "--allow-empty", "-m", "Start"]);
    assert_eq!((project.found().len(), project.roadmap(&[]).outcome("cursor")), (0, "passed".into()));
}

#[test]
fn the_fix_holds_before_and_after_it_is_committed() {
    let project = cadence();
    let before = project.read(STATE);
    project.commit("2026-06-20", "Plan").run(&["fix", "--yes", "--now", NOW]);
    assert_eq!(project.read(STATE), before.replace("2026-06-10", "2026-06-30"));
    assert_eq!(project.found(), HEALTHY);
    assert_eq!(project.commit(NOW, "Date the cursor").found(), HEALTHY);
}

#[test]
fn the_fix_is_never_earlier_than_the_commit() {
    assert_eq!(cadence().commit("2026-07-15", "Plan").finding()["help"], "Set it to 2026-07-15.");
}

#[test]
fn without_git_the_check_is_incomplete_unless_the_rule_is_off() {
    let project = cadence();
    project.commit("2026-06-20", "Plan");
    let run = |flags: &[&str]| {
        let mut command = project.command(&[&["roadmap", "--format", "json"], flags].concat());
        Run::of(command.env("PATH", &project.home), "")
    };
    let cursor = run(&[]).target()["checks"][1].take();
    assert_eq!(cursor["outcome"], "incomplete");
    assert_eq!(cursor["reason"], "`Updated` was not compared with the last commit: git is not installed");
    assert_eq!(run(&["--ignore", "roadmap/cursor-stale"]).outcome("cursor"), "passed");
}

#[test]
fn a_broken_repository_is_a_gap() {
    let project = cadence();
    project.commit("2026-06-20", "Plan").write(".git/config", "[broken");
    assert_eq!(project.outcomes(), "passed incomplete passed passed passed");
}

#[test]
fn a_shallow_clone_is_a_gap_only_where_it_hides_the_answer() {
    for (last, outcome) in [("2026-06-20", "incomplete"), ("2026-06-11", "passed")] {
        let project = cadence();
        project.commit("2026-06-10", "Plan").append("README.md", 1).commit(last, "Document");
        project.git(&["clone", "-q", "--no-local", "--depth=1", ".", "../copy"]);
        let run = project.audit(&["roadmap", "../copy"]);
        assert_eq!((run.findings().len(), run.outcome("cursor")), (0, outcome.into()));
    }
}
