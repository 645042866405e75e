//! Dates, file lists, and what history says of the listed files.

use super::*;

pub const THREE_DAYS: [&str; 3] = ["2026-05-11", "2026-05-12", "2026-05-13"];
const LIST: &str = "**Files changed:** `src/docks/slots.py`";

#[test]
fn three_later_commits_to_one_file_make_a_doc_stale() {
    let project = committed();
    project.edits(SLOTS, &["2026-05-04T23:30:00-07:00", "2026-05-11", "2026-05-12"]);
    assert_eq!(project.found(), HEALTHY);
    assert_eq!(project.edits(SLOTS, &["2026-05-13"]).found(), ["stale-doc 2026-05-04 Fix - Slots.md:8:21"]);
    let message = "`2026-05-04 Fix - Slots` is dated 2026-05-04, and `src/docks/slots.py` has 3 commits since";
    assert_eq!(project.finding()["message"], message);
}

#[test]
fn a_later_date_or_retirement_clears_it() {
    let project = committed();
    let text = project.edits(SLOTS, &THREE_DAYS).read(FIX);
    for field in
        ["last_updated: 2026-05-11T09:00", "last_updated: May 11, 2026", "obsolete: true", "status: superseded"]
    {
        assert_eq!(project.write(FIX, text.replace("tags:", &format!("{field}\ntags:"))).found(), HEALTHY, "{field}");
    }
    for (successor, expected) in [("\"[[Plan - Alerts]]\"", &[][..]), ("\"\"", &["stale-doc"]), ("", &["stale-doc"])] {
        let retired = text.replace("tags:", &format!("superseded_by: {successor}\ntags:"));
        assert_eq!(project.write(FIX, retired).rules(), expected, "{successor}");
    }
    assert_eq!(project.write(FIX, format!("{text}\n## Update — 2026-05-11 16:40\n")).found(), HEALTHY);
    assert_eq!(project.write(FIX, text.replace("date: 2026-05-04\n", "")).rules(), ["stale-doc"]);
}

#[test]
fn a_file_that_is_back_to_what_it_was_is_not_stale() {
    let project = committed();
    let text = project.read(SLOTS);
    project.edits(SLOTS, &THREE_DAYS).write(SLOTS, text).commit("2026-05-14", "Revert");
    assert_eq!(project.found(), HEALTHY);
}

#[test]
fn every_shape_of_list_is_read() {
    let project = committed();
    let text = project.edits(SLOTS, &THREE_DAYS).read(FIX);
    for list in [
        "**files changed**: src/docks/alerts.py; ./src/docks/slots.py (clamped)",
        "- **Files Changed:** `slots.py:12-30`\n- **Status:** done",
        "**Files changed:**\n\n* `src/docks/alerts.py` - calls `clamp()`\n* src/docks/slots.py",
        "**Files changed:** `src/docks/alerts.py`,\n`shop:src/docks/slots.py`",
        "**Files changed:**\n\n| File | Why |\n|---|---|\n| `src\\docks\\slots.py` | `gone.py` |",
        "## Files changed\n\n1. `docks/slots.py`",
        "**New files:** `src/docks/`",
        "**Files changed:** `src/**/s*.py`",
        "**Files changed:** `src/*.py`",
        &format!("**Files changed:** `{}`", project.path(SLOTS).display()),
    ] {
        assert_eq!(project.write(FIX, text.replace(LIST, list)).rules(), ["stale-doc"], "{list}");
    }
}

#[test]
fn an_entry_that_is_no_path_is_never_a_missing_file() {
    let project = committed();
    project.append("tests/slots.py", 1).commit("2026-05-05", "Test");
    project.replace(FIX, "`src/docks/slots.py`", "`slots.py`, `4be91c2`, `~/.profile`");
    assert_eq!(
        project.found(),
        [21, 33, 44].map(|column| format!("unparsed-file-entry 2026-05-04 Fix - Slots.md:8:{column}"))
    );
    assert_eq!(project.check("staleness"), "incomplete: 1 doc with no list of files");
}

