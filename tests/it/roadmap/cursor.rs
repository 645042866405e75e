//! Cadence's STATE.md.

use super::*;

const CLOSED: &str = "# State\n\nNo cycle is open, and\nnone is planned.\nNext: /cad-phase add\nUpdated: 2026-06-10\n";

fn closed(phase: &str) -> Project {
    let project = cadence();
    project.write(ROADMAP, "## Phases\n\n## Phase Details\n").rows("");
    project.replace(STATE, "2 of 3 (Hire)", phase).replace(STATE, "planned", "ready to plan");
    project
}

#[test]
fn a_faulty_line_is_one_finding_in_its_place() {
    for (old, new, expected) in [
        ("06-10\n", "06-10\nBlocker: rain\nOwner: nobody\n", "cursor-shape STATE.md:7:1"),
        ("Status: planned\n", "", "cursor-shape STATE.md:1:1"),
        ("Status:", "Stauts:", "cursor-shape STATE.md:4:1"),
        ("Next:", "Status: paused\nNext:", "cursor-shape STATE.md:5:1"),
        ("Next:", "## Notes\nNext:", "cursor-shape STATE.md:5:1"),
        (" /cad-execute 2", "", "cursor-shape STATE.md:5:1"),
        ("2 of 3 (Hire)", "the second", "cursor-shape STATE.md:3:8"),
        ("2 of 3", "2 of", "cursor-shape STATE.md:3:8"),
        ("2 of 3", "2.0 of 3", "cursor-shape STATE.md:3:8"),
        ("(Hire)", "(Hire) at last", "cursor-shape STATE.md:3:8"),
        ("(Hire)", "Hire)", "cursor-shape STATE.md:3:8"),
        ("Status:", "Plan: 3 of 2\nStatus:", "cursor-shape STATE.md:4:7"),
        ("Status:", "Plan: 0 of 0\nStatus:", "cursor-shape STATE.md:4:7"),
        ("planned", "nearly there", "cursor-status STATE.md:4:9"),
        (" planned", "", "cursor-status STATE.md:4:1"),
        ("2026-06-10", "last week", "cursor-date STATE.md:6:10"),
        ("2026-06-10", "2026-02-30", "cursor-date STATE.md:6:10"),
        ("2026-06-10", "10/06/26", "cursor-date STATE.md:6:10"),
        ("2 of 3", "2 of 4", "cursor-total STATE.md:3:13"),
        ("2 of 3", "2 of 1", "cursor-total STATE.md:3:13"),
        ("2 of 3", "2 of 0", "cursor-total STATE.md:3:13"),
        ("2 of 3", "4 of 3", "cursor-range STATE.md:3:8"),
        ("2 of 3", "0 of 3", "cursor-range STATE.md:3:8"),
        ("2 of 3", "2.1 of 3", "cursor-range STATE.md:3:8"),
        ("2 of 3", "3 of 3", "skipped-phase ROADMAP.md:6:1"),
    ] {
        assert_eq!(cadence().replace(STATE, old, new).found(), [expected], "{new}");
    }
}

#[test]
fn a_harmless_spelling_is_only_an_info_even_under_strict() {
    for (old, new, line, standard) in [
        (" (Hire)", "", 3, "Phase: 2 of 3 (name)"),
        ("Phase: 2", "**Phase:** 02", 3, "Phase: 2 of 3 (Hire)"),
        ("Status: planned", "STATUS:  Ready  To Plan ", 4, "Status: ready to plan"),
        ("Next:", "- next:", 5, "Next: /cad-execute 2"),
        ("2026-06-10", "10 June 2026", 6, "Updated: 2026-06-10"),
        ("2026-06-10", "2026/6/10", 6, "Updated: 2026-06-10"),
        ("2026-06-10", "2026-06-10T23:00:00Z", 6, "Updated: 2026-06-10"),
        ("2026-06-10", "2026-06-10 09:30", 6, "Updated: 2026-06-10"),
    ] {
        let project = cadence();
        project.replace(STATE, old, new);
        assert_eq!(project.found_with(&["--strict"]), [format!("nonstandard-spelling STATE.md:{line}:1")], "{new}");
        assert_eq!(project.finding()["help"], format!("Write `{standard}`."));
    }
}

