//! Which feature recent work counts under, when the vault has several.

use super::*;

const MAPS: &str = "../vault/shop/Maps/Maps.md";

/// The plan of Docks and the hub of a second feature, Maps, list these files.
fn listing(docks: &str, maps: &str) -> Project {
    let project = committed();
    project.append("web/map.js", 30).append("web/tiles/grid.js", 30).append("main.js", 30);
    project.commit("2026-05-04", "Draw").replace(PLAN, "`src/docks/alerts.py`", docks);
    project.write(MAPS, doc("spine", "2026-05-04", maps));
    project
}

fn areas(project: &Project, scope: &[&str]) -> Vec<String> {
    let findings = project.vault(&[scope, &["--select", "vault/coverage-gap"]].concat()).findings();
    findings.iter().map(|finding| finding["subject"].as_str().unwrap().to_owned()).collect()
}

fn areas_after(project: &Project, changed: &str) -> Vec<String> {
    areas(project.append(changed, 20).commit("2026-06-22", "Work"), &[])
}

#[test]
fn a_listed_file_wins_and_then_the_longest_folder_or_glob() {
    for (docks, maps) in [("`web/tiles/`", "`grid.js`"), ("`web/`", "`web/tiles/`"), ("`web/`", "`web/*.js`")] {
        assert_eq!(areas_after(&listing(docks, maps), "web/tiles/grid.js"), ["shop/Maps"], "{maps}");
    }
}

#[test]
fn a_listed_file_keeps_its_feature_when_it_is_renamed() {
    let project = listing("`a.py`", "`web/map.js`");
    project.git(&["mv", "web/map.js", "chart.js"]);
    assert_eq!(areas_after(project.commit("2026-05-10", "Move"), "chart.js"), ["shop/Maps"]);
}

#[test]
fn a_neighbour_counts_only_below_the_root_and_for_one_feature_alone() {
    assert_eq!(areas_after(&listing("`a.py`", "`web/map.js`, `web/key.js`"), "web/pins.js"), ["shop/Maps"]);
    assert_eq!(areas_after(&listing("`web/key.js`", "`web/map.js`"), "web/pins.js"), ["shop/web"]);
    assert_eq!(areas_after(&listing("`web/key.js`", "`main.js`"), "pins.js"), ["shop/(root)"]);
}

#[test]
fn a_features_scope_shows_its_own_work_and_needs_its_own_checkout() {
    let project = listing("`a.py`", "`web/map.js`");
    project.append(SLOTS, 20).commit("2026-06-21", "Count").append("web/map.js", 20).commit("2026-06-22", "Draw");
    assert_eq!(areas(&project, &["maps"]), ["shop/Maps"]);
    project.write("../vault/courier/Routes/Routes.md", doc("spine", "2026-05-04", "`routes.py`"));
    assert_eq!(
        check_of(&project.vault(&["routes"]), "coverage"),
        "skipped: no checkout is in the scope (pass --repo NAME=DIR)"
    );
}

#[test]
fn moving_files_is_no_work_in_any_area() {
    let project = committed();
    project.git(&["mv", "src/docks", "src/stands"]);
    assert_eq!(areas(project.commit("2026-06-22", "Move"), &[]), HEALTHY);
}

#[test]
fn code_beside_a_vault_in_the_checkout_is_still_work() {
    let project = committed();
    std::fs::rename(project.path("../vault"), project.path("notes")).unwrap();
    project.append(SLOTS, 20).commit("2026-06-22", "Count, and move the notes in");
    assert_eq!(project.audit(&["vault", "./notes", "--no-timestamp"]).outcome("coverage"), "failed");
}