#[test]
fn deleted_and_unknown_files_are_one_finding_for_a_doc() {
    let project = committed();
    project.remove(SLOTS).commit("2026-05-11", "Drop").replace(FIX, "slots.py`", "slots.py`, `src/never.py`");
    assert_eq!(project.found(), ["missing-file 2026-05-04 Fix - Slots.md:8:21"]);
    let files = "`src/docks/slots.py` (deleted on 2026-05-11) and `src/never.py` (not in git's history)";
    assert_eq!(project.finding()["message"], format!("`2026-05-04 Fix - Slots` lists {files}"));
    project.write("src/never.py", "not yet committed").replace(FIX, "slots.py`", "slots.py` (deleted)");
    assert_eq!(project.found(), HEALTHY);
}

#[test]
fn a_deletion_on_the_docs_day_is_part_of_its_work() {
    assert_eq!(committed().remove(SLOTS).commit("2026-05-04", "Drop").found(), HEALTHY);
}

#[test]
fn a_rename_is_followed_and_is_no_change() {
    let project = committed();
    project.git(&["mv", SLOTS, "src/docks/stands.py"]);
    project.commit("2026-05-10", "Rename").edits("src/docks/stands.py", &THREE_DAYS[..2]);
    assert_eq!(project.found(), ["renamed-file 2026-05-04 Fix - Slots.md:8:21"]);
    assert_eq!(project.edits("src/docks/stands.py", &THREE_DAYS[2..]).rules(), ["stale-doc", "renamed-file"]);
}

#[test]
fn a_date_more_than_a_day_ahead_is_reported_even_without_git() {
    assert_eq!(spine().replace(PLAN, "2026-05-04", "2026-07-01").found(), HEALTHY);
    assert_eq!(spine().replace(PLAN, "2026-05-04", "2026-07-02").found(), ["future-date Plan - Alerts.md:2:7"]);
}

#[test]
fn docs_with_no_date_or_list_are_counted_and_an_undated_hub_is_not_judged() {
    let project = committed();
    project
        .add(HUB, "\n**Files changed:** `src/gone.py`\n")
        .replace(PLAN, "2026-05-04", "04/05/2026")
        .replace(FIX, LIST, "");
    assert_eq!(project.found(), HEALTHY);
    assert_eq!(project.check("staleness"), "incomplete: 1 doc with no date; 1 doc with no list of files");
}

#[test]
fn counts_equal_those_of_git_log_for_each_file() {
    let project = committed();
    let files = ["a.py", "app/[id]/page.ts", "app/i/page.ts", "é ü.py", "side/b.py", "side/c.py"];
    let mut seed = 2026_u32;
    let mut work = |files: &[&str]| {
        for _ in 0..4 {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let chosen = files.iter().enumerate().filter(|(index, _)| seed >> (8 + index) & 1 == 1);
            chosen.for_each(|(_, file)| _ = project.append(file, 1));
            // The days are in no order, as after a rebase.
            project.commit(&format!("2026-05-{}", 10 + (seed >> 20) % 20), "Work");
        }
    };
    for (branch, strategy) in [("one", "recursive"), ("two", "ours"), ("three", "recursive")] {
        project.git(&["checkout", "-qb", branch]);
        work(&files[4..]);
        project.git(&["checkout", "-q", "main"]);
        work(&files[..4]);
        project.git(&["merge", "--no-ff", "-s", strategy, "-m", "Land", branch]);
    }
    project.replace(FIX, "`src/docks/slots.py`", &files.map(|file| format!("`{file}`")).join(", "));
    for file in files {
        let log =
            project.git(&["--literal-pathspecs", "log", "--oneline", "--full-history", "--no-merges", "--", file]);
        let line = project.run(&["affected", "--format", "json", file]).stdout;
        assert!(
            log.lines().count() > 0 && line.contains(&format!("\"commits_behind\": {}\n", log.lines().count())),
            "{log}\n{line}"
        );
    }
}
