//! Which commit is the base, and what is said when there is none.

use super::*;

#[track_caller]
fn assert_fails(run: &Run, parts: &[&str]) {
    assert_eq!(run.status, 2, "{run:?}");
    assert!(parts.iter().all(|part| run.stderr.contains(part)), "{}", run.stderr);
}

#[test]
fn what_main_did_after_the_branch_left_is_not_the_branchs_doing() {
    let project = faulty_shop();
    project.append("src/work.rs", 1).commit(DAY, "Work").git(&["checkout", "-q", "main"]);
    project.replace(PLAN, "Everything behaves nicely", GOOD_CRITERION).remove(".planning/PROJECT.md");
    project.commit(DAY, "Fix one fault and add another").git(&["checkout", "-q", "work"]);
    assert_eq!(rules(&since(&project, "main")), [""; 0]);
    project.git(&["merge", "-q", "--no-commit", "main"]);
    assert_eq!(rules(&since(&project, "main")), [""; 0]);
    assert_eq!(rules(&since(&project, "HEAD")), [""; 0]);
    project.commit(DAY, "Merge main");
    let run = since(&project, "main");
    assert_eq!((rules(&run), preexisting(&run)), (vec![], 3));
}

#[test]
fn a_target_is_compared_within_its_own_repository() {
    let project = faulty_shop();
    project.remove(".planning/PROJECT.md");
    let mut command = project.command(&["check", "shop/.planning", "--since", "main", "--format", "json"]);
    assert_eq!(rules(&Run::of(command.current_dir(&project.home), "")), ["roadmap/missing-doc"]);
}

#[test]
fn before_the_first_commit_everything_is_new_since_head() {
    let project = Project::with(&[(PLAN, &PLAN_TEXT.replace("## Goal", "## Musings")), ("src/orders.rs", "")]);
    assert_fails(&since(&project, "HEAD"), &["no git checkout"]);
    project.git(&["init", "-q"]);
    assert_eq!(rules(&since(&project, "HEAD")), ["plan/missing-section"]);
}

#[test]
fn an_unusable_revision_is_an_error_even_in_a_healthy_or_empty_project() {
    let project = shop();
    assert_fails(&since(&project, "nowhere"), &["unknown revision `nowhere`", "fetch it"]);
    assert_fails(&project.run(&["check", "src", "--allow-empty", "--since=--all"]), &["unknown revision `--all`"]);
    project.git(&["checkout", "-q", "--orphan", "apart"]);
    assert_fails(&since(project.commit(DAY, "Start anew"), "main"), &["no commit in common"]);
}

#[test]
fn a_clone_that_lacks_the_base_says_what_to_fetch() {
    let project = faulty_shop();
    project.append(PLAN, 1).commit(DAY, "Work").allow_partial_clones();
    let address = format!("file://{}", project.root.display());
    let in_clone = |name: &str, flags: &[&str], revision: &str| {
        project.git(&[&["clone", "-q", &address, &format!("../{name}")], flags].concat());
        project.run(&["check", &format!("../{name}"), "--since", revision])
    };
    assert_fails(&in_clone("whole", &[], "main"), &["`origin/main`"]);
    assert_fails(&in_clone("tip", &["--depth=1"], "origin/main"), &["unknown revision", "--unshallow"]);
    assert_fails(
        &in_clone("tips", &["--depth=1", "--no-single-branch"], "origin/main"),
        &["too shallow", "fetch-depth: 0"],
    );
    assert_fails(&in_clone("partial", &["--filter=blob:none"], "origin/main"), &["partial clone", "--filter"]);
    assert_eq!(in_clone("enough", &["--depth=2", "--no-single-branch"], "origin/main").status, 0);
}
