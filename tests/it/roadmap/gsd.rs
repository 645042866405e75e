//! GSD's cursor, directories and plans.

use super::*;

#[test]
fn every_spelling_of_the_cursor_is_read() {
    for (line, column) in [
        ("Phase: 7", 8),
        ("Phase: 07 (repairs) — EXECUTING", 8),
        ("Phase: 7 — Repairs", 8),
        ("Phase: Phase 7.1 (Repairs)", 14),
        ("**Phase:** 07-repairs", 12),
        ("- **Phase**: **7A**", 16),
    ] {
        let project = gsd();
        project.write(STATE, format!("# Project State\n\n{line}\n\nPhase: 2\n"));
        assert_eq!(project.found(), [format!("cursor-range STATE.md:3:{column}")], "{line}");
    }
}

#[test]
fn words_in_place_of_a_number_are_no_fault() {
    for value in
        ["Not started (defining requirements)", "none", "— (12 done)", "12 phases shipped", "100% done", "0 of 3", ""]
    {
        assert_eq!(gsd().cursor(value).found(), HEALTHY, "{value}");
        assert_eq!(gsd().cursor(value).outcomes(), "passed passed passed passed passed", "{value}");
    }
}

#[test]
fn the_cursor_is_under_current_position_and_its_absence_is_said() {
    let project = gsd();
    project.write(STATE, "## Current Position\n\nStatus: Resting\n\n## History\n\nPhase: 8\n");
    assert_eq!(project.found(), HEALTHY);
    assert_eq!(project.outcomes(), "passed skipped passed passed incomplete");
    project.write(ROADMAP, PHASES.replace("[ ]", "[x]")).rows("");
    assert_eq!(project.outcomes(), "passed passed passed passed passed");
}

#[test]
fn a_total_may_count_insertions_named_entries_and_phase_zero() {
    let inserted = "- v1.0: Phases 11-13\n- v1.1: Phases 14-20\n- [x] Phase 11.1: A\n- [x] Phase 13.1: B\n";
    let unnumbered = "## Phases\n- [x] Phase 0: A\n- [x] **Winter check**\n- [x] **Spring check**\n";
    for (start, expected) in [(inserted, &[1, 3, 5, 7, 10, 12][..]), (unnumbered, &[1, 2, 3])] {
        let project = gsd();
        project.write(ROADMAP, format!("{start}- [ ] Phase 14: C\n")).rows("");
        let is_allowed = |total: &u64| {
            !project.cursor(&format!("14 of {total}")).found().iter().any(|it| it.starts_with("cursor-total"))
        };
        assert_eq!((0..=13).filter(is_allowed).collect::<Vec<_>>(), expected, "{start}");
    }
}

#[test]
fn the_total_may_be_any_count_or_highest_number() {
    let roadmap = "\
## Milestones

- ✅ **v1.0** - Phases 11-12 (shipped)

## Phases

### v1.1 Now

- [ ] **Phase 13: A**
- [ ] **Phase 13.1: B**
- [ ] **Phase 14: C**
- [ ] **Phase 15: D**

### v2.0 Later (Phases 16-25)

- [ ] **Phase 16: E**
- [ ] **Phase 17: F**
- [ ] **Phase 18: G**
- [ ] **Phase 999.1: Idea**
";
    let project = gsd();
    project.write(ROADMAP, roadmap).rows("");
    let allowed: Vec<_> =
        (1..=26).filter(|total| project.cursor(&format!("13 of {total}")).found().is_empty()).collect();
    // Milestones: 2, 3, 4 and 10. Live: 6 and 7. Overall: 15 and 16. Highest: 15, 18 and 25.
    assert_eq!(allowed, [2, 3, 4, 6, 7, 10, 15, 16, 18, 25]);
    let finding = project.cursor("13 of 12").finding();
    assert_eq!((&finding["severity"], &finding["fixable"]), (&"minor".into(), &false.into()));
    assert_eq!(project.found(), ["cursor-total STATE.md:3:14"]);
}

#[test]
fn the_phase_may_be_above_the_milestones_count() {
    let project = gsd();
    project.write(ROADMAP, "### Phase 7: A\n### Phase 8: B\n").rows("");
    assert_eq!(project.cursor("8 of 2").found(), HEALTHY);
    assert_eq!(project.cursor("8 of 3+").found(), HEALTHY);
}

#[test]
fn legal_directory_names() {
    for name in ["2", "02", "2-hire", "02-01-hire", "SPK-02-hire", "00-setup", "999.1-idea"] {
        assert_eq!(gsd().directories(&["01-docks", name]).found(), HEALTHY, "{name}");
    }
    for name in ["04-repairs", "02.1-locks", "02a-locks"] {
        assert_eq!(gsd().directories(&[name]).found(), [format!("orphan-dir phases/{name}")]);
    }
    for name in ["hire", "phase-2", "02_hire", "v1.0-phases"] {
        let project = gsd();
        assert_eq!(project.directories(&["02", name]).found(), [format!("dir-name phases/{name}")]);
        assert_eq!(project.finding()["severity"], "minor");
    }
    assert_eq!(gsd().directories(&["02-hire", "2-rent", "SPK-02"]).found(), ["dir-collision phases/SPK-02"]);
}

fn with_papers(names: &[&str]) -> Vec<String> {
    let project = gsd();
    for name in names {
        project.write(&format!(".planning/phases/01-docks/{name}.md"), "# Notes\n");
    }
    project.found_with(&["--ignore", "roadmap/unfinished-plan"])
}

