//! Recent work, the area that it belongs to, and what covers it.

use super::*;

/// The messages after one recent commit.
fn gaps_after(project: &Project, subject: &str, changes: &[(&str, usize)]) -> Vec<String> {
    changes.iter().for_each(|(path, lines)| _ = project.append(path, *lines));
    let findings = project.commit("2026-06-22", subject).vault(&["--select", "vault/coverage-gap"]).findings();
    findings.iter().map(|finding| finding["message"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_gap_is_placed_on_its_feature_and_lists_its_commits() {
    let project = committed();
    project
        .append(SLOTS, 20)
        .commit("2026-06-20", "Count stands")
        .append("src/docks/map.py", 20)
        .commit("2026-06-22", "Draw");
    assert_eq!(project.found(), ["coverage-gap shop/Docks"]);
    let finding = project.finding();
    let what = "2 commits adding `src/docks/map.py`, changing `src/docks/slots.py`";
    assert_eq!(
        finding["message"],
        format!("[shop/Docks] {what}: no doc since 2026-05-04 (matched by a note's file list)")
    );
    assert!(finding["related"][0]["message"].as_str().unwrap().ends_with(" 2026-06-22 Draw"));
}

#[test]
fn a_path_finds_its_area_by_list_name_neighbour_or_folder() {
    for (listed, changed, area, clue) in [
        ("`web/**/*.css`", "web/a/b.css", "Docks", "file list)"),
        ("`src/docks/`", "src/docks/new/a.py", "Docks", "file list)"),
        ("`a.py`", "lib/Docks.test.ts", "Docks", "by name)"),
        ("`web/map.js`", "web/pins.js", "Docks", "same folder)"),
        ("`src/map.js`", "src/pins.js", "src", "no feature in the vault"),
        ("`a.py`", "packages/billing/src/b.py", "billing", "no feature in the vault"),
        ("`a.py`", "b.py", "(root)", "no feature in the vault"),
    ] {
        let project = committed();
        let gaps = gaps_after(project.replace(PLAN, "`src/docks/alerts.py`", listed), "Work", &[(changed, 20)]);
        assert!(
            matches!(&gaps[..], [gap] if gap.starts_with(&format!("[shop/{area}]")) && gap.ends_with(clue)),
            "{gaps:?}"
        );
    }
}

#[test]
fn routine_commits_need_no_note() {
    let count = |subject, changes: &[_]| gaps_after(&committed(), subject, changes).len();
    assert_eq!(count("Adjust", &[(SLOTS, 19), ("Cargo.lock", 500)]), 0);
    assert_eq!(count("Chore(deps)!: bump", &[(SLOTS, 90)]), 0);
    assert_eq!(count("Fix a typo", &[(SLOTS, 9), ("a.py", 9)]), 0);
    assert_eq!(count("Fix a typo", &[(SLOTS, 20)]), 1);
    assert_eq!(count("Stylesheets for docks", &[(SLOTS, 20)]), 1);
    assert_eq!(count("test: docks", &[(SLOTS, 1), ("a.py", 1)]), 1);
    assert_eq!(gaps_after(committed().write("logo.png", b"\0"), "Add a logo", &[]).len(), 1);
}

#[test]
fn a_commit_counts_once_where_it_changed_most() {
    let gaps = gaps_after(&committed(), "Work", &[(SLOTS, 5), ("src/billing/a.py", 9)]);
    assert_eq!(gaps, ["[shop/billing] 1 commit adding `src/billing/a.py`: no feature in the vault"]);
}

#[test]
fn a_note_of_that_day_or_a_quoted_hash_covers_a_commit() {
    let changes = [(SLOTS, 5), ("src/billing/a.py", 30)];
    assert_eq!(gaps_after(committed().replace(PLAN, "2026-05-04", "2026-06-22"), "Work", &changes), HEALTHY);
    let project = committed();
    assert_eq!(gaps_after(project.replace(PLAN, "2026-05-04", "2026-06-21"), "Work", &changes).len(), 1);
    let hash = project.git(&["rev-parse", "HEAD"]);
    assert_eq!(project.add(FIX, &format!("\nSee {}.\n", &hash[..6])).rules(), ["coverage-gap"]);
    assert_eq!(project.add(FIX, &format!("\nSee {}.\n", &hash[..7])).found(), HEALTHY);
}

#[test]
fn the_window_is_two_weeks_to_the_second_and_a_backdated_commit_hides_nothing() {
    let after = |time| committed().append(SLOTS, 20).commit(time, "Work").commit("2026-01-01", "Old").rules();
    assert_eq!(after("2026-06-16T11:59:59Z"), HEALTHY);
    assert_eq!(after("2026-06-16T12:00:00Z"), ["coverage-gap"]);
}

#[test]
fn the_vaults_own_files_are_no_work() {
    let project = committed();
    std::fs::rename(project.path("../vault"), project.path("notes")).unwrap();
    let run = project.commit("2026-06-22", "Move the notes in").audit(&["vault", "./notes", "--no-timestamp"]);
    assert_eq!(check_of(&run, "coverage"), "passed");
}

#[test]
fn a_features_scope_hides_other_areas() {
    let project = committed();
    project.append("src/billing/a.py", 30).commit("2026-06-22", "Bill");
    assert_eq!(project.found_with(&["docks"]), HEALTHY);
    assert_eq!(project.found_with(&["shop"]), ["coverage-gap shop"]);
}
