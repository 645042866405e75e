//! How GSD roadmaps declare phases.

use super::*;

/// A project with this roadmap, and nothing else that names a phase.
fn with_roadmap(roadmap: &str) -> Project {
    let project = gsd();
    project.cursor("none").rows("").write(ROADMAP, roadmap);
    project
}

#[test]
fn every_spelling_declares_a_live_phase() {
    for line in [
        "- [ ] Phase 2: Hire",
        "* [X] **Phase 02: Hire** — ride (completed 2026-06-01)",
        "- [~] **Phase 2 — Hire**",
        "- [ ] Phase 2 Hire",
        "- ✅ **Phase 2:** Hire",
        "- [ ] ~~Phase 2: Hire~~",
        "  - [ ] [Phase 2: Hire](#hire)",
        "## Phase 2: Hire",
        "#### ✓ Phase 2 (INSERTED): Hire",
        "### [NEW] Phase 2 - 3D maps",
        "### Phase 2",
        "### Phase 2A: Hire",
        "### Phase 2.1.2: Hire",
        "## Notes\n- [ ] **Phase 2** Hire",
        "<details open>\n<summary>🚧 v1.1</summary>\n### Phase 2: Hire\n</details>",
        "<details>\n<summary>v1.1</summary>\n- [ ] Phase 2: Hire\n</details>",
        "Fold it in `<details>` later.\n- [x] Phase 2: Hire",
    ] {
        let project = with_roadmap(&format!("## Phases\n\n- [x] Phase 1: Docks\n{line}\n- [ ] Phase 3: Billing\n"));
        assert_eq!((project.found(), project.count("phases")), (vec![], 3), "{line}");
    }
}

#[test]
fn other_lines_declare_nothing() {
    for line in [
        "- [ ] 02-01: Draw the map",
        "- [ ] Phase 02-01: Draw the map",
        "Phase 2: perhaps",
        "### Phase overview: what comes when",
        "### Phase by phase 2026: the order",
        "## Notes\n- Phase 2: perhaps\n- [ ] Phase 2 is reviewed",
        "### Phase 1: Docks\n- Phase 2: follows\n- [ ] **Locks** fitted\n**Unblocks**: Phases 2-3 of v1.0",
        "## Progress\n| Phase | Status |\n|---|---|\n| Phase 2 | v1.0 |",
        "<!-- - [ ] Phase 2: Hire -->",
    ] {
        let project = with_roadmap(&format!("## Phases\n\n- [x] Phase 1: Docks\n- [ ] Phase 3: Billing\n{line}\n"));
        assert_eq!((project.found(), project.count("phases")), (vec!["phase-gap ROADMAP.md:4:1".into()], 2), "{line}");
    }
}

#[test]
fn a_later_milestones_range_leaves_no_gap_after_the_live_phases() {
    let project = with_roadmap("## Phases\n\n- [ ] Phase 1: Docks\n\n## Milestones\n\n- v2.0: Phases 5-7\n");
    assert_eq!(project.found(), HEALTHY);
}

#[test]
fn folded_and_ranged_phases_fill_gaps_and_may_be_named_but_are_not_live() {
    for lines in [
        "<details>\n<summary>✅ v1.0</summary>\n\n- [x] Phase 2: A\n- [ ] Phase 3: B\n\n</details>",
        "<details><summary>Shipped</summary>\n<details>\n### Phase 2: A\n</details>\n### Phase 3: B\n</details>",
        "<details>\n<summary>v1.0 (Phases 2–3)</summary>\n</details>",
        "## Milestones\n- **First** - Phases 02-03",
        "## Milestones\n- v1.0: Phase 2\n- v1.1: Phase 3, 12 plans",
        "## Milestones\n| Release | Phases |\n|---|---|\n| v1.0 | 2, 3 |",
        "## v1.0 (Phase 2)\n## v1.1 (Phase 3)",
        "## History\nv1.0 took phases 2 through 3.",
        "- [x] Phases 2 to 3: done",
    ] {
        let project = with_roadmap(&format!("- [x] Phase 1: Docks\n- [x] Phase 4: Billing\n\n{lines}\n"));
        project.cursor("3").rows("| A-01 | 2 | Complete |").directories(&["02-a", "03-b"]);
        assert_eq!((project.found(), project.count("phases")), (vec![], 2), "{lines}");
    }
}

#[test]
fn a_summarys_words_say_whether_its_phases_are_live() {
    for (summary, tick, live) in
        [("v1, completed in May", ' ', 1), ("v1: Next steps, shipped", ' ', 1), ("v1, not shipped", 'x', 2)]
    {
        let fold = format!("<details>\n<summary>{summary}</summary>\n\n- [{tick}] Phase 1: Docks\n\n</details>");
        assert_eq!(with_roadmap(&format!("{fold}\n\n- [ ] Phase 2: Hire\n")).count("phases"), live, "{summary}");
    }
}

#[test]
fn the_list_may_start_anywhere_and_leaves_out_the_backlog() {
    let project = with_roadmap("### Phase 0.1: Spike\n### Phase 7: A\n### Phase 8: B\n### Phase 999.1: Idea\n");
    project.directories(&["03-old", "06.1-older"]).rows("| A-01 | 6 | Pending |\n| A-02 | 999.1 | Pending |");
    assert_eq!((project.cursor("0.1").found(), project.count("phases")), (vec![], 2));
    assert_eq!(project.cursor("6").found(), ["cursor-range STATE.md:3:8"]);
}

