//! `docvitals baseline`.

mod faults;
mod keeping;
mod moves;

use std::fs;

use crate::fixtures::{NOTE, PLAN, shop};
use crate::support::{Project, Run};

const BASELINE: &str = "docvitals-baseline.json";

/// As the first release writes it. Every later one must read it.
const VERSION_1: &str = r#"{
  "version": 1,
  "findings": [
    {"target":"docs/returns.md","path":"docs/returns.md","rule":"plan/unsized-phase","subject":"Phase 1","count":1},
    {"target":"vault","path":"shop/Orders/Fix - Double Charge.md","rule":"vault/dead-link","subject":"Retry","count":1}
  ]
}
"#;

fn version_2() -> String {
    VERSION_1.replace("\"version\": 1", "\"version\": 2")
}

fn recorded_shop() -> Project {
    let project = shop();
    project.replace(PLAN, "| S |", "| |").replace(NOTE, "A retry", "A [[Retry]]");
    assert_eq!(project.audit(&["baseline"]).status, 0);
    project
}

fn hidden(run: &Run) -> u64 {
    run.json()["targets"].as_array().unwrap().iter().map(|target| target["baselined"].as_u64().unwrap()).sum()
}

#[test]
fn it_is_sorted_with_one_finding_a_line_and_recording_twice_changes_nothing() {
    let project = recorded_shop();
    assert_eq!(project.read(BASELINE), version_2());
    assert!(project.run(&["baseline"]).stdout.contains("2 findings recorded in docvitals-baseline.json"));
    assert_eq!(project.read(BASELINE), version_2());
}

#[test]
fn it_survives_moved_lines_a_moved_checkout_and_another_working_directory() {
    let project = recorded_shop();
    project.replace(PLAN, "## Goal\n", "## Goal\n\nMore.\n").write(BASELINE, VERSION_1.replace('\n', "\r\n"));
    // The signpost holds an absolute path, so the move would rightly break it.
    project.remove("../.claude");
    fs::create_dir(project.path("../elsewhere")).unwrap();
    fs::rename(&project.root, project.home.join("elsewhere/shop")).unwrap();
    fs::create_dir(&project.root).unwrap();
    let run = project.audit(&["check", "../elsewhere", "--fail-on", "minor"]);
    assert_eq!((run.status, run.places(), hidden(&run)), (0, vec![], 2));
    assert_eq!(project.audit(&["check", "../elsewhere", "--no-baseline"]).places().len(), 2);
}

#[test]
fn two_identical_faults_where_one_was_recorded_are_one_new_finding() {
    let project = recorded_shop();
    let run = project.replace(NOTE, "twice.\n", "twice.\n\nSee [[Retry]].\n").audit(&["check"]);
    assert_eq!((run.places(), hidden(&run)), (vec![format!("vault/dead-link {NOTE}:12:5")], 2));
}

#[test]
fn it_says_when_entries_are_no_longer_needed() {
    let project = recorded_shop();
    project.replace(NOTE, "[[Retry]]", "retry").remove(PLAN);
    let said = project.run(&["check"]).stdout;
    assert!(said.contains("1 baseline entry no longer needed") && said.contains("docs/returns.md, now gone"), "{said}");
    assert!(!project.run(&["check", "--ignore", "vault/dead-link"]).stdout.contains("no longer needed"));
    project.audit(&["baseline"]);
    assert_eq!(project.read(BASELINE), "{\n  \"version\": 2,\n  \"findings\": [\n  ]\n}\n");
}

#[test]
fn recording_part_of_a_project_keeps_the_rest() {
    let project = recorded_shop();
    for arguments in [&["baseline", PLAN][..], &["baseline", "--select", "vault/ghost-link"]] {
        project.audit(arguments);
        assert_eq!(project.read(BASELINE), version_2(), "{arguments:?}");
    }
}

#[test]
fn a_vault_outside_the_project_is_recorded_without_its_path() {
    let project = Project::with(&[("../notes/A.md", "[[B]]"), ("docvitals.toml", "[vault]\npath = '~/notes'")]);
    project.audit(&["baseline"]);
    assert!(project.read(BASELINE).contains(r#"{"target":"(vault)","path":"A.md","#));
    assert_eq!(hidden(&project.audit(&["vault"])), 1);
}

#[test]
fn a_bad_or_newer_baseline_stops_the_run_and_is_never_overwritten() {
    let project = shop();
    for (text, cause) in [
        ("{\n  \"version\": 3,\n  \"other\": []\n}", "json:2:3: this baseline has version 3"),
        ("{\n<<<<<<< HEAD\n", "json:2:1: the baseline holds an unresolved merge conflict"),
        (r#"{"version": 1, "findings": [{"rule": "x"}]}"#, "json:1:41: missing field `target`"),
    ] {
        for command in ["check", "baseline"] {
            let run = project.write(BASELINE, text).run(&[command]);
            assert!(run.status == 2 && run.stderr.contains(cause), "{run:?}");
            assert_eq!(project.read(BASELINE), text);
        }
    }
}
