//! Cadence's roadmap, table and directories.

use super::*;

const BILLING: &str = "- [ ] **Phase 3: Billing**";

#[test]
fn a_healthy_project_passes_every_check() {
    let project = cadence();
    project.directories(&["1", "2", ".cache"]).write(".planning/phases/README.md", "");
    assert_eq!(project.found_with(&["--strict"]), HEALTHY);
    assert_eq!(project.outcomes(), "passed passed passed passed passed");
    assert_eq!((project.count("phases"), project.count("requirements")), (3, 3));
}

#[test]
fn an_entry_that_does_not_parse_is_one_finding_that_says_why() {
    for (entry, column, cause) in [
        ("- [ ] **Phase 3 - Billing**", 1, "no colon"),
        ("- [ ] **Phase 3:**", 1, "no name"),
        ("- [~] **Phase 3: Billing**", 1, "no `[ ]`"),
        ("- **Phase 3: Billing**", 1, "no `[ ]`"),
        ("- [ ] Billing", 1, "does not start with"),
        ("-[ ] **Phase 3: Billing**", 1, "not a bulleted"),
        ("3. [ ] **Phase 3: Billing**", 1, "not a bulleted"),
        ("| Phase 3 | Billing |", 1, "not a bulleted"),
        ("  - [ ] **Phase 3: Billing**", 3, "nested"),
        ("- [ ] **Phase 3.0: Billing**", 1, "number is not"),
        ("- [ ] **Phase 2.01: Billing**", 1, "number is not"),
        ("- [ ] **Phase 2.1.1: Billing**", 1, "number is not"),
        ("- [ ] **Phase 3A: Billing**", 1, "number is not"),
    ] {
        let project = cadence();
        project.replace(ROADMAP, BILLING, entry).directories(&["3"]);
        assert_eq!(project.found(), [format!("phase-entry ROADMAP.md:7:{column}")], "{entry}");
        assert!(project.finding()["message"].as_str().unwrap().contains(cause), "{entry}");
        assert_eq!(project.outcomes(), "passed passed failed incomplete skipped");
    }
}

#[test]
fn prose_in_the_list_is_no_entry() {
    let prose =
        "\n  Phase 9 may follow.\n  - [ ] a task\n\nPhase 8 is not planned.\n- Phases are short\n| Goal | Phase 7 |";
    assert_eq!(cadence().replace(ROADMAP, BILLING, &format!("{BILLING}{prose}")).found(), HEALTHY);
}

#[test]
fn bad_entries_are_one_finding_each_unless_none_is_good() {
    let project = cadence();
    project.replace(ROADMAP, "**Phase 2:", "**Phase 2 -").replace(ROADMAP, "**Phase 3:", "**Phase 3 -");
    assert_eq!(project.found(), ["phase-entry ROADMAP.md:6:1", "phase-entry ROADMAP.md:7:1"]);
    let finding = project.replace(ROADMAP, "**Phase 1:", "**Phase 1 -").finding();
    assert_eq!((&finding["subject"], finding["related"].as_array().unwrap().len()), (&"Phase 1".into(), 2));
}

#[test]
fn harmless_entries_are_read_and_share_one_info() {
    for entry in ["* [ ] **Phase 3: Billing**", " - [ ]  phase 03: Billing - monthly", "- [ ] **Phase 3:** Billing"] {
        let finding = cadence().replace(ROADMAP, BILLING, entry).finding();
        assert_eq!((&finding["rule"], &finding["line"]), (&"roadmap/nonstandard-spelling".into(), &7.into()));
        assert_eq!(finding["help"], format!("Write `{BILLING}`."));
    }
    let project = cadence();
    project.replace(ROADMAP, "[x]", "[X]").replace(ROADMAP, "## Phases", "## PHASES");
    assert_eq!(project.found(), ["nonstandard-spelling ROADMAP.md:3:1"]);
    assert_eq!(project.finding()["related"][0]["line"], 5);
}

