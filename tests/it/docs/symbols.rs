//! Identifiers and environment variables.

use super::{GUIDE, NONE, after_editing, events, repository, subjects};

#[test]
fn a_name_with_the_shape_of_code_is_a_symbol() {
    let guide =
        "`count_slots()`, `Dock::freeSlots`, `DOCK_LIMIT=3`, `<SlotList />`, **slot_total**, `counter`, count_slots\n";
    let code = "count_slots freeSlots DOCK_LIMIT SlotList slot_total counter\n";
    let project = after_editing(guide, &[("src/docks.ts", code, "")]);
    assert_eq!(subjects(&project), ["count_slots", "freeSlots", "DOCK_LIMIT", "SlotList", "slot_total"]);
    assert_eq!(events(&project)[0], "`count_slots` was removed from src/docks.ts: Tidy up");
}

#[test]
fn a_name_that_the_code_has_in_any_form_is_left_alone() {
    let guide = "`max_retries`, `SHOP_API_URL`, `dry_run`, `moved_on`, `RUST_LOG`, `never_was`, `only_in_script`\n";
    let before = "max_retries SHOP_API_URL dry_run moved_on RUST_LOG\n";
    let after = "MaxRetries prefix = 'SHOP_'; api_url; '--dry-run'\n";
    let files = [("a.go", before, after), ("ci.yml", "", "moved_on: 1\n"), ("run.sh", "only_in_script\n", "")];
    assert_eq!(subjects(&after_editing(guide, &files)), NONE);
}

#[test]
fn a_name_that_the_code_puts_together_is_left_alone() {
    let guide = "`dock_2`, `BIKE_SHOP_API_URL`, `BIKE_SHOP_URL`, `dock_count`\n";
    let before = "dock_2 BIKE_SHOP_API_URL BIKE_SHOP_URL dock_count\n";
    let after = "f'dock_{n}'; prefix = 'BIKE_SHOP_'; env('API_URL'); url; count\n";
    assert_eq!(subjects(&after_editing(guide, &[("a.py", before, after)])), ["BIKE_SHOP_URL", "dock_count"]);
}

#[test]
fn a_name_that_was_only_in_a_comment_is_left_alone() {
    let files = [("a.js", "/*\n * Made with get_design.\n */\n// See other_tool.\ncount_slots()\n", "")];
    assert_eq!(subjects(&after_editing("`get_design`, `other_tool`, `count_slots`\n", &files)), ["count_slots"]);
}

#[test]
fn docs_and_lock_files_do_not_keep_a_name_alive() {
    let files =
        [("a.py", "count_slots\n", ""), ("CHANGELOG.md", "", "count_slots\n"), ("uv.lock", "", "count_slots\n")];
    assert_eq!(subjects(&after_editing("`count_slots`\n", &files)), ["count_slots"]);
}

#[test]
fn a_name_is_followed_to_the_last_file_that_had_it() {
    let project =
        after_editing("`count_slots`\n", &[("a.py", "count_slots\n", "a\n"), ("b.py", "b\n", "count_slots\n")]);
    assert_eq!(events(project.write("b.py", "b\n")), ["`count_slots` was removed from b.py (not yet committed)"]);
    project.commit("2026-05-12", "Drop it").append("b.py", 1).commit("2026-05-13", "Later");
    assert_eq!(events(&project), ["`count_slots` was removed from b.py: Drop it"]);
}

#[test]
fn a_name_that_went_before_the_guide_cited_it_is_left_alone() {
    let project = after_editing("# Shop\n", &[("a.py", "count_slots\n", "")]);
    assert_eq!(subjects(project.write(GUIDE, "`count_slots`\n").commit("2026-05-12", "Write")), NONE);
}

#[test]
fn a_name_lives_on_in_a_tracked_file_that_is_ignored_or_not_checked_out() {
    let project = repository("`count_slots` and `count_docks`\n", &[]);
    project
        .write("a.py", "count_slots count_docks\n")
        .write("far/b.py", "count_slots\n")
        .write("lib/c.py", "count_docks\n");
    project.commit("2026-05-05", "Code").replace(GUIDE, "and", "or").commit("2026-05-06", "Reword");
    project.write("a.py", "").write(".gitignore", "lib/\n").commit("2026-05-11", "Tidy up");
    project.git(&["update-index", "--skip-worktree", "far/b.py"]);
    assert_eq!(subjects(project.remove("far")), NONE);
}

#[test]
fn a_decorator_is_taken_to_be_a_frameworks() {
    let project = after_editing("`@UseGuards(Staff)` and `count_slots`\n", &[("a.ts", "UseGuards count_slots\n", "")]);
    assert_eq!(subjects(&project), ["count_slots"]);
}
