//! Only the files that a step plan says exist are looked up.

use super::*;

fn with_entry(entry: &str) -> Project {
    project(&SUPERPOWERS.replace("Modify: `src/fleet/bikes.py`", entry))
}

#[test]
fn a_file_to_modify_or_to_follow_must_exist() {
    for entry in [
        "Modify: `src/gone.py:10-20`",
        "**Modify:** `src/fleet/bikes.py`, `src/gone.py`",
        "Update src/gone.py to send it",
        "Do it as before (see [the code](../src/gone.py)).",
    ] {
        assert_eq!(with_entry(entry).each("rule"), ["plan/broken-reference"], "{entry}");
    }
    let action = "Modify `src/gone.py`.";
    assert_eq!(
        found(GSD, "Write `full_docks()`, for docks with free < 1 && open.", action),
        ["broken-reference 14:19"]
    );
}

#[test]
fn any_other_path_may_be_absent() {
    for entry in [
        "Test: `src/gone.py`",
        "Modify: `src/gone.py` (or create it)",
        "Modify: `src/gone.py` if it has the handler",
        "Modify: `src/fleet/alerts.py`",
        "Modify: none",
        "Modify: `@/lib/gone.ts`",
        "The job will update `src/gone.py`",
        "The logic is like `src/gone.py`",
    ] {
        assert_eq!(with_entry(entry).found(), READY, "{entry}");
    }
}

#[test]
fn the_file_may_come_from_a_sibling_plan_or_a_submodule() {
    let project = with_entry("Modify: `src/maps/tiles.py`");
    assert_eq!(project.found().len(), 1);
    project.write("docs/maps.md", SUPERPOWERS.replace("fleet/alerts", "maps/tiles"));
    assert_eq!(project.found(), READY);
    project.remove("docs/maps.md").write(".gitmodules", "[submodule \"maps\"]\n\tpath = src/maps\n");
    assert_eq!(project.found(), READY);
}

#[test]
fn prose_excuses_the_paths_of_a_forge_plan_too() {
    for text in [
        "**`adapters.md` dropped.** It repeated the guide.",
        "Workers write to `runs/<day>/totals.md`.\n\nThe merge reads `totals.md`.",
        "### Mail (stays in postroom)\n\n`bin/spool.sh` sends it.",
    ] {
        assert_eq!(crate::plan::with_section("Architecture", text).found(), READY, "{text}");
    }
}

#[test]
fn a_finished_forge_plan_is_held_against_todays_files_only_by_a_gate() {
    let project = crate::plan::edited("status: review", "status: completed");
    project.remove("src/fleet/bikes.py");
    assert!(project.found().is_empty() && reason(&project, "references").contains("finished"));
    assert_eq!(project.found_with(&["--strict"]).len(), 1);
}