#[test]
fn an_empty_list_is_half_pruned_if_a_phase_survives_below_it() {
    let project = cadence();
    project.rows("").replace(STATE, "2 of 3 (Hire)\nStatus: planned", "1 of 0 (none)\nStatus: paused");
    let roadmap =
        "Phase 1 has shipped.\n\n## Phases\n\nThe last phase 4 and SubPhase 5 are gone.\n\n## Phase Details\n";
    assert_eq!(project.write(ROADMAP, roadmap).found(), HEALTHY);
    assert_eq!(
        project.write(ROADMAP, format!("{roadmap}### Phase 2.1: Hire\n")).found(),
        ["phase-entry ROADMAP.md:8:5"]
    );
    assert_eq!(project.finding()["subject"], "Phase 2.1");
}

#[test]
fn each_run_of_missing_numbers_is_one_gap() {
    for (numbers, expected) in [
        ("1 2 4 7", &["5 Phase 3", "6 Phases 5 to 6"][..]),
        ("3 4", &["3 Phases 1 to 2"]),
        ("1 2.1 3", &["4 Phase 2"]),
        ("1 2 3.1", &["5 Phase 3"]),
        ("0 1", &["3 Phase 0"]),
        ("0.1 2 1 1.10 1.1", &[]),
    ] {
        let entries: Vec<_> = numbers.split(' ').map(|number| format!("- [ ] **Phase {number}: Work**")).collect();
        let project = cadence();
        project.write(ROADMAP, format!("## Phases\n\n{}\n", entries.join("\n")));
        let findings = project.roadmap(&["--select", "roadmap/phase-gap,roadmap/phase-duplicate"]).findings();
        let found: Vec<_> =
            findings.iter().map(|it| format!("{} {}", it["line"], it["subject"].as_str().unwrap())).collect();
        assert_eq!(found, expected, "{numbers}");
    }
}

#[test]
fn a_gap_says_whether_the_list_starts_late_or_skips() {
    for (first, message) in [
        ("Phase 1", "Phase 2 is missing before Phase 3; numbers run without gaps"),
        ("Phase 2", "Phase 1 is missing before Phase 2; the list starts at 1"),
    ] {
        let project = cadence();
        project.write(ROADMAP, format!("## Phases\n\n- [ ] **{first}: Docks**\n{BILLING}\n"));
        assert_eq!(project.roadmap(&["--select", "roadmap/phase-gap"]).findings()[0]["message"], message);
    }
}

#[test]
fn a_duplicate_counts_towards_the_total_and_stops_no_rule() {
    let project = cadence();
    project.replace(ROADMAP, BILLING, &[BILLING; 3].join("\n")).replace(STATE, "of 3", "of 5");
    assert_eq!(project.finding()["related"].as_array().unwrap().len(), 2);
    assert_eq!(project.directories(&["4"]).found(), ["phase-duplicate ROADMAP.md:8:1", "orphan-dir phases/4"]);
}

#[test]
fn strict_refuses_a_decimal_phase_and_a_deferred_row() {
    let project = cadence();
    project.replace(ROADMAP, BILLING, &format!("- [ ] **Phase 2.1: Locks**\n{BILLING}")).replace(STATE, "of 3", "of 4");
    project
        .directories(&["2.1"])
        .rows("| A-01 | 2.1 | Pending |\n| A-02 | Phase 1 | Deferred |\n| A-03 | — | Deferred |");
    assert_eq!(project.found(), HEALTHY);
    assert_eq!(
        project.found_with(&["--strict"]),
        [
            "requirement-status REQUIREMENTS.md:8:20",
            "requirement-status REQUIREMENTS.md:9:14",
            "phase-entry ROADMAP.md:7:1"
        ]
    );
}

