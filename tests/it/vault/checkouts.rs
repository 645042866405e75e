//! Which checkout a repo folder is judged against, and checkouts that lack part of their history.

use super::staleness::THREE_DAYS;
use super::*;
use crate::support::NOW;

fn stale() -> Project {
    let project = committed();
    project.edits(SLOTS, &THREE_DAYS);
    project
}

fn audit_in(project: &Project, folder: &str) -> Run {
    Run::of(project.command(&["vault", "--format", "json", "--now", NOW]).current_dir(project.path(folder)), "")
}

fn clone(project: &Project, flag: &str) -> Run {
    project.allow_partial_clones();
    project.git(&[
        "clone",
        "-q",
        flag,
        &format!("file:///{}/shop", project.shown_home().trim_start_matches('/')),
        "../clone",
    ]);
    audit_in(project, "../clone")
}

#[test]
fn without_history_both_checks_say_why() {
    let project = spine();
    assert!(project.check("coverage").ends_with("shop is not a git checkout"));
    project.git(&["init", "-q"]);
    assert_eq!(project.check("staleness"), "skipped: the repository has no commits yet");
    let without_git = Run::of(stale().command(&["vault", "--format", "json"]).env("PATH", ""), "");
    assert_eq!(check_of(&without_git, "staleness"), "skipped: git is not installed");
}

#[test]
fn a_repository_with_no_folder_is_all_undocumented_unless_it_holds_the_vault() {
    let project = committed();
    project.append("../depot/src/stock/count.rs", 40).commit_in("../depot", "2026-06-29", "Count the stock");
    let run = audit_in(&project, "../depot");
    assert_eq!(run.findings().iter().map(|it| it["subject"].clone()).collect::<Vec<_>>(), ["depot/stock"]);
    assert!(run.outcome("staleness") == "skipped" && !project.path("../vault/.spine/last-health-timestamp").exists());
    project.append("../vault/tools/export.py", 40).commit_in("../vault", "2026-06-29", "Export the notes");
    assert!(check_of(&audit_in(&project, "../vault"), "coverage").starts_with("skipped: the vault has no folder"));
}

#[test]
fn the_current_repo_is_named_by_its_origin_then_by_its_main_checkout() {
    let project = stale();
    project.git(&["worktree", "add", "-q", "../side"]);
    assert_eq!(audit_in(&project, "../side/src").outcome("staleness"), "failed");
    project.git(&["clone", "-q", ".", "../copy"]);
    project.git_in("../copy", NOW, &["remote", "set-url", "origin", "git@example.com:Shop.git/"]);
    assert_eq!(audit_in(&project, "../copy").outcome("staleness"), "failed");
    project.git_in("../copy", NOW, &["remote", "remove", "origin"]);
    let reason = check_of(&audit_in(&project, "../copy"), "staleness");
    assert!(reason.starts_with("skipped: the vault has no folder for this repository, `copy`"), "{reason}");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("shop", project.path("../vault/copy")).unwrap();
        assert_eq!(audit_in(&project, "../copy").places().len(), 1);
    }
}

#[test]
fn another_repos_paths_are_judged_only_against_its_own_checkout() {
    let project = committed();
    project.replace(FIX, "slots.py`", "slots.py`, `courier:routes.py`");
    project.write("../vault/courier/Routes/Routes.md", doc("spine", "2026-05-04", "`routes.py`"));
    assert_eq!(project.found(), HEALTHY);
    assert_eq!(project.check("staleness"), "incomplete: no --repo NAME=DIR gives a checkout for `courier` (2 docs)");
    assert!(project.run(&["vault", "--no-timestamp"]).stdout.contains("at hand, which leaves out `courier`"));
    for day in ["2026-05-11", "2026-05-12", "2026-06-22"] {
        project.append("../vans/routes.py", 20).commit_in("../vans", day, "Route");
    }
    let expected = [
        "coverage-gap courier/Routes",
        "stale-doc courier/Routes/Routes.md:8:21",
        "stale-doc 2026-05-04 Fix - Slots.md:8:51",
    ];
    assert_eq!(project.found_with(&["--repo", "courier=../vans"]), expected);
    assert!(
        check_of(&project.vault(&["--repo", "courier=../gone"]), "coverage").starts_with("incomplete: `courier`: ")
    );
}

#[test]
fn a_shallow_clone_is_incomplete_where_it_matters_and_its_findings_stand() {
    let project = committed();
    project.edits(SLOTS, &["2026-05-10"]).edits(SLOTS, &THREE_DAYS);
    let run = clone(&project, "--depth=4");
    assert_eq!(
        check_of(&run, "staleness"),
        "failed: 2 docs older than this shallow clone (run `git fetch --unshallow`)"
    );
    assert_eq!(check_of(&run, "coverage"), "passed");
    assert!(!project.path("../vault/.spine").exists());
    project.remove("../clone").edits(SLOTS, &["2026-06-22"]);
    let run = clone(&project, "--depth=1");
    assert_eq!((run.outcome("coverage"), run.places().len()), ("incomplete".into(), 0));
}

#[test]
fn a_shallow_clone_that_starts_on_a_docs_day_is_enough_for_it() {
    let project = committed();
    project.edits(SLOTS, &["2026-05-04", "2026-05-11"]);
    assert_eq!(check_of(&clone(&project, "--depth=2"), "staleness"), "passed");
}

#[test]
fn a_blobless_clone_fetches_nothing_and_says_what_it_cannot_tell() {
    let project = stale();
    project.git(&["mv", "src/docks/alerts.py", "src/docks/warnings.py"]);
    project.append("src/docks/warnings.py", 1).commit("2026-05-20", "Rename and edit").edits(SLOTS, &["2026-06-22"]);
    let run = clone(&project, "--filter=blob:none");
    assert_eq!(run.findings().iter().map(|finding| &finding["rule"]).collect::<Vec<_>>(), ["vault/stale-doc"]);
    assert_eq!(check_of(&run, "staleness"), "failed: 1 doc with a file that this partial clone cannot follow");
    assert_eq!(check_of(&run, "coverage"), "incomplete: `shop`: this partial clone cannot tell the size of 1 commit");
    assert!(project.git_in("../clone", NOW, &["rev-list", "--objects", "--missing=print", "HEAD"]).contains('?'));
}

#[test]
fn the_repositorys_log_settings_change_nothing() {
    let project = stale();
    let before = project.append("src/é/a.py", 30).commit("2026-06-22", "Work").vault(&[]).findings();
    for (key, value) in
        [("log.showRoot", "false"), ("diff.renames", "copies"), ("log.date", "relative"), ("color.ui", "always")]
    {
        project.git(&["config", key, value]);
    }
    assert_eq!((before.len(), project.vault(&[]).findings()), (2, before));
}
