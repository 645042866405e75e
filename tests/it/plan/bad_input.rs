//! Files that are no plan, and plans of absurd size.

use super::*;
use crate::support::NOW;

#[track_caller]
fn error(run: &Run) -> String {
    assert_eq!((run.status, &run.target()["verdict"]), (2, &"error".into()));
    run.target()["error"]["message"].as_str().unwrap().to_owned()
}

#[test]
fn what_is_no_plan_is_an_error_that_names_the_file_and_the_cause() {
    let project = classic();
    project.write("empty.md", " \n").write("README.md", "# Spoke\n\n## Goal\n\n## Risks\n").write("plan.py", CLASSIC);
    project.write("latin.md", b"---\ntype: plan\n---\ncaf\xe9");
    for (file, cause) in [
        ("empty.md", "it is empty"),
        ("README.md", "two of a goal, steps and a check"),
        ("plan.py", "not a Markdown document"),
        ("latin.md", "UTF-8"),
        ("gone.md", "exist"),
        ("docs", "directory"),
    ] {
        let message = error(&project.audit(&["plan", file]));
        assert!(message.contains(file) && message.contains(cause), "{message}");
    }
}

#[test]
fn an_unknown_dialect_lists_the_known_ones() {
    let run = classic().run(&["plan", PLAN, "--dialect", "modern"]);
    assert!(run.status == 2 && [run.stdout.as_str(), &run.stderr].concat().contains("spec-kit-plan"), "{run:?}");
}

#[test]
fn no_file_and_no_terminal_is_a_usage_error() {
    let run = classic().run(&["plan"]);
    assert_eq!((run.status, &*run.stdout), (2, ""));
}

#[test]
fn a_plan_may_come_on_stdin() {
    let project = classic();
    let mut command = project.command(&["plan", "-", "--root", ".", "--format", "json", "--now", NOW]);
    let findings = Run::of(&mut command, &CLASSIC.replace("bikes.py", "gone.py")).findings();
    assert_eq!(
        findings.iter().map(|it| (&it["subject"], &it["line"])).collect::<Vec<_>>(),
        [(&"src/fleet/gone.py".into(), &19.into())]
    );
}

#[test]
fn a_walk_takes_only_plain_plans_that_are_not_finished() {
    let project = classic();
    project.write("docs/done.md", CLASSIC.replace("review", "completed")).write("docs/loose.md", "## Phases\n");
    project.write("docs/bare.md", "## Phases\n\n## Decision Forks\n");
    project.write("docs/quoted.md", format!("````\n{CLASSIC}````\n"));
    let json = project.audit(&["check"]).json();
    let paths: Vec<_> = json["targets"].as_array().unwrap().iter().map(|target| &target["path"]).collect();
    assert_eq!(paths, ["docs/bare.md", PLAN]);
    assert_eq!(project.audit(&["check", "docs/loose.md"]).target()["verdict"], "needs-work");
}

#[test]
fn a_vast_range_is_one_finding() {
    assert_eq!(edited("| L | 1 |", "| L | 1-999999999 |").found(), ["sequencing-mismatch 74:20"]);
}

#[test]
fn a_phase_of_forty_digits_is_one_gap() {
    let number = "9".repeat(40);
    let project = edited("Phase 3", &format!("Phase {number}"));
    project.replace(PLAN, "| 1 | 3 |\n| 3.", &format!("| 1 | — |\n| {number}."));
    assert_eq!(project.found(), ["phase-numbering 35:1"]);
}

#[test]
fn three_thousand_phases_in_one_cycle_are_one_finding() {
    let phases: String = (1..=3_000).map(|n| format!("### Phase {n}\n\nCreate `a{n}.py`.\n\n")).collect();
    let rows: String = (1..=3_000).map(|n| format!("| {n} | S | {} |\n", n % 3_000 + 1)).collect();
    let project = with_section("Phases", &phases);
    project.section("Complexity and Sequencing", &format!("| Phase | Size | Depends on |\n|-|-|-|\n{rows}"));
    let run = project.plan(&[]);
    assert_eq!(run.findings().iter().map(|it| &it["rule"]).collect::<Vec<_>>(), ["plan/dependency-cycle"]);
    assert_eq!(run.target()["counts"]["phases_sized"], 3_000);
}
