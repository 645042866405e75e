//! Files that cannot be read, and numbers and lines of absurd size.

use super::*;

#[test]
fn an_unreadable_file_is_named_and_the_others_are_audited() {
    let project = cadence();
    project.write(STATE, b"Phase: \xff").directories(&["4"]);
    assert_eq!(project.found(), ["general/unreadable-file STATE.md", "orphan-dir phases/4"]);
    assert_eq!(project.outcomes(), "incomplete skipped passed passed failed");
}

#[test]
fn an_excluded_file_is_not_read_and_that_is_said() {
    let project = cadence();
    project.write(STATE, b"\xff").directories(&["notes"]);
    project.write("docvitals.toml", r#"exclude = [".planning/STATE.md", ".planning/phases/notes"]"#);
    assert_eq!((project.found().len(), project.outcomes()), (0, "passed skipped passed passed incomplete".into()));
}

#[test]
fn yaml_past_a_limit_is_refused_and_broken_yaml_is_not() {
    let project = gsd();
    project.write(STATE, format!("---\ngsd_state_version: {}\n---\nPhase: 2\n", "[".repeat(100) + &"]".repeat(100)));
    assert_eq!(project.finding()["rule"], "general/unreadable-file");
    assert_eq!(project.write(STATE, "---\ngsd_state_version: 1: [\n---\nPhase: 2\n").found(), HEALTHY);
}

#[test]
fn an_empty_file_is_one_finding() {
    for (file, rule) in [(STATE, "cursor-shape STATE.md"), (ROADMAP, "phase-entry ROADMAP.md")] {
        assert_eq!(cadence().write(file, "").found(), [rule]);
    }
    assert_eq!(cadence().write(REQUIREMENTS, "").found(), ["traceability-table REQUIREMENTS.md"]);
}

#[test]
fn a_number_past_the_limit_does_not_parse() {
    let number = "9".repeat(40);
    for project in [cadence(), gsd()] {
        project.replace(ROADMAP, "Phase 3", &format!("Phase {number}"));
        assert_eq!(project.found(), ["phase-entry ROADMAP.md:7:1"]);
    }
    assert_eq!(cadence().replace(STATE, "of 3", &format!("of {number}")).found(), ["cursor-shape STATE.md:3:8"]);
    assert_eq!(gsd().cursor(&number).outcomes(), "passed skipped passed passed incomplete");
    assert_eq!(gsd().directories(&[&number]).found(), [format!("dir-name phases/{number}")]);
    assert_eq!(gsd().rows(&format!("| A-01 | {number} | Done |")).found(), ["requirement-phase REQUIREMENTS.md:7:10"]);
}

#[test]
fn a_vast_range_or_gap_costs_nothing() {
    let project = gsd();
    project.replace(ROADMAP, "# Roadmap", "- v1.0: Phases 1-999999999").rows("| A-01 | 1-999999999 | Pending |");
    assert_eq!(project.cursor("2 of 999999999").found(), HEALTHY);
    let gap = cadence().rows("").replace(ROADMAP, "Phase 3", "Phase 999999999999999").finding();
    assert_eq!(gap["subject"], "Phases 3 to 999999999999998");
}

#[test]
fn very_long_lines_are_read() {
    for piece in ["PHASEX_", "Phase 1, ", "1-99, ", "[[", "(", "é"] {
        let long = piece.repeat(5_000);
        let project = gsd();
        project.replace(ROADMAP, "# Roadmap", &format!("- v1.0 {long}")).cursor(&format!("2 {long}"));
        assert_ne!(project.rows(&format!("| A-01 | {long} | {long} |")).roadmap(&[]).status, 2);
        assert_eq!(project.count("phases"), 3);
    }
}

#[cfg(unix)]
#[test]
fn a_walked_target_lists_nothing_through_a_link_that_leaves_it() {
    let project = cadence();
    project.write("../private/secret/NOTES.md", "");
    std::os::unix::fs::symlink(project.path("../private"), project.path(".planning/phases")).unwrap();
    let run = project.audit(&["check"]);
    assert_eq!(run.places(), ["general/unreadable-file .planning/phases"]);
    assert_eq!(run.outcome("consistency"), "incomplete");
}