#[test]
fn a_range_covers_insertions_only_where_its_phases_are_gone() {
    let project = with_roadmap("- v1.0: Phases 1-2\n- v1.1: Phases 3-4\n- [ ] Phase 3: A\n");
    assert_eq!(project.cursor("1.1").directories(&["03.1-b", "04-c"]).found(), ["orphan-dir phases/03.1-b"]);
}

#[test]
fn with_no_live_phase_only_a_later_directory_is_an_orphan() {
    let project = with_roadmap("- ✅ v2.0: Phases 5-6\n");
    assert_eq!(project.directories(&["01-a", "06-b", "07-c"]).found(), ["orphan-dir phases/07-c"]);
}

#[test]
fn two_live_entries_or_two_live_headings_are_a_duplicate() {
    let entry = "- [ ] Phase 1: Docks\n### Phase 1: Docks\n";
    assert_eq!(with_roadmap(&format!("{entry}- [ ] Phase 01 — Hire")).found(), ["phase-duplicate ROADMAP.md:3:1"]);
    assert_eq!(with_roadmap(&format!("{entry}## Phase 1: Hire")).found(), ["phase-duplicate ROADMAP.md:3:1"]);
    for other in [
        "#### Phase 1 notes",
        "#### Phase 1-related risks",
        "#### Phase 1 -> Phase 2",
        "### ~~Phase 1: Stands~~",
        "### Phase A-1: Maps\n### Phase B-1: Locks",
        "<details>\n<summary>v1 shipped</summary>\n- [x] Phase 1: Old\n### Phase 1: Old\n</details>",
        "### Phase 999.1: Idea\n### Phase 999.1: Another",
    ] {
        assert_eq!(with_roadmap(&format!("{entry}{other}")).found(), HEALTHY, "{other}");
    }
}

#[test]
fn a_folded_checkbox_is_a_live_headings_only_if_they_share_a_name() {
    let folded = "<details>\n- [x] Phase 1: Docks (2/2 plans)\n</details>\n";
    for (heading, expected) in [("", true), ("### Phase 1: Docks", true), ("### Phase 1: Trailers", false)] {
        let found = with_roadmap(&format!("{folded}{heading}")).rows("| A-01 | 1 | Pending |").found();
        assert_eq!(found, Vec::from_iter(expected.then_some("status-drift ROADMAP.md:2:1")), "{heading}");
    }
}

#[test]
fn an_entry_with_only_a_name_may_be_named_by_a_row_or_the_cursor() {
    for (entry, cell) in [
        ("**Winter check** - grease", "winter check"),
        ("Phase: Winter check", "Phase Winter Check"),
        ("**Phase W: Winter check**", "Phase W"),
        ("**Phase W: Winter check**", "Phase W: Winter check"),
    ] {
        let project = with_roadmap(&format!("## Phases\n- [x] Phase 1: Docks\n- [x] {entry}\n- [x] **v1.0** out\n"));
        project.cursor(cell).rows(&format!("| A-01 | {cell} | Pending |"));
        assert_eq!(
            (project.found(), project.count("phases")),
            (vec!["status-drift ROADMAP.md:3:1".into()], 2),
            "{entry}"
        );
    }
}

#[test]
fn ids_may_carry_a_milestone_or_a_project_code() {
    for (config, ids, directory, cursor) in [
        ("{}", ["Phase 1-01", "Phase 2-01", "Phase 2-03"], "02-01-hire", "2-01"),
        (r#"{"phase_id_convention": "milestone-prefixed"}"#, ["Phase 1-11", "Phase 2-11", "Phase 2-13"], "02-11", "11"),
        (
            r#"{"phase_id_convention": "bracket"}"#,
            ["[SPK.01] 01", "[SPK.02] 01", "[SPK.02] 03"],
            "SPK.02-01-hire",
            "03",
        ),
        (r#"{"project_code": "SPK"}"#, ["Phase SPK-01", "Phase SPK-02", "Phase SPK-04"], "SPK-02-hire", "SPK-02"),
    ] {
        let project = with_roadmap(&format!("### ✓ {}: A\n### {}: B\n### {}: C\n", ids[0], ids[1], ids[2]));
        project.write(".planning/config.json", config).directories(&[directory]).cursor(&format!("{cursor} of 3"));
        project.rows(&format!("| A-01 | {} | Pending |", ids[1]));
        assert_eq!(project.found(), ["phase-gap ROADMAP.md:3:1"], "{ids:?}");
    }
}

#[test]
fn a_roadmap_with_no_phase_is_one_finding_unless_a_close_dropped_them() {
    for (roadmap, has_archive, is_fault) in [
        ("# Roadmap\n\nNothing is planned.", false, true),
        ("# Roadmap\n\n- [x] v1.0 is out. Nothing is planned.", true, false),
        ("# Roadmap\n\n- [x] Etape 1: Docks", true, true),
        ("# Roadmap\n\n| Phase | Name |\n|---|---|\n| 1 | Docks |", true, true),
        ("# Roadmap\n\n**Phase 1** is the docks.", true, true),
    ] {
        let project = gsd();
        project.write(ROADMAP, roadmap).directories(&["02-hire"]);
        if has_archive {
            project.write(".planning/MILESTONES.md", "");
        }
        assert_eq!(project.found(), Vec::from_iter(is_fault.then_some("phase-entry ROADMAP.md:1:1")), "{roadmap}");
    }
}
