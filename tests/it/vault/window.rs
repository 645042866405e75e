//! Only the commits since the oldest doc are compared, and the findings equal those of the whole history.

use std::fs;

use super::{FIX, PLAN, SLOTS, Vaults, spine};
use crate::support::Project;

fn passes_over_history(project: &Project) -> Vec<&'static str> {
    let stderr = project.vault(&["--verbose"]).stderr;
    let passes = stderr.lines().filter(|line| line.contains("--raw") && line.contains("--no-merges"));
    passes.map(|line| if line.contains("--max-age") { "recent" } else { "whole" }).collect()
}

fn started_long_ago() -> Project {
    let project = spine();
    project.append(SLOTS, 30).write("src/docks/alerts.py", "def alert(): pass\n").write("src/old.py", "old = 1\n");
    project.commit("2020-01-01", "Start");
    project
}

#[test]
fn older_commits_are_compared_only_for_a_path_that_the_recent_ones_do_not_explain() {
    let project = started_long_ago();
    project.git(&["rm", "-q", "src/old.py"]);
    project.commit("2021-02-03", "Drop the old code");
    project.edits(SLOTS, &["2026-05-05", "2026-05-06", "2026-05-07"]);
    assert_eq!(project.rules(), ["stale-doc"]);
    assert_eq!(passes_over_history(&project), ["recent"]);

    project.replace(PLAN, "src/docks/alerts.py", "src/old.py");
    assert!(project.vault(&[]).stdout.contains("`src/old.py` (deleted on 2021-02-03)"));
    assert_eq!(passes_over_history(&project), ["recent", "whole"]);

    project.replace(PLAN, "src/old.py", "src/*.py");
    assert_eq!(passes_over_history(&project), ["whole"]);
}

#[cfg(unix)]
#[test]
fn a_listed_link_to_a_folder_is_one_file() {
    let project = started_long_ago();
    std::os::unix::fs::symlink("docks", project.path("src/stands")).unwrap();
    project.commit("2020-01-02", "Link").replace(PLAN, "src/docks/alerts.py", "src/stands");
    assert_eq!(passes_over_history(&project), ["recent"]);
}

#[test]
fn backdated_commits_hide_nothing() {
    let project = started_long_ago();
    project.edits(SLOTS, &["2026-05-05", "2026-05-06", "2026-05-07"]);
    fs::rename(project.path(SLOTS), project.path("src/docks/stands.py")).unwrap();
    for day in 1..9 {
        project.commit(&format!("2020-02-0{day}"), "Work with a wrong clock");
    }
    assert_eq!(project.rules(), ["stale-doc", "renamed-file"]);
    assert_eq!(passes_over_history(&project), ["recent"]);
}

#[test]
fn edits_on_a_branch_that_began_before_an_old_rename_are_counted() {
    let project = started_long_ago();
    project.git(&["branch", "side"]);
    project.git(&["mv", SLOTS, "src/docks/stands.py"]);
    project.commit("2021-01-01", "Rename");
    project.git(&["checkout", "-q", "side"]);
    project.edits(SLOTS, &["2026-05-05", "2026-05-06", "2026-05-07"]);
    project.git(&["checkout", "-q", "main"]);
    project.git(&["merge", "--no-ff", "-m", "Land", "side"]);
    project.replace(FIX, SLOTS, "src/docks/stands.py");
    assert_eq!(project.rules(), ["stale-doc"]);
}
