//! Presence, dialects and workstreams.

use super::*;

#[test]
fn a_missing_file_is_one_finding_and_skips_what_needs_it() {
    for (name, outcomes) in [
        ("PROJECT.md", "failed passed passed passed passed"),
        ("STATE.md", "failed skipped passed passed incomplete"),
        ("ROADMAP.md", "failed passed skipped incomplete skipped"),
        ("REQUIREMENTS.md", "failed passed passed skipped incomplete"),
    ] {
        let project = cadence();
        assert_eq!(
            project.directories(&["2"]).remove(&format!(".planning/{name}")).found(),
            [format!("missing-doc {name}")]
        );
        assert_eq!(project.finding()["severity"], "critical");
        assert_eq!(project.outcomes(), outcomes, "{name}");
    }
}

#[test]
fn a_missing_directory_is_an_error_that_says_how_to_start() {
    let run = Project::new().roadmap(&[]);
    assert_eq!(run.status, 2);
    assert!(run.target()["error"]["hint"].as_str().unwrap().contains("/cad-new-project"), "{run:?}");
}

#[test]
fn the_config_must_be_json() {
    let project = cadence();
    assert_eq!(project.write(".planning/config.json", "\u{feff}{\r\n\"a\": [1]}").found(), HEALTHY);
    assert_eq!(
        project.write(".planning/config.json", "{\n  \"é\": 1,\n  oops\n}").found(),
        ["invalid-config config.json:3:3"]
    );
    assert_eq!(project.write(".planning/config.json", "").found(), ["invalid-config config.json:1:1"]);
}

#[test]
fn the_state_file_decides_the_dialect_and_then_hints_do() {
    let dialect = |project: &Project| project.roadmap(&[]).target()["dialect"].take();
    for mark in [
        "---\ngsd_state_version: 1\n---",
        "# Project State: Spoke",
        "### current position",
        "Run /gsd:plan",
        "/gsd-next",
    ] {
        let project = cadence();
        assert_eq!(dialect(project.write(STATE, format!("{mark}\n{}", project.read(STATE)))), "gsd", "{mark}");
    }
    assert_eq!(dialect(cadence().write(STATE, "```\n/gsd:plan\n```")), "gsd");
    for (path, text, expected) in [
        (".planning/phases/02-hire/PLAN.md", "", "gsd"),
        (".planning/milestones/v1.md", "", "gsd"),
        (ROADMAP, "## Progress", "gsd"),
        (ROADMAP, "<details>", "gsd"),
        (".planning/phases/02/PLAN.md", "", "cadence"),
        (".planning/phases/2-hire/PLAN.md", "", "cadence"),
    ] {
        let project = cadence();
        assert_eq!(dialect(project.write(path, text)), "cadence");
        assert_eq!(dialect(project.write(STATE, "# State\n\nNext: rest\n")), expected, "{path} {text}");
    }
    assert_eq!(gsd().roadmap(&["--dialect", "cadence"]).target()["dialect"], "cadence");
    assert_eq!(cadence().directories(&["02-hire"]).found_with(&["--dialect", "gsd"]), HEALTHY);
}

#[test]
fn another_tools_layout_is_one_finding() {
    let project = Project::with(&[(STATE, "# Ledger\n\nWave 2 is next.\n"), (ROADMAP, "# Waves\n\n- Wave 1\n")]);
    assert_eq!(project.directories(&["waves"]).found(), ["phase-entry ROADMAP.md:1:1"]);
    assert_eq!(project.outcomes(), "skipped skipped failed skipped skipped");
    let help = project.finding()["help"].to_string();
    assert!(help.contains("--dialect") && help.contains("exclude"), "{help}");
    assert_eq!(project.found_with(&["--dialect", "cadence"]).len(), 5);
}

fn with_workstreams() -> Project {
    let project = gsd();
    for file in [STATE, ROADMAP, REQUIREMENTS] {
        for name in ["app", "docks"] {
            project.write(&file.replace(".planning", &format!(".planning/workstreams/{name}")), project.read(file));
        }
        project.remove(file);
    }
    project
}

#[test]
fn each_workstream_is_a_target_and_the_root_answers_for_what_they_share() {
    let project = with_workstreams();
    let run = project.roadmap(&["--require-complete"]);
    let targets = run.json()["targets"].take();
    let paths: Vec<_> = targets.as_array().unwrap().iter().map(|target| target["path"].as_str().unwrap()).collect();
    assert_eq!(paths, [".planning", ".planning/workstreams/app", ".planning/workstreams/docks"]);
    assert_eq!((run.status, run.findings().len(), project.outcomes()), (0, 0, "passed".into()));

    project.remove(".planning/PROJECT.md").write(".planning/config.json", "{");
    project
        .replace(".planning/workstreams/docks/STATE.md", "2 of 3", "7")
        .remove(".planning/workstreams/app/ROADMAP.md");
    assert_eq!(
        project.found(),
        [
            "missing-doc PROJECT.md",
            "invalid-config config.json:1:1",
            "missing-doc workstreams/app/ROADMAP.md",
            "cursor-range workstreams/docks/STATE.md:3:8"
        ]
    );
}

#[test]
fn a_root_that_kept_its_roadmap_is_audited_too() {
    assert_eq!(with_workstreams().write(ROADMAP, PHASES).cursor("7").rows("").found(), ["cursor-range STATE.md:3:8"]);
}

#[test]
fn a_new_workstream_has_only_its_state() {
    let project = with_workstreams();
    project.write(".planning/workstreams/new/STATE.md", "# Project State\n\n**Current Phase:** None\n");
    assert_eq!(project.found(), HEALTHY);
    project.write(".planning/workstreams/new/phases/01-a/NOTES.md", "");
    assert_eq!(
        project.found(),
        ["missing-doc workstreams/new/ROADMAP.md", "missing-doc workstreams/new/REQUIREMENTS.md"]
    );
}

#[test]
fn a_workstream_uses_the_roots_config_and_archive() {
    let project = with_workstreams();
    project.write(".planning/config.json", r#"{"project_code": "SPK"}"#).write(".planning/milestones/v1.md", "");
    project.write(".planning/workstreams/app/ROADMAP.md", "- [x] Phase SPK-02: Hire\n- [x] Phase SPK-03: Billing");
    project.replace(".planning/workstreams/app/STATE.md", "2 of 3", "3 of 3");
    assert_eq!(project.remove(".planning/workstreams/app/REQUIREMENTS.md").found(), HEALTHY);
}
