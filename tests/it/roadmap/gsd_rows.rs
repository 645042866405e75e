//! GSD's traceability table.

use super::*;

/// Phases 1 and 2 are ticked, 3 and 4 are open, 5 has no checkbox, and the cursor is on 4.
fn found_for(row: &str) -> Vec<String> {
    let roadmap = "- [x] Phase 1: Docks\n- [x] Phase 2: Hire\n- [ ] Phase 3: C\n- [ ] Phase 4: D\n- [~] Phase 5: E\n";
    gsd().write(ROADMAP, roadmap).cursor("4").rows(row).found_with(&["--strict", "--ignore", "roadmap/skipped-phase"])
}

#[test]
fn each_status_is_done_open_or_neither() {
    let found = |status| found_for(&format!("| A-01 | 1 | {status} |\n| A-02 | 3 | {status} |"));
    for status in
        "Complete,completed,Done,Verified,Validated,Satisfied,Shipped,✅ **Complete** (02-01),[x] Done".split(',')
    {
        assert_eq!(found(status), ["status-drift ROADMAP.md:3:1"], "{status}");
    }
    for status in "Pending,Planned,Not started,In Progress,in-progress,Blocked [vendor],Gaps Found".split(',') {
        assert_eq!(found(status), ["status-drift ROADMAP.md:1:1"], "{status}");
    }
    for status in ["Deferred", "Dropped", "Cancelled", "Out of scope"] {
        assert_eq!(
            found_for(&format!("| A-01 | 1 | {status} |\n| A-02 | 9 | {status} |\n| A-03 | — | {status} |")),
            HEALTHY
        );
    }
    assert_eq!(found_for("| A-01 | 1 | Pending review |"), ["requirement-status REQUIREMENTS.md:7:14"]);
    assert_eq!(gsd().rows("| A-01 | 1 | Soon |").finding()["severity"], "minor");
}

#[test]
fn every_spelling_of_a_cell_drifts_under_its_last_phase() {
    for cell in [
        "2",
        "**Phase 02**",
        "Phase 2 (after phase 9)",
        "Phase 2 - 3 docks",
        "02-hire",
        "02-03",
        "Hire",
        "1, 2",
        "1 & 2",
        "Phase 1: Docks, Phase 2: Hire",
        "Phase 1–2",
        "Phases 01-02",
    ] {
        assert_eq!(found_for(&format!("| A-01 | {cell} | Pending |")), ["status-drift ROADMAP.md:2:1"], "{cell}");
    }
}

#[test]
fn a_row_drifts_only_if_its_checkboxes_agree_and_the_cursor_has_passed() {
    for row in ["2, 3 | Pending", "2, 3 | Complete", "5, 2 | Pending", "4 | Complete", "3, 4 | Complete", "All | Done"]
    {
        assert_eq!(found_for(&format!("| A-01 | {row} |")), HEALTHY, "{row}");
    }
    let project = gsd();
    project.write(ROADMAP, "- [x] Phase 1: A\n- [ ] Phase 2: B\n- [x] Phase 3: C\n");
    assert_eq!(project.rows("| A-01 | 1-3 | Pending |").found(), HEALTHY);
    assert_eq!(project.rows("| A-01 | 2 | Complete |").cursor("none").found(), HEALTHY);
    assert_eq!(project.cursor("3").found(), ["status-drift ROADMAP.md:2:1"]);
}

#[test]
fn a_cell_names_a_phase_or_says_that_it_has_none() {
    for cell in ["6", "1, 6", "4-6", "999.1", "Someday", "v2"] {
        assert_eq!(
            found_for(&format!("| A-01 | {cell} | Pending |")),
            ["requirement-phase REQUIREMENTS.md:7:10"],
            "{cell}"
        );
    }
    for cell in ["—", "TBD", "Phase TBD", "N/A"] {
        assert_eq!(found_for(&format!("| A-01 | {cell} | Pending |")), ["unassigned-requirement REQUIREMENTS.md:7:10"]);
    }
    assert_eq!(found_for("| A-01 | v1.0 | Complete |\n| **Hire** | | |\n| **Total** | 12 | 100% |"), HEALTHY);
}

#[test]
fn columns_go_by_their_headers_in_every_table_but_a_tally() {
    let project = gsd();
    project.write(
        REQUIREMENTS,
        "\
## 4. Traceability (v1)

| Phase | Count | Status |
|---|---|---|
| Ninth | 2 | Half |

### Docks

| ID | Status | Delivery phase | Audit phase |
|---|---|---|---|
| A-01 | Pending | 1 | 9 |

Requirement | Plan | Phase | Status
--- | --- | --- | ---
A-02 | 09-01 | 4 | Pending
A-03 | 09-01 | 2
",
    );
    assert_eq!(
        project.found(),
        [
            "requirement-phase REQUIREMENTS.md:15:16",
            "status-drift ROADMAP.md:5:1",
            "traceability-table REQUIREMENTS.md:16:1"
        ]
    );
}

#[test]
fn without_a_status_column_only_phases_are_checked() {
    let project = gsd();
    project.write(REQUIREMENTS, "## Traceability\n\n| Phase | Requirements |\n|---|---|\n| 1 | A-01 |\n");
    assert_eq!((project.found().len(), project.outcomes()), (0, "passed passed passed incomplete incomplete".into()));
    assert_eq!(project.replace(REQUIREMENTS, "| 1 |", "| 9 |").finding()["subject"], "A-01");
}

#[test]
fn a_table_with_no_phase_column_is_one_minor_finding() {
    let project = gsd();
    project.write(REQUIREMENTS, TABLE.replace("Phase", "Stage"));
    assert_eq!(project.found(), ["traceability-table REQUIREMENTS.md:5:1"]);
    assert_eq!(project.finding()["severity"], "minor");
}
