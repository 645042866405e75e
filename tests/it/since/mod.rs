//! `--since`, `--tracked-only` and `fail-on` on real repositories.

mod gate;
mod history;
mod moves;

use crate::fixtures::*;
use crate::support::{Project, Run};

const DAY: &str = "2026-06-02";
const GOOD_CRITERION: &str = "`POST /returns` responds with 201 and a `return_id` field.";

/// The shop with one fault for each of its audits on `main`, checked out on the branch `work`.
fn faulty_shop() -> Project {
    let project = shop();
    project.replace(REQUIREMENTS, "1 | Complete", "1 | Pending");
    project.replace(PLAN, GOOD_CRITERION, "Everything behaves nicely");
    project.replace(NOTE, "twice.\n", "twice. See [[Retry]].\n");
    project.commit(DAY, "Leave some faults").git(&["checkout", "-q", "-b", "work"]);
    project
}

fn since(project: &Project, revision: &str) -> Run {
    project.audit(&["check", "--since", revision])
}

#[track_caller]
fn preexisting(run: &Run) -> u64 {
    run.json()["targets"].as_array().unwrap().iter().map(|target| target["preexisting"].as_u64().unwrap()).sum()
}

#[track_caller]
fn rules(run: &Run) -> Vec<String> {
    run.findings().iter().map(|finding| finding["rule"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn old_findings_are_counted_and_fail_nothing() {
    let project = faulty_shop();
    assert_eq!(project.audit(&["check"]).findings().len(), 3);
    let run = since(&project, "main");
    assert_eq!((run.status, run.findings().len(), preexisting(&run)), (0, 0, 3));
    for command in [&["roadmap"][..], &["plan", PLAN], &["vault", "./vault"]] {
        let run = project.audit(&[command, &["--since", "main", "--fail-on", "info"]].concat());
        assert_eq!((run.status, preexisting(&run)), (0, 1), "{command:?}");
    }
    assert!(project.run(&["check", "--since", "main"]).stdout.contains("1 finding from before this change"));
    assert!(!project.path("vault/.spine/last-health-timestamp").exists());
}

#[test]
fn commits_and_the_dirty_work_tree_both_count_and_neither_is_touched() {
    let project = faulty_shop();
    project.replace(ROADMAP, "[ ]", "[x]").commit(DAY, "Tick returns");
    project.remove(".planning/PROJECT.md").git(&["add", "-A"]);
    project.write("docs/gifts.md", PLAN_TEXT.replace("## Goal", "## Musings"));
    let state = || {
        (
            project.git(&["--no-optional-locks", "status", "--porcelain"]),
            std::fs::read(project.path(".git/index")).unwrap(),
        )
    };
    let before = state();
    let run = since(&project, "main");
    assert_eq!(rules(&run), ["roadmap/missing-doc", "roadmap/status-drift", "plan/missing-section"]);
    assert_eq!((run.status, preexisting(&run)), (1, 3));
    assert_eq!(rules(&since(&project, "HEAD")), ["roadmap/missing-doc", "plan/missing-section"]);
    assert_eq!(state(), before);
}

#[test]
fn an_unchanged_document_gains_a_finding_when_its_file_is_deleted() {
    let project = faulty_shop();
    let expected = ["plan/broken-reference", "vault/missing-file"];
    project.append("src/main.rs", 1).remove("src/orders.rs");
    assert_eq!(rules(&since(&project, "main"))[0], expected[0]);
    project.commit(DAY, "Drop the orders");
    assert_eq!(rules(&since(&project, "main")), expected);
}

#[test]
fn of_two_identical_faults_the_one_on_the_new_line_is_reported() {
    let project = faulty_shop();
    project.audit(&["baseline"]);
    project.replace(NOTE, "A retry", "First read [[Retry]].\n\nA retry");
    for flags in [&[][..], &["--no-baseline"]] {
        let run = project.audit(&[&["check", "--since", "main"], flags].concat());
        assert_eq!(run.places(), [format!("vault/dead-link {NOTE}:10:12")]);
    }
}

#[test]
fn a_plan_that_was_finished_at_the_base_is_audited_there_too() {
    let project = faulty_shop();
    project.replace(PLAN, "draft", "completed").commit(DAY, "Finish").replace(PLAN, "completed", "draft");
    let run = since(&project, "HEAD");
    assert_eq!((run.findings().len(), preexisting(&run)), (0, 3));
}

#[test]
fn text_and_ignored_targets_have_no_past() {
    let project = faulty_shop();
    let text =
        Run::of(&mut project.command(&["plan", "-", "--since", "main", "--format", "json"]), &project.read(PLAN));
    assert_eq!(rules(&text), ["plan/vague-criterion"]);
    project.git(&["rm", "-rq", "--cached", ".planning"]);
    project.write(".gitignore", ".planning/\n").commit(DAY, "Keep the planning private");
    let run = since(&project, "HEAD");
    assert_eq!(rules(&run), ["roadmap/status-drift"]);
    assert!(run.target()["notices"][0].as_str().unwrap().starts_with("git ignores it"));
}

#[test]
fn a_vault_elsewhere_gains_only_what_the_repository_causes() {
    let project = faulty_shop();
    std::fs::rename(project.path("vault"), project.path("../notes")).unwrap();
    project.commit(DAY, "Move the notes out").remove("src/orders.rs").commit(DAY, "Drop the orders");
    let run = project.audit(&["vault", "../notes", "--since", "HEAD~1"]);
    assert_eq!((rules(&run), preexisting(&run)), (vec!["vault/missing-file".to_owned()], 2));
    assert!(run.target()["notices"].to_string().contains("outside the repository"));
}

#[test]
fn only_new_findings_are_fixed_and_no_baseline_is_made() {
    let project = faulty_shop();
    project.replace(STATE, "2 of 2", "2 of 5").commit(DAY, "Miscount");
    project.audit(&["fix", "--yes", "--since", "HEAD"]);
    assert!(project.read(STATE).contains("2 of 5"));
    project.audit(&["fix", "--yes", "--since", "main"]);
    assert!(project.read(STATE).contains("2 of 2"));
    assert_eq!(project.run(&["baseline", "--since", "main"]).status, 2);
    assert!(!project.path("docvitals-baseline.json").exists());
}
