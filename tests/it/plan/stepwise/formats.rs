//! Each format is recognised, and is asked for a goal, steps and a check.

use docvitals::{Request, Verdict};

use super::*;

#[test]
fn each_format_is_ready_as_its_tool_writes_it() {
    let formats = [
        (SUPERPOWERS, "superpowers", 1),
        (COMPOUND, "compound", 3),
        (CURSOR, "cursor", 1),
        (FREE_FORM, "freeform", 2),
        (GSD, "gsd", 1),
    ];
    for (text, dialect, steps) in formats {
        for text in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
            let target = project(&text).plan(&[]).target();
            assert_eq!([&target["dialect"], &target["verdict"]], [dialect, "ready"], "{target}");
            assert_eq!((&target["counts"]["steps"], &target["complete"]), (&steps.into(), &true.into()), "{target}");
        }
    }
}

#[test]
fn each_missing_part_is_one_minor_finding() {
    assert_eq!(found(SUPERPOWERS, "**Goal:** Warn riders when a dock is full.", "**Goal:**"), ["no-goal 1:1"]);
    assert_eq!(found(SUPERPOWERS, "Run: `pytest -k alerts`\nExpected: 2 passed\n", ""), ["no-validation 1:1"]);
    assert_eq!(found(FREE_FORM, "1. Read the sensors.\n2. Send the alert.", "TBD"), ["no-steps 1:1"]);
    assert_eq!(found(GSD, "pytest -k alerts", ""), ["no-validation 7:1"]);
    assert_eq!(found(GSD, "Warn riders when a dock is full.", ""), ["no-goal 7:1"]);
    let run = project(FREE_FORM).replace(PLAN, "- `pytest -k alerts` passes.", "").plan(&[]);
    assert_eq!((run.status, run.target()["verdict"].as_str()), (0, Some("needs-work")));
}

#[test]
fn a_part_may_go_by_another_name() {
    assert_eq!(found(FREE_FORM, "## Context\n\nRiders arrive", "Every evening many riders arrive"), READY);
    assert_eq!(found(FREE_FORM, "## Changes\n\n1. Read the sensors.\n2.", "## Design\n\nRead the sensors."), READY);
    assert_eq!(found(FREE_FORM, "\n## Verification\n\n- `pytest -k alerts` passes.", "3. Run the tests."), READY);
}

#[test]
fn a_readme_a_design_and_a_quoted_plan_are_not_plans() {
    let design = "# Alerts design\n\n## Goal\n\nWarn riders.\n\n## Testing\n\nBy hand.\n";
    let quoted = format!("# How to write\n\n````\n{SUPERPOWERS}{GSD}````\n");
    for (path, text) in [("plans/README.md", FREE_FORM), ("plans/alerts.md", design), ("plans/how.md", &quoted)] {
        let project = Project::with(&[(path, text)]);
        let run = project.audit(&["plan", path]);
        assert!(run.status == 2 && run.stdout.contains("is not a plan"), "{run:?}");
        let walked = project.audit(&["check", "--allow-empty", "--select", "plan"]).json();
        assert_eq!([&walked["targets"], &walked["notices"]].map(|it| it.as_array().map_or(0, Vec::len)), [0, 0]);
    }
}

#[test]
fn a_gate_holds_a_named_file_to_the_forge_template_and_a_dialect_overrides_the_signs() {
    let project = project(SUPERPOWERS);
    assert_eq!(project.plan(&["--strict"]).status, 2);
    assert!(project.run(&["plan", PLAN, "--dispatch"]).stdout.contains("status: blocked"));
    assert_eq!(project.audit(&["check", "--strict", "--select", "plan"]).target()["verdict"], "ready");
    project.write(PLAN, "Soon.\n");
    assert_eq!(project.found_with(&["--dialect", "freeform"]).len(), 3);
}

#[test]
fn what_cannot_be_read_is_a_gap_and_no_finding() {
    let fenced = project(FREE_FORM);
    fenced.replace(PLAN, "\n## Verification", "\n```\n## Verification").replace(
        PLAN,
        "`pytest -k alerts` passes",
        "Fine",
    );
    assert_eq!(fenced.found(), READY);
    assert!(reason(&fenced, "steps").contains("code fence at line 12 is never closed"));

    let tagged = project(GSD);
    tagged.replace(PLAN, "</objective>", "").replace(PLAN, "</action>", "");
    assert_eq!((tagged.found(), tagged.counts(["steps"])), (vec![], [1]));
    assert!(reason(&tagged, "steps").contains("<objective> tag at line 7"));

    let foreign = project("# 満車の警告\n\n## 目的\n\n利用者に満車を知らせる。\n\n## 手順\n\n1. センサーを読む。\n");
    assert_eq!(foreign.found(), READY);
    assert!(reason(&foreign, "verification").contains("not in English"));
}

#[test]
fn steps_that_wait_for_each_other_are_one_finding() {
    for needs in ["U3", "Unit 2 (for the schema)", "U1–U3", "U2 and U3"] {
        assert_eq!(found(COMPOUND, "None", needs), ["dependency-cycle 12:1"], "{needs}");
    }
    for remark in ["None (U2 waits for this)", "None; parallel with U3", "Unit 2 of the billing plan", "2 new tables"] {
        assert_eq!(found(COMPOUND, "None", remark), READY, "{remark}");
    }
}

#[test]
fn a_vague_criterion_is_only_a_doubt_and_is_dropped_once_ticked() {
    let project = project(&format!("{FREE_FORM}\n## Acceptance criteria\n\n- [ ] The system works well\n"));
    assert_eq!(project.found(), ["doubtful-criterion 18:1"]);
    assert_eq!(project.plan(&[]).target()["verdict"], "ready");
    project.replace(PLAN, "[ ]", "[x]");
    assert_eq!(project.found(), READY);
}

#[test]
fn a_plan_may_be_text_that_was_never_saved() {
    let project = project("");
    let text = "Riders keep arriving at docks that are full.\n\n1. Modify `src/fleet/docks.py`.\n";
    let unsaved = project.path("../.claude/plans/calm-otter.md");
    for request in [Request::plan_text(text), Request::plan(&unsaved).unsaved(&unsaved, text)] {
        let report = docvitals::check(&request.working_dir(&project.root).root(&project.root)).unwrap();
        let rules: Vec<_> = report.findings().map(|finding| finding.rule().id()).collect();
        assert_eq!(rules, ["plan/no-validation", "plan/broken-reference"]);
        assert_eq!(report.targets()[0].verdict(), Verdict::NeedsWork);
    }
}

#[test]
fn the_report_speaks_of_steps_and_not_of_a_template() {
    let report = project(COMPOUND).run(&["plan", PLAN, "--root", "."]).stdout;
    assert!(report.contains("**Steps:** 3") && report.contains("form no cycle"), "{report}");
    assert!(!report.contains("Sections") && !report.contains("sized"), "{report}");
}