#[test]
fn every_lifecycle_value_is_a_status_and_three_need_a_phase() {
    for (status, needs_phase) in [
        ("ready to plan", false),
        ("context gathered", true),
        ("planned", true),
        ("executed", true),
        ("phase complete", false),
        ("paused", false),
    ] {
        assert_eq!(cadence().replace(STATE, "planned", status).found(), HEALTHY);
        let found = closed("1 of 0 (none)").replace(STATE, "ready to plan", status).found();
        assert_eq!(found, Vec::from_iter(needs_phase.then_some("cursor-status STATE.md:4:9")), "{status}");
    }
    let help = cadence().replace(STATE, "planned", "planed").finding()["help"].take();
    assert!(help.as_str().unwrap().starts_with("Did you mean `planned`?"), "{help}");
}

#[test]
fn strict_refuses_what_cadence_writes_beyond_the_four_lines() {
    let with_plan = cadence();
    with_plan.replace(STATE, "Status:", "Plan: 2 of 2 (Locks (front))\nStatus:");
    let late = closed("");
    late.write(STATE, CLOSED);
    for (project, expected) in [
        (with_plan, "cursor-shape STATE.md:4:1"),
        (closed("1 of 0 (no active cycle)"), "cursor-range STATE.md:3:8"),
        (late, "cursor-shape STATE.md:3:1"),
    ] {
        assert_eq!(project.found(), HEALTHY);
        assert_eq!(project.outcomes(), "passed passed passed passed passed");
        assert_eq!(project.found_with(&["--strict"]), [expected]);
    }
}

#[test]
fn a_closed_cursor_needs_an_empty_list_and_nothing_more() {
    assert_eq!(cadence().write(STATE, CLOSED).found(), ["cursor-shape STATE.md:3:1"]);
    assert_eq!(closed("").write(STATE, format!("{CLOSED}See you in spring.\n")).found(), ["cursor-shape STATE.md:7:1"]);
    assert_eq!(closed("").replace(STATE, "Phase: \n", "").found(), ["cursor-shape STATE.md:1:1"]);
    assert_eq!(
        closed("1 of 0 (none)").replace(STATE, "Status: ready to plan\n", "").found(),
        ["cursor-shape STATE.md:1:1"]
    );
}

#[test]
fn a_wrong_total_and_a_wrong_phase_are_two_faults_unless_the_list_is_empty() {
    assert_eq!(
        cadence().replace(STATE, "2 of 3", "5 of 6").found(),
        ["cursor-range STATE.md:3:8", "cursor-total STATE.md:3:13"]
    );
    let project = closed("4 of 3 (Hire)");
    assert_eq!(project.found(), ["cursor-total STATE.md:3:13"]);
    assert_eq!(project.finding()["fixable"], false);
    assert_eq!(project.finding()["message"], "the cursor counts 3 phases, but the roadmap lists no live phase");
    assert_eq!(project.finding()["help"], "Finish the milestone's close with `Phase: 1 of 0 (no active cycle)`.");
}

#[test]
fn a_phase_above_the_total_is_out_of_range_even_if_it_is_listed() {
    let project = cadence();
    project.write(ROADMAP, "## Phases\n\n- [ ] **Phase 2: Hire**\n").rows("").replace(STATE, "2 of 3", "2 of 1");
    assert_eq!(project.found(), ["phase-gap ROADMAP.md:3:1", "cursor-range STATE.md:3:8"]);
    assert_eq!(project.remove(ROADMAP).found(), ["missing-doc ROADMAP.md", "cursor-range STATE.md:3:8"]);
    assert_eq!(project.replace(STATE, "2 of 1", "2 of 2").found(), ["missing-doc ROADMAP.md"]);
}

#[test]
fn the_total_is_fixed_only_over_a_sound_list() {
    let project = cadence();
    let before = project.read(STATE);
    project.replace(STATE, "2 of 3", "2 of 12");
    assert_eq!(project.finding()["help"], "Change the total to 3.");
    project.run(&["fix", "--yes"]);
    assert_eq!(project.read(STATE), before);

    for entry in ["Phase 3: Bills", "Phase 5: Repairs"] {
        let project = cadence();
        project.replace(ROADMAP, "Billing**", &format!("Billing**\n- [ ] **{entry}**"));
        let total = project.roadmap(&["--select", "roadmap/cursor-total"]).findings().remove(0);
        assert_eq!(total["fixable"], false, "{entry}");
        assert!(total["help"].as_str().unwrap().starts_with("Fix the roadmap's numbering first"));
    }
}

#[test]
fn a_cursor_that_does_not_parse_leaves_consistency_incomplete() {
    assert_eq!(cadence().replace(STATE, "2 of 3", "two").outcomes(), "passed failed passed passed incomplete");
}
