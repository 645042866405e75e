//! The proof that a thing existed while a guide cited it.

use super::{GUIDE, NONE, SLOTS, after_removing, delete, events, move_file, repository, subjects};

const LINE: &str = "Slots are counted in `src/docks/slots.py`.\n";

#[test]
fn a_finding_names_the_commit_with_its_date_and_subject() {
    let project = after_removing(LINE, &[SLOTS]);
    let hash = project.git(&["rev-parse", "HEAD"]);
    let finding = &project.append("later.py", 1).commit("2026-05-12", "Later").audit(&["docs"]).findings()[0];
    assert_eq!(finding["commit"], serde_json::json!({ "hash": hash, "date": "2026-05-11", "subject": "Tidy up" }));
    assert_eq!(finding["message"], format!("`{SLOTS}` was removed in {} (2026-05-11, \"Tidy up\")", &hash[..7]));
}

#[test]
fn a_deletion_counts_before_it_is_committed() {
    let project = repository(LINE, &[SLOTS]);
    assert_eq!(events(delete(&project, SLOTS)), ["`src/docks/slots.py` was removed (not yet committed)"]);
    project.git(&["add", "-A"]);
    assert_eq!(events(&project), ["`src/docks/slots.py` was removed (not yet committed)"]);
}

#[test]
fn a_line_that_was_written_after_the_removal_means_something_else() {
    let project = after_removing("# Shop\n", &[SLOTS]);
    assert_eq!(subjects(project.write(GUIDE, LINE)), NONE);
    assert_eq!(subjects(project.commit("2026-05-12", "Write")), NONE);
}

#[test]
fn the_last_removal_is_the_one_that_counts() {
    let project = after_removing(LINE, &[SLOTS]);
    assert_eq!(subjects(project.append(SLOTS, 2).commit("2026-05-12", "Restore")), NONE);
    delete(&project, SLOTS).commit("2026-05-13", "Drop again");
    assert_eq!(events(&project), ["`src/docks/slots.py` was removed: Drop again"]);
}

#[test]
fn a_line_stays_stale_when_it_is_reworded_renamed_or_moved_to_another_guide() {
    let project = after_removing(LINE, &[SLOTS]);
    project.replace(GUIDE, "are counted", "are added up").commit("2026-05-12", "Reword");
    assert_eq!(subjects(&project), [SLOTS]);
    move_file(&project, GUIDE, "CLAUDE.md").write("README.md", "# Shop\n").commit("2026-05-13", "Rename");
    assert_eq!(subjects(&project), [SLOTS]);
    project.write("README.md", project.read("CLAUDE.md")).write("CLAUDE.md", "See the README.\n");
    assert_eq!(subjects(project.commit("2026-05-14", "Move the line")), [SLOTS]);
}

#[test]
fn a_guide_from_a_branch_is_stale_if_the_file_went_meanwhile() {
    let project = repository("# Shop\n", &[SLOTS]);
    project.git(&["branch", "guide"]);
    delete(&project, SLOTS).commit("2026-05-05", "Drop slots").git(&["checkout", "-q", "guide"]);
    project.write(GUIDE, LINE).commit("2026-05-06", "Write").git(&["checkout", "-q", "main"]);
    project.git(&["merge", "-q", "--no-edit", "guide"]);
    assert_eq!(events(&project), ["`src/docks/slots.py` was removed: Drop slots"]);
}

#[test]
fn history_is_not_read_when_every_reference_resolves() {
    let guide = "# Slots\n\n`src/docks/slots.py`, [top](#slots), `count_slots()` and `make test`.\n";
    let project = repository(guide, &[SLOTS]);
    project.write("Makefile", "test:\n").write(SLOTS, "def count_slots(): pass\n");
    let run = project.audit(&["docs", "--verbose"]);
    assert_eq!(run.target()["counts"]["references"], 4);
    assert!(!run.stderr.contains(" git "), "{}", run.stderr);
    assert!(delete(&project, SLOTS).audit(&["docs", "--verbose"]).stderr.contains(" git "));
}
