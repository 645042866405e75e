//! The scratch file that an orchestrator hands to the lens, and the result file that it reads.

use proptest::prelude::*;

use super::*;
use crate::support::{NOW, seeded};

const SOURCE: &str = "../scratch/source.md";
const RESULT: &str = "../scratch/lenses/plan-health-audit/result.md";

/// A model writes the metadata, so its form varies.
const METADATA: [&str; 5] = [
    "# Review source\n\n- **Issue:** https://example.com/fleet/shop/issues/7\n- **Type:** plan\n\n---\n\n",
    "Title: Smart locks\nType: plan\nURL: https://example.com/fleet/shop/issues/7\n\n",
    "---\ntitle: Smart locks\ntype: plan\nstatus: OPEN\nurl: https://example.com/fleet/shop/issues/7\n---\n\n",
    "# Source\n\n## Metadata\n\nhttps://example.com/fleet/shop/pull/7 changes `docs/gone.md`.\n\n## Plan\n\n",
    "# Source\n\n## Summary\n\nSee `docs/gone.md` and https://example.com/fleet/shop/pull/7.\n\n",
];

/// It has one major and one minor fault.
fn faulty() -> String {
    CLASSIC.replace("- **Ratifier:** Fleet lead\n", "").replace("fleet/bikes.py", "fleet/cycles.py")
}

fn without_frontmatter(plan: &str) -> &str {
    &plan[plan.find("# Smart locks").unwrap()..]
}

fn checkout() -> Project {
    let project = classic();
    project.commit("2026-05-11", "Add the plan");
    project
}

fn hand_over(project: &Project, path: &str, text: &str) -> Run {
    project.write(path, text).audit(&["plan", "--dispatch", path])
}

fn rules_and_lines(run: &Run) -> Vec<(String, usize)> {
    let findings = run.findings().into_iter();
    findings.map(|found| (found["rule"].as_str().unwrap().into(), found["line"].as_u64().unwrap() as usize)).collect()
}

fn faults_in(text: &str) -> Vec<(String, usize)> {
    let line = |part: &str| text.lines().position(|line| line.contains(part)).unwrap() + 1;
    vec![("plan/fork-field".into(), line("Fork F1")), ("plan/broken-reference".into(), line("cycles.py"))]
}

#[test]
fn metadata_above_the_plan_changes_no_finding() {
    let project = checkout();
    for metadata in METADATA {
        let text = format!("{metadata}{}", faulty());
        for path in [SOURCE, "../scratch/another-name.md"] {
            let run = hand_over(&project, path, &text);
            assert_eq!(rules_and_lines(&run), faults_in(&text), "{metadata}");
            assert_eq!((&run.target()["verdict"], &run.target()["complete"]), (&"needs-work".into(), &true.into()));
        }
    }
}

#[test]
fn the_body_of_an_issue_is_not_blocked_for_lacking_frontmatter() {
    let project = checkout();
    for metadata in METADATA {
        let text = format!("{metadata}{}", without_frontmatter(&faulty()));
        let run = hand_over(&project, "../scratch/another-name.md", &text.replace('\n', "\r\n"));
        assert_eq!(rules_and_lines(&run), faults_in(&text), "{metadata}");
        assert!(run.outcome("frontmatter").starts_with("skipped"), "{metadata}");
    }
}

#[test]
fn faults_in_the_plans_own_frontmatter_are_still_found() {
    let project = checkout();
    for (new, rule) in
        [("status: soon", "plan/frontmatter-field"), ("status: review\nnote: a: b", "plan/invalid-frontmatter")]
    {
        let text = format!("{}{}", METADATA[0], CLASSIC.replace("status: review", new));
        let line = text.lines().position(|line| new.ends_with(line) && !line.is_empty()).unwrap() + 1;
        assert_eq!(rules_and_lines(&hand_over(&project, SOURCE, &text)), [(rule.to_owned(), line)]);
    }
}

#[test]
fn documents_attached_below_the_plan_are_not_audited() {
    let project = checkout();
    for heading in ["# Dock notes", "## Linked documents", "## Comments"] {
        let text = format!("{}{CLASSIC}\n{heading}\n\n## Risks\n\n- See `src/gone.py`.\n", METADATA[0]);
        assert_eq!(rules_and_lines(&hand_over(&project, SOURCE, &text)), [], "{heading}");
    }
}

#[test]
fn other_files_are_still_blocked_without_frontmatter_at_the_top() {
    let (project, wrapped) = (checkout(), format!("{}{CLASSIC}", METADATA[0]));
    let in_repository = hand_over(&project, "docs/source.md", &wrapped);
    let with_no_metadata = hand_over(&project, "../locks.md", without_frontmatter(CLASSIC));
    let not_dispatched = project.write(SOURCE, &wrapped).audit(&["plan", SOURCE]);
    for run in [in_repository, with_no_metadata, not_dispatched] {
        assert_eq!(run.target()["verdict"], "blocked");
    }
}

#[test]
fn a_named_root_wins_over_the_working_directory() {
    let project = checkout();
    project.write("../other/src/fleet/cycles.py", "").write(SOURCE, format!("{}{}", METADATA[0], faulty()));
    let run = project.audit(&["plan", "--dispatch", SOURCE, "--root", "../other"]);
    assert_eq!(run.target()["counts"]["references_broken"], 0);
}

#[test]
fn the_result_file_holds_what_is_printed_whatever_the_status() {
    let project = checkout();
    let arguments = ["plan", "--dispatch", "--exit-zero", "--now", NOW, SOURCE, "--result", RESULT];
    let missing = project.run(&arguments);
    assert!(missing.stdout.contains("status: blocked"));
    assert_eq!((missing.status, project.read(RESULT)), (2, missing.stdout));

    let run = project.write(SOURCE, format!("{}{}", METADATA[0], faulty())).run(&arguments);
    assert!(run.stdout.contains("status: completed\nseverity: major\n---"), "{run:?}");
    assert_eq!((run.status, project.read(RESULT)), (0, run.stdout));
}

#[test]
fn a_result_that_cannot_be_written_is_an_error_and_the_plan_is_kept() {
    let project = classic();
    for (result, cause) in [("./docs/locks.md", "names the plan itself"), ("docs/locks.md/out.md", "cannot be written")]
    {
        let run = project.run(&["plan", "--dispatch", PLAN, "--result", result]);
        assert!(run.status == 2 && run.stderr.contains(cause), "{run:?}");
        assert_eq!(project.read(PLAN), CLASSIC);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_scratch_file_gives_findings_within_its_lines(
        lines in prop::collection::vec(prop::sample::select(vec![
            "---", "", "# Locks é", "## Goal", "## Phases", "## Risks", "## Comments", "title: a: b", "type: plan", "```",
            "https://example.com/a/b/issues/1", "Goal", "===", "> ## Risks",
        ]), 0..16),
    ) {
        let project = Project::new();
        let request = docvitals::Request::plan("source.md").working_dir(project.path("")).accept_scratch_file(true);
        project.write("source.md", lines.join("\n"));
        let report = docvitals::check(&request).unwrap().render(docvitals::Format::Json);
        let report: Value = serde_json::from_str(&report).unwrap();
        for finding in report["targets"][0]["findings"].as_array().unwrap() {
            prop_assert!(finding["line"].as_u64().unwrap_or(1) as usize <= lines.len());
        }
    }
}