#[test]
fn a_summary_needs_a_plan() {
    let found = with_papers(&["01-01-PLAN", "01-01-SUMMARY", "01-02-SUMMARY", "01-03-SUMMARY"]);
    assert_eq!(found, ["orphan-summary phases/01-docks/01-02-SUMMARY.md"]);
    assert_eq!(with_papers(&["SUMMARY", "01-CONTEXT"]), ["orphan-summary phases/01-docks/SUMMARY.md"]);
    for names in [
        ["01-01-map-PLAN", "01-01-SUMMARY"],
        ["01-01-PLAN", "01-SUMMARY"],
        ["PLAN", "01-01-SUMMARY"],
        ["plans/PLAN-01", "01-01-SUMMARY"],
    ] {
        assert_eq!(with_papers(&names), HEALTHY, "{names:?}");
    }
}

#[test]
fn plan_numbers_run_without_gaps() {
    assert_eq!(with_papers(&["01-01-PLAN", "01-04-PLAN", "01-02-NOTES"]), ["plan-gap phases/01-docks"]);
    assert_eq!(with_papers(&["01-02-PLAN", "01-03-PLAN", "01-PLAN"]), HEALTHY);
    let project = gsd();
    project.write(".planning/phases/02/02-01-PLAN.md", "").write(".planning/phases/02/02-04-PLAN.md", "");
    assert_eq!(project.finding()["message"], "the plans in `02` jump from 01 to 04");
}

#[test]
fn a_complete_milestone_has_no_unstarted_phase() {
    let project = gsd();
    project.replace(STATE, "Ready to execute", "v1.0 milestone complete").directories(&["02-hire"]);
    assert_eq!(project.found(), ["unfinished-milestone STATE.md:4:9"]);
    assert_eq!(project.finding()["message"], "the milestone is called complete, but Phase 3 has not been started");
    project.write(STATE, "---\ngsd_state_version: 1\nmilestone: v1.0\nstatus: milestone_complete\n---\nPhase: 2\n");
    assert_eq!(project.found(), ["unfinished-milestone STATE.md:4:9"]);
    assert_eq!(project.write(".planning/MILESTONES.md", "").found(), HEALTHY);
    project.replace(ROADMAP, "- [ ] **Phase 3", "### V1.0\n- [ ] **Phase 3");
    assert_eq!(project.found(), ["unfinished-milestone STATE.md:4:9"]);
    assert_eq!(project.replace(ROADMAP, "V1.0", "v1.1").found(), HEALTHY);
}

#[test]
fn the_progress_table_agrees_with_the_checkboxes() {
    let with_progress = |rows: &str| {
        let table = "## Progress\n\n| Phase | Plans | Status |\n|---|---|---|\n";
        gsd().write(ROADMAP, format!("{PHASES}{table}{rows}\n")).found()
    };
    assert_eq!(with_progress("| 1. Docks | 0/2 | In progress |"), ["progress-mismatch ROADMAP.md:17:20"]);
    assert_eq!(with_progress("| Phase 02 | 2/2 | ✓ Complete |"), ["progress-mismatch ROADMAP.md:17:20"]);
    assert_eq!(with_progress("| 1 | | Complete |\n| 2 | | Planned |\n| 3 | | Deferred |\n| 2-3 | | Done |"), HEALTHY);
    assert_eq!(with_progress("| 2. Old | | Complete |\n| 2. Hire | | Half way |\n| 9 | | Done |"), HEALTHY);
}

#[test]
fn requirements_may_be_absent_only_between_milestones() {
    let project = gsd();
    project.remove(REQUIREMENTS).cursor("3").write(ROADMAP, PHASES.replace("[ ]", "[x]"));
    assert_eq!(project.found(), ["missing-doc REQUIREMENTS.md"]);
    assert_eq!(project.finding()["severity"], "minor");
    assert_eq!(project.write(".planning/milestones/v1.0-ROADMAP.md", "").found(), HEALTHY);
    assert_eq!(project.outcomes(), "passed passed passed passed passed");
    assert_eq!(project.cursor("2").write(ROADMAP, PHASES).found(), ["missing-doc REQUIREMENTS.md"]);
    assert_eq!(project.remove(ROADMAP).found(), ["missing-doc ROADMAP.md"]);

    for (roadmap, is_excused) in [
        ("- ✅ **v1.0** - Phases 1-3", true),
        ("<details>\n- [x] Phase 1: A\n- [x] Phase 2: B\n</details>", true),
        ("- ✅ **v1.0** - Phases 1-3\n### Phase 3: C", true),
        ("- ✅ **v1.0** - Phases 1-3\n### ✓ Phase 4: D", true),
        ("- ✅ **v1.0** - Phases 1-3\n### Phase 4: D\n## Progress\n| Phase | Status |\n|-|-|\n| 4 | Done |", true),
        ("- ✅ **v1.0** - Phases 1-3\n### Phase 4: D", false),
        ("- 🚧 **v1.0** - Phases 1-3\n- [x] Phase 2: B", false),
    ] {
        let found = gsd().remove(REQUIREMENTS).cursor("2").write(ROADMAP, roadmap).found();
        assert_eq!(found, Vec::from_iter((!is_excused).then_some("missing-doc REQUIREMENTS.md")), "{roadmap}");
    }
}
