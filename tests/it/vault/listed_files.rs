//! Entries of a file list that are remarks, lie outside the checkout, or name a file that has moved or gone.

use super::staleness::THREE_DAYS;
use super::*;

fn listing(files: &str) -> Project {
    let project = committed();
    project.replace(FIX, "`src/docks/slots.py`", files);
    project
}

#[test]
fn a_loose_word_among_paths_is_a_remark() {
    for remark in ["tests", "Migrations", "Node.js upgrade"] {
        let project = listing(&format!("`src/docks/slots.py`, {remark}"));
        assert_eq!(project.edits("tests/test_map.py", &THREE_DAYS).found(), HEALTHY, "{remark}");
    }
}

#[test]
fn a_file_with_no_ending_counts_without_backticks() {
    for (files, edited) in [
        ("`src/docks/slots.py`, Makefile", "Makefile"),
        ("`src/docks/slots.py` and bin/deploy.", "bin/deploy"),
        ("src/docks/slots.py, Makefile.", "Makefile"),
        ("**Makefile**", "Makefile"),
    ] {
        assert_eq!(listing(files).edits(edited, &THREE_DAYS).rules(), ["stale-doc"], "{files}");
    }
}

#[test]
fn a_list_ends_where_other_facts_begin() {
    let label = "**Files changed:** `src/docks/slots.py`";
    for (list, is_listed) in [
        ("**Files changed:** `src/docks/slots.py`\n- `gone.py`", true),
        ("**Files changed:** `src/docks/slots.py`,\n`gone.py`", true),
        ("- **Files changed:**\n- `gone.py`", true),
        ("- **Files changed:** `src/docks/slots.py`\n  - `gone.py`", true),
        ("- **Files changed:** `src/docks/slots.py`\n- `gone.py` was not touched", false),
        ("- **Files changed:**\n- Unlike `gone.py`", false),
        ("**Files changed:** `src/docks/slots.py`\n\n- Unlike `gone.py`", false),
        ("**Files changed:** `src/docks/slots.py`,\n## After `gone.py`", false),
        ("**Files changed:** `src/docks/slots.py`,\n**Cause:** `gone.py`", false),
    ] {
        let found = committed().replace(FIX, label, list).rules();
        assert_eq!(found, Vec::from_iter(is_listed.then_some("missing-file")), "{list}");
    }
}

#[test]
fn a_path_outside_the_checkout_is_not_checked() {
    for path in ["../vans/routes.py", "/etc/docks.conf", "~/docks/keys.json"] {
        assert_eq!(listing(&format!("`{path}`")).rules(), ["unparsed-file-entry"], "{path}");
    }
}

#[test]
fn a_file_said_to_be_removed_need_never_have_been_committed() {
    assert_eq!(listing("`src/docks/draft.py` (removed)").found(), HEALTHY);
}

#[test]
fn a_file_deleted_in_a_full_clone_is_missing_though_its_commit_added_another() {
    let project = committed();
    project.remove(SLOTS).append("src/docks/map.py", 30).commit("2026-05-11", "Replace");
    assert_eq!(project.rules(), ["missing-file"]);
}

#[test]
fn a_file_that_a_merge_dropped_is_deleted_on_no_day() {
    let project = listing("`src/docks/map.py`");
    project.git(&["checkout", "-qb", "side"]);
    project.append("src/docks/map.py", 30).commit("2026-05-04", "Draw").git(&["checkout", "-q", "main"]);
    project.git(&["merge", "--no-ff", "-s", "ours", "-m", "Land", "side"]);
    assert_eq!(project.finding()["message"], "`2026-05-04 Fix - Slots` lists `src/docks/map.py` (deleted)");
    project.replace(PLAN, "date: 2026-05-04\n", "").replace(PLAN, "alerts.py", "map.py");
    assert_eq!(project.rules(), ["missing-file"; 2]);
}

#[test]
fn a_renamed_file_whose_old_path_is_in_use_again_needs_no_new_entry() {
    let project = committed();
    project.git(&["mv", SLOTS, "src/docks/stands.py"]);
    assert_eq!(project.commit("2026-05-10", "Rename").edits(SLOTS, &["2026-05-11"]).found(), HEALTHY);
}

#[test]
fn a_new_path_that_a_list_cannot_hold_is_reported_without_a_fix() {
    for path in ["src/docks/bike stands.py", "src/docks/bike`stands.py"] {
        let project = committed();
        project.git(&["mv", SLOTS, path]);
        let finding = project.commit("2026-05-10", "Rename").finding();
        assert_eq!((&finding["rule"], &finding["fixable"]), (&"vault/renamed-file".into(), &false.into()), "{path}");
    }
}

#[test]
fn a_dated_hub_is_judged_if_it_has_a_list() {
    let project = committed();
    assert_eq!(project.replace(HUB, "tags:", "date: 2026-05-04\ntags:").check("staleness"), "passed");
    assert_eq!(project.add(HUB, "\n**Files changed:** `src/gone.py`\n").found(), ["missing-file Docks.md:14:21"]);
}

#[test]
fn an_entry_whose_checkout_cannot_be_read_is_counted_with_the_cause() {
    let project = listing("`src/docks/slots.py`, `courier:routes.py`");
    project
        .write("../vault/courier/Routes/Routes.md", "---\ntags:\n  - type/spine\n---\n")
        .write("../vans/routes.py", "");
    let reason = check_of(&project.vault(&["--repo", "courier=../vans"]), "staleness");
    assert!(reason.starts_with("incomplete: 1 doc about `courier`, where "), "{reason}");
    assert!(reason.ends_with("vans is not a git checkout"), "{reason}");
}