#[test]
fn a_bad_row_is_one_finding_on_its_cell() {
    for (row, expected) in [
        ("| A-01 | Phase 1 | In Progress |", "requirement-status REQUIREMENTS.md:7:20"),
        ("| A-01 | Phase 1 | |", "requirement-status REQUIREMENTS.md:7:19"),
        ("| A-01 | Phase 4 | Pending |", "requirement-phase REQUIREMENTS.md:7:10"),
        ("| A-01 | Phase 0 | Complete |", "requirement-phase REQUIREMENTS.md:7:10"),
        ("| A-01 | TBD | Pending |", "requirement-phase REQUIREMENTS.md:7:10"),
        ("| A-01 | Hire | Pending |", "requirement-phase REQUIREMENTS.md:7:10"),
        ("| A-01 | Phase 1 |", "traceability-table REQUIREMENTS.md:7:1"),
        ("| A-01 |", "traceability-table REQUIREMENTS.md:7:1"),
        ("| A-01 | Phase 1 | **complete** |", "nonstandard-spelling REQUIREMENTS.md:7:20"),
        ("| **#12** | 1 | Pending |", "status-drift ROADMAP.md:5:1"),
        ("| A-01 | Phase 2, 9 | Complete |", "status-drift ROADMAP.md:6:1"),
        ("\n| A-01 | Phase 1 | Pending | a note |", "status-drift ROADMAP.md:5:1"),
    ] {
        assert_eq!(cadence().rows(row).found(), [expected], "{row}");
    }
}

#[test]
fn an_empty_phase_cell_is_told_from_one_that_names_no_phase() {
    for (cell, message) in [
        ("", "A-01 has an empty Phase cell"),
        ("Soon", "A-01 has `Soon` for its phase, which names none in the roadmap"),
    ] {
        assert_eq!(cadence().rows(&format!("| A-01 | {cell} | Pending |")).finding()["message"], message);
    }
}

#[test]
fn only_the_traceability_table_has_rows() {
    let project = cadence();
    let placeholders = "| | | |\n| - | - | - |\n| (none yet) | | |\n";
    let tally = "| Kind | Count |\n|---|---|\n| Open | 2 |\n";
    let shipped = "## Shipped\n\n| Requirement | Phase | Status |\n|---|---|---|\n| OLD-01 | 9 | Gone |";
    project.rows(&[placeholders, tally, shipped].join("\n"));
    assert_eq!((project.found().len(), project.count("requirements")), (0, 0));
}

#[test]
fn a_table_that_cannot_be_read_is_one_finding() {
    for (old, new, place) in [
        ("## Traceability", "See `## Traceability`.", "1:1"),
        ("## Traceability", "## Traceability\n\nLater.\n\n## Shipped", "3:1"),
        ("|---|---|---|\n", "", "5:1"),
        (" Status |\n|---|", "\n|", "5:1"),
    ] {
        let project = cadence();
        project.replace(REQUIREMENTS, old, new);
        assert_eq!(project.found(), [format!("traceability-table REQUIREMENTS.md:{place}")], "{new}");
        assert_eq!(project.outcomes(), "passed passed passed failed incomplete");
    }
}

#[test]
fn drift_is_one_finding_for_a_phase_and_shows_its_rows() {
    let finding = cadence().rows("| A-01 | 1 | Pending |\n| A-02 | 1 | Complete |\n| A-03 | 1 | Pending |").finding();
    assert_eq!(finding["message"], "Phase 1 is ticked, but A-01 and A-03 are not complete");
    let related = finding["related"].as_array().unwrap().iter().map(|it| format!("{}:{}", it["line"], it["column"]));
    assert_eq!(related.collect::<Vec<_>>(), ["7:14", "9:14"]);
    assert_eq!((&finding["subject"], &finding["fixable"]), (&"Phase 1".into(), &false.into()));
}

#[test]
fn a_directory_is_misnamed_or_orphaned_but_not_both() {
    for name in ["02", "09-repairs", "2-hire", "2.0", "1.01", "_archive-v1"] {
        assert_eq!(cadence().directories(&["2", name]).found(), [format!("dir-name phases/{name}")]);
    }
    for name in ["0", "4", "10", "2.1", "999"] {
        assert_eq!(cadence().directories(&["1", name]).found(), [format!("orphan-dir phases/{name}")]);
    }
}

#[test]
fn the_first_and_tenth_insertions_collide() {
    let project = cadence();
    project.replace(ROADMAP, BILLING, &format!("{BILLING}\n- [ ] **Phase 2.1: A**\n- [ ] **Phase 2.10: B**"));
    assert_eq!(project.replace(STATE, "of 3", "of 5").directories(&["2", "2.10"]).found(), HEALTHY);
    assert_eq!(project.directories(&["2.1"]).found(), ["dir-collision phases/2.10"]);
    assert_eq!(project.finding()["severity"], "major");
}
