//! Phases, their numbers and the sequencing table.

use super::*;

const ROW: &str = "| 2. Parking | L | 1 | 3 |";

#[test]
fn a_row_without_a_size() {
    for size in ["", "TBD", "3 days", "a large job"] {
        let project = edited(ROW, &format!("| 2. Parking | {size} | 1 | 3 |"));
        assert_eq!(project.found(), ["unsized-phase 74:1"], "{size}");
        assert_eq!(project.counts(["phases", "phases_sized"]), [3, 2]);
    }
}

#[test]
fn a_size_in_the_phase_itself_will_do() {
    for heading in [
        "Phase 2 (S/M): Parking",
        "Phase 2 — Parking &nbsp;·&nbsp; **Gate** &nbsp;·&nbsp; **L**",
        "Phase 2: Parking [XL]",
        "Phase 2: Parking\n\n**Size:** M",
    ] {
        let project = edited("Phase 2: Parking", heading);
        assert_eq!(project.replace(PLAN, "| L |", "| |").found(), READY, "{heading}");
    }
}

#[test]
fn spellings_of_a_row() {
    for row in [
        "| P2 | **L** | Phase 1, F1 | P3 (code only) |",
        "| 02 parking | S–M | 01; #88 merged | 3's review |",
        "| [Phase 2 — parking](#phase-2) | XL | 1 validated | none (9a was dropped) |",
        "| Parking | l | Gateway | E4 (another epic) |",
        "| 2a. Table | S | P1c | 1–3 |\n| 2b. Route | M | 2a + 1 | deferred (F9) |",
        "| 2 | L | All phases (in time) | Fork F1 locked ✓ |\n| Shared: schema (PR #12) | S | — | — |",
        "| 2 | L | 14 days of soak; Phase 7 of the billing plan | 2026-06-01 |",
    ] {
        let project = edited(ROW, row);
        assert_eq!((project.found(), project.counts(["phases_sized"])), (vec![], [3]), "{row}");
    }
}

#[test]
fn columns_are_found_by_their_headers() {
    let table = "| Gate | Needs | Phase | Can be built alongside | Effort |\n|-|-|-|-|-|\n\
                 | x | — | 1 | — | M |\n| x | 1 | 2 | 8 | L |\n| x | 1 | 3 | 2 | S |";
    assert_eq!(with_section("Complexity and Sequencing", table).found(), ["sequencing-mismatch 74:15"]);
}

#[test]
fn the_table_and_the_phases_disagree() {
    for (old, new, place) in [
        ("| 3. Fees | S | 1 | 2 |\n", "", "35:1"),
        ("| 1 | 2 |\n", "| 1 | 2 |\n| 4. Refunds | S | 3 | — |\n", "76:1"),
        (ROW, "| 2. Parking | L | 1, P7 | 3 |", "74:20"),
        (ROW, "| 2. Parking | L | 1 | 3–5 |", "74:24"),
    ] {
        assert_eq!(edited(old, new).found(), [format!("sequencing-mismatch {place}")], "{new}");
    }
}

#[test]
fn prose_in_place_of_the_table_is_one_finding() {
    let project = with_section("Complexity and Sequencing", "One after the other.");
    assert_eq!(project.found(), ["sequencing-mismatch 69:1"]);
}

#[test]
fn phases_in_an_unknown_layout_are_one_finding() {
    let project = with_section("Phases", "### Gateway\n\nThe radio.\n\n### Parking\n\nThe route.");
    assert_eq!(project.found(), ["no-phases 25:1"]);
}

#[test]
fn a_number_that_cannot_be_read_is_no_gap_and_no_stray_row() {
    let run = edited("Phase 2: Parking", "Phase Two: Parking").plan(&[]);
    assert_eq!(short(&run), ["phase-numbering 31:1"]);
    assert_eq!(run.target()["complete"], false);
}

#[test]
fn phases_may_be_items_lead_ins_or_headings_of_any_level() {
    for opening in ["- Phase N: ", "1. **Phase N — Work.** ", "**Phase N:** ", "## Phase N\n\n", "#### N. Work\n\n"] {
        let phase = |n| format!("{}Create `src/fleet/part{n}.py` with a `run()` function.", opening.replace('N', n));
        let project = with_section("Phases", &["1", "2", "3"].map(phase).join("\n\n"));
        assert_eq!((project.found(), project.counts(["phases"])), (vec![], [3]), "{opening}");
    }
}

/// A plan whose phases and rows have these ids.
pub fn numbered(ids: &[&str]) -> Project {
    let phase = |id| format!("### Phase {id}: Work\n\nCreate `src/fleet/work.py` with a `run()` function.\n\n");
    let rows: String = ids.iter().map(|id| format!("| {id} | S |\n")).collect();
    let project = with_section("Phases", &ids.iter().map(phase).collect::<String>());
    project.section("Complexity and Sequencing", &format!("| Phase | Size |\n|-|-|\n{rows}"));
    project
}

#[test]
fn numbering_may_start_anywhere() {
    for ids in [&["0", "1"][..], &["7", "8"], &["4a", "4b"], &["1", "1.5", "2"], &["A", "B"]] {
        assert_eq!(numbered(ids).found(), READY, "{ids:?}");
    }
}

#[test]
fn a_gap_a_repeat_or_a_step_back() {
    for ids in [&["1", "4"][..], &["1", "1"], &["2", "1"], &["4a", "4c"]] {
        assert_eq!(numbered(ids).found(), ["phase-numbering 31:1"], "{ids:?}");
    }
}

#[test]
fn a_fault_in_the_numbers_says_what_was_expected() {
    for (ids, message) in [
        (&["9", "11"][..], "Phase 11 follows Phase 9; expected Phase 10"),
        (&["129", "131"], "Phase 131 follows Phase 129; expected Phase 130"),
        (&["4a", "4c"], "4c follows 4a; expected 4b"),
        (&["1", "3", "2"], "Phase 2 comes after Phase 3; expected the phases in rising order"),
        (&["1", "2", "1"], "Phase 1 is numbered twice; expected each number once"),
    ] {
        assert_eq!(numbered(ids).each("message"), [message]);
    }
}

#[test]
fn numbers_rise_by_value_and_letters_start_again_under_each() {
    for ids in [&["9", "10", "11"][..], &["1a", "1b", "2a"], &["A", "1"]] {
        assert_eq!(numbered(ids).found(), READY, "{ids:?}");
    }
}

#[test]
fn a_part_belongs_to_its_phase() {
    for (parts, expected) in [
        ("#### 2a. Table\n\n#### 2b. Route", None),
        ("1. Read Phase 7 of the old plan.\n2. 3D maps wait.", None),
        ("#### 2a. Table\n\n#### 3b. Route", Some("phase-numbering 35:1")),
        ("#### 2a. Table\n\n#### 2c. Route", Some("phase-numbering 35:1")),
        ("- [ ] **1a (S) — table:** the columns", Some("phase-numbering 33:1")),
    ] {
        let project = edited("Phase 2: Parking\n", &format!("Phase 2: Parking\n\n{parts}\n"));
        assert_eq!(project.found(), Vec::from_iter(expected), "{parts}");
    }
}
