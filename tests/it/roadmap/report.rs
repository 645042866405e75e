//! The `report` format.

use insta::assert_snapshot;

use super::*;
use crate::support::NOW;

fn report(project: &Project) -> String {
    project.run(&["roadmap", ".", "--now", NOW]).stdout
}

#[test]
fn healthy_is_one_line() {
    assert_eq!(report(&cadence()), ".planning: healthy - cadence, 3 phases, 3 requirements\n");
}

#[test]
fn issues_are_a_short_list() {
    let project = cadence();
    project.replace(STATE, "of 3", "of 4").replace(ROADMAP, "[x]", "[X]").directories(&["5", "6"]);
    project.rows(&(1..=5).map(|n| format!("| DOCK-0{n} | 1 | Pending |\n")).collect::<String>());
    assert_snapshot!(report(&project), @r"
    .planning: issues - 4 major, 1 info (cadence, 3 phases, 5 requirements)

    major roadmap/status-drift
      .planning/ROADMAP.md:5:1: Phase 1 is ticked, but DOCK-01, DOCK-02, DOCK-03 and 2 more are not complete
        .planning/REQUIREMENTS.md:7:17: DOCK-01 is Pending
        .planning/REQUIREMENTS.md:8:17: DOCK-02 is Pending
        .planning/REQUIREMENTS.md:9:17: DOCK-03 is Pending
        and 2 more
      help: Mark what was delivered Complete and move the rest to a later phase, or untick the phase.

    major roadmap/cursor-total (fixable)
      .planning/STATE.md:3:13: the cursor counts 4 phases, but the roadmap lists 3
      help: Change the total to 3.

    major roadmap/orphan-dir
      .planning/phases/5: this directory is for phase 5, but the roadmap has phases 1, 2 and 3
      .planning/phases/6: this directory is for phase 6, but the roadmap has phases 1, 2 and 3
      help: Add the phase with /cad-phase, or move the directory out of phases/.

    info roadmap/nonstandard-spelling
      .planning/ROADMAP.md:5:1: Cadence's own reader would miss this spelling of a phase list line
      help: Write `- [x] **Phase 1: Docks**`.
    ");
}

#[test]
fn each_fault_of_a_gsd_project_is_worded() {
    let project = gsd();
    let roadmap = "- [ ] Phase 1: Docks\n- [ ] Phase 2: Hire\n- [ ] Phase 4: Bills\n- [ ] Phase 4: Billing\n";
    project.write(ROADMAP, format!("{roadmap}## Progress\n| Phase | Status |\n|-|-|\n| 2 | Done |\n"));
    project.cursor("4 of 9").directories(&["02-hire", "02-rent", "notes"]).write(".planning/config.json", "{,}");
    project.write(".planning/phases/02-hire/02-01-SUMMARY.md", "");
    project
        .rows("| A-01 | 1 | Done |\n| A-02 | 3 | Soon |\n| A-03 | TBD | Pending |\n| A-04 | Later | |\n| A-05 | 1 |");
    assert_snapshot!(report(&project), @r"
    .planning: issues (1 check incomplete) - 6 major, 6 minor, 4 info (gsd, 3 phases, 4 requirements)

    major roadmap/requirement-phase
      .planning/REQUIREMENTS.md:8:10: A-02 belongs to phase 3, but the roadmap has phases 1, 2 and 4
      .planning/REQUIREMENTS.md:10:10: A-04 has `Later` for its phase, which names none in the roadmap
      help: Name a roadmap phase, as `Phase N`. If it has shipped, move the row out; if it waits, mark it Deferred.

    major roadmap/status-drift
      .planning/ROADMAP.md:1:1: Phase 1 is not ticked, but A-01 is complete
        .planning/REQUIREMENTS.md:7:14: A-01 is Done
      help: Tick the phase if it is finished, or set its rows back to Pending.

    major roadmap/phase-gap
      .planning/ROADMAP.md:3:1: Phase 3 is missing before Phase 4; numbers run without gaps
      help: Add what is missing or renumber the phases, with /gsd-phase.

    major roadmap/phase-duplicate
      .planning/ROADMAP.md:4:1: Phase 4 is declared again here; each number belongs to one phase
        .planning/ROADMAP.md:3:1: Phase 4 is `Bills`
      help: Remove one, or renumber it with /gsd-phase.

    major roadmap/invalid-config
      .planning/config.json:1:2: config.json is not JSON: key must be a string
      help: Fix the syntax here. JSON allows no comments and no comma before a closing bracket.

    minor roadmap/requirement-status
      .planning/REQUIREMENTS.md:8:14: A-02 has the status `Soon`; expected Pending, In Progress, Blocked, Complete or Deferred
      .planning/REQUIREMENTS.md:10:17: A-04 has no status; expected Pending, In Progress, Blocked, Complete or Deferred
      help: Start with one of those, and put any detail in brackets: `Complete (02-01)`.

    minor roadmap/traceability-table
      .planning/REQUIREMENTS.md:11:1: the row of A-05 has 2 cells, and needs 3
      help: Give the row a cell for each column, with `|` between them.

    minor roadmap/cursor-total
      .planning/STATE.md:3:13: the cursor counts 9 phases, but the roadmap runs to phase 4
      help: Set the total to the milestone's phase count or its highest phase number.

    minor roadmap/dir-collision
      .planning/phases/02-rent: `02-hire` and `02-rent` are each read as the directory of phase 2
        .planning/phases/02-hire: the same number
      help: Keep one: merge them, renumber one, or archive the one from an earlier milestone.

    minor roadmap/dir-name
      .planning/phases/notes: the name `notes` is not a phase number and a slug, such as `02-docks`
      help: Rename it, or move it out of phases/ if it does not belong to a phase.

    info roadmap/unassigned-requirement
      .planning/REQUIREMENTS.md:9:10: A-03 is assigned to no phase
      help: Name the phase that delivers it, or mark it Deferred.

    info roadmap/skipped-phase
      .planning/ROADMAP.md:2:1: Phase 2 is not ticked, but the cursor has moved on to Phase 4
        .planning/STATE.md:3:8: the cursor
      help: Tick it if it is finished. If it was put off on purpose, nothing needs to change.

    info roadmap/progress-mismatch
      .planning/ROADMAP.md:8:7: the Progress table calls Phase 2 complete, but its entry is not ticked
        .planning/ROADMAP.md:2:1: not ticked
      help: Change whichever of the two is out of date.

    info roadmap/orphan-summary
      .planning/phases/02-hire/02-01-SUMMARY.md: there is no plan for 02-01-SUMMARY.md
      help: Restore the plan, or give the summary the number of the plan that it reports on.

      consistency incomplete: a row of the traceability table does not parse
    ");
}

#[test]
fn what_did_not_run_is_listed() {
    assert_snapshot!(report(cadence().remove(ROADMAP).replace(STATE, "Updated", "Udpated")), @r"
    .planning: issues (2 checks not run, 1 check incomplete) - 1 critical, 1 major (cadence, 3 requirements)

    critical roadmap/missing-doc
      .planning/ROADMAP.md: ROADMAP.md is missing
      help: Restore it from git, or write it with /cad-new-project.

    major roadmap/cursor-shape
      .planning/STATE.md:6:1: the cursor lacks `Updated` and has the extra line `Udpated: 2026-06-10`; it is exactly Phase, Status, Next and Updated
      help: Write the four as `Field: value`, and nothing else.

      roadmap and consistency not run: ROADMAP.md is missing
      requirements incomplete: ROADMAP.md is missing
    ");
}

#[test]
fn an_error_has_its_hint() {
    assert_snapshot!(report(&Project::new()), @r"
    .planning: error: there is no directory .planning
      Start a project with /cad-new-project or /gsd-new-project, or name the folder that holds .planning/.
    ");
}

#[test]
fn a_long_run_is_cut_short_and_users_text_is_inert() {
    let report = report(cadence().rows(&"| A-\u{1b}[2J | 9 | Pending |\n".repeat(30)));
    assert_eq!(report.matches("belongs to phase 9").count(), 25);
    assert!(report.contains("A-\\u{1b}[2J") && report.contains("5 more of the same rules not shown"), "{report}");
}
