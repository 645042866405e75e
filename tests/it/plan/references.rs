//! The paths that a plan cites.

use super::*;

/// The broken paths when this is the Current State, or Phase 2's first lines.
fn broken(section: &str, text: &str) -> Vec<String> {
    let heading = if section == "Phases" { "### Phase 2: Parking\n".into() } else { format!("## {section}\n") };
    let project = edited(&heading, &format!("{heading}\n{text}\n"));
    project.write("docs/fees.md", "").write("src/target/aim.py", "").write("docs/old/radio notes.md", "");
    project.each("subject")
}

#[test]
fn a_missing_file_is_one_finding_where_it_is_first_spelled_out() {
    let project =
        with_section("Current State", "See `rides.py` and `src/fleet/rides.py:12`, then `src/fleet/rides.py`.");
    assert_eq!(project.found(), ["broken-reference 19:21"]);
    assert_eq!(project.finding()["related"].as_array().unwrap().len(), 2);
    assert_eq!(project.counts(["references", "references_broken"]), [1, 1]);
}

#[test]
fn a_moved_file_is_suggested() {
    assert!(
        edited("src/fleet/bikes.py", "src/bikes.py").each("help")[0].starts_with("Did you mean `src/fleet/bikes.py`?")
    );
}

#[test]
fn claims_that_a_missing_file_exists() {
    for (section, text, path) in [
        ("Companion Plans", "- [Zones](zones.md#prices)", "zones.md"),
        ("Companion Plans", "- docs/zones.md sets the zones.", "docs/zones.md"),
        ("Dependencies", "| Dependency |\n|-|\n| `config/radio.yaml` |", "config/radio.yaml"),
        ("Current State", "The notes are in `docs/gone/`.", "docs/gone/"),
        ("Current State", "`rides.py:88` ends a ride.", "rides.py"),
        ("Current State", "`src/rides.py` (deprecated) ends a ride.", "src/rides.py"),
        ("Current State", "The build script `scripts/pack.sh` runs nightly.", "scripts/pack.sh"),
        ("Current State", "New rides go through `src/rides.py`.", "src/rides.py"),
        ("Current State", "The main repo has `src/rides.py`.", "src/rides.py"),
        ("Phases", "Add a flag to `src/rides.py`.", "src/rides.py"),
        ("Phases", "Create `src/new.py` from `src/rides.py`.", "src/rides.py"),
        ("Phases", "| Action | Path |\n|-|-|\n| Modify | `src/rides.py` |\n| Create | `src/new.py` |", "src/rides.py"),
    ] {
        assert_eq!(broken(section, text), [path], "{text}");
    }
}

#[test]
fn spellings_of_files_that_exist() {
    let text = "`src/fleet/bikes.py:12,40-44`, `bikes.py:~90`, `fleet/bikes.py::Bike`, `src\\fleet\\bikes.py`, `fees.md` §3,\n\
                `docs/old/`, [notes](old/radio%20notes.md), [fees](./fees.md) and `aim.py:3`.";
    assert_eq!(broken("Current State", text), READY);
}

#[test]
fn a_builds_output_is_not_searched() {
    let project = edited("src/fleet/bikes.py", "aim.py");
    project.write("target/aim.py", "").write("Cargo.toml", "");
    assert_eq!(project.found(), ["broken-reference 19:2"]);
}

#[test]
fn what_is_no_path_or_cannot_be_checked() {
    let text = "`lib/*.sh`, `x.{service,timer}`, `out/<day>.csv`, `$ROOT/x.py`, `~/x.py`, `/tmp/x.py`, `/park`, `/api/v1/locks`,\n\
                `acme/locks`, `feature/locks`, S/M/L, and/or, Node.js, `response.json`, https://example.com/a/b.md.\n\
                It logs to `state/locks.jsonl`, under `spool/`.\n\n```\ncat src/gone.py\n```\n\n<!-- src/gone.py -->";
    assert_eq!(broken("Current State", text), READY);
}

#[test]
fn planned_files_need_not_exist_anywhere_in_the_plan() {
    for text in [
        "Write `src/zones.py`. Then `zones.py` is tested.",
        "- `src/zones.py` (new)",
        "Create a job for the nightly count of zones at `src/zones.py`. Cover it with `src/test_zones.py`.",
        "Put the parser in `src/zones.py`.",
        "**Files created:**\n- `src/zones.py`",
        "`src/zones.py` does not exist yet.",
        "```\nsrc/\n  zones.py  # NEW\n```\n\nThe worker calls `src/zones.py`.",
        "Move `src/fleet/bikes.py` to `src/zones.py`.",
        "1. **The tests** in `src/test_zones.py`, on three zones.\n2. **The check** `src/check.sh`: every zone.",
    ] {
        assert_eq!(broken("Phases", text), READY, "{text}");
    }
}

#[test]
fn the_files_of_an_option_need_not_exist() {
    assert_eq!(edited("which needs masts", "driven by `src/masts.py`").found(), READY);
}

#[test]
fn files_of_another_repository_are_not_looked_for() {
    for text in [
        "`lib/radio.c` in firmware sends it, as does `lib/mast.c` (firmware).",
        "The firmware repo has `lib/radio.c`.",
        "### firmware\n\n- `lib/radio.c` sends it.",
        "### The sender (firmware)\n\n- `lib/radio.c` sends it.\n\n### Masts\n\nSee `lib/mast.c` in firmware.",
        "See Acme/Firmware #12.\n\nFirmware's sender is `radio.c:40`.",
    ] {
        assert_eq!(broken("Current State", text), READY, "{text}");
    }
    assert_eq!(broken("Current State", "### The sender (simplified)\n\n`lib/radio.c` sends it."), ["lib/radio.c"]);
}

#[test]
fn a_finished_plan_has_deleted_what_it_said() {
    let project = edited("Each lock reports", "Delete `src/docks.py`. Each lock reports");
    assert_eq!(project.found(), ["broken-reference 23:9"]);
    assert_eq!(project.replace(PLAN, "status: review", "status: completed").found(), READY);
}

#[test]
fn the_root_is_the_repository_and_with_none_nothing_is_checked() {
    let project = edited("src/fleet/bikes.py", "src/gone.py");
    let run = project.audit(&["plan", PLAN]);
    assert_eq!((short(&run), run.outcome("references")), (vec![], "skipped".into()));
    project.commit("2026-05-11", "Plan the locks");
    assert_eq!(short(&project.audit(&["plan", PLAN])), ["broken-reference 19:2"]);
}
