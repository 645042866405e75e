//! Recording loses no entry that the run did not look at.

use super::{BASELINE, hidden};
use crate::support::{Project, Run};

fn packages(count: usize) -> Project {
    let project = Project::new();
    for package in 0..count {
        project.write(&format!("pkg/{package}/.obsidian/app.json"), "{}");
        project.write(&format!("pkg/{package}/A.md"), "[[Gone]]").write(&format!("pkg/{package}/sub/B.md"), "[[Lost]]");
    }
    project.commit("2026-06-01", "Start");
    project
}

#[test]
fn a_sparse_checkout_keeps_the_entries_of_what_it_leaves_out() {
    let project = packages(2);
    project.audit(&["baseline"]);
    let recorded = project.commit("2026-06-02", "Record").read(BASELINE);
    project.git(&["config", "core.sparseCheckout", "true"]);
    project.write(".git/info/sparse-checkout", "/*\n!/pkg/1/\n!/pkg/0/sub/\n").git(&["read-tree", "-mu", "HEAD"]);
    assert!(!project.path("pkg/1/A.md").exists() && !project.path("pkg/0/sub/B.md").exists());
    for arguments in [&["baseline", "pkg/0"][..], &["baseline"]] {
        assert!(!project.run(arguments).stdout.contains("now gone"));
        assert_eq!(project.read(BASELINE), recorded, "{arguments:?}");
    }
}

#[test]
fn a_target_that_is_gone_is_dropped_only_by_a_run_that_searched_there() {
    let project = packages(2);
    project.audit(&["baseline"]);
    project.remove("pkg/1").audit(&["baseline", "pkg/0"]);
    assert!(project.read(BASELINE).contains("pkg/1"));
    project.audit(&["baseline", "pkg"]);
    assert!(!project.read(BASELINE).contains("pkg/1"));
}

#[test]
fn runs_that_record_different_folders_at_once_keep_each_others_entries() {
    let project = &packages(8);
    std::thread::scope(|scope| {
        for package in 0..8 {
            let mut command = project.command(&["baseline", &format!("pkg/{package}")]);
            scope.spawn(move || assert_eq!(Run::of(&mut command, "").status, 0));
        }
    });
    assert_eq!(hidden(&project.audit(&["check"])), 16);
    assert_eq!(project.git(&["status", "--porcelain"]), format!("?? {BASELINE}"));
}

#[test]
fn an_entry_of_another_audit_with_the_same_target_is_kept() {
    let project = packages(1);
    let other = r#"{"target":"pkg/0","audit":"later","path":"A.md","rule":"general/unreadable-file","subject":"A.md","count":1}"#;
    project.write(BASELINE, format!(r#"{{"version":2,"findings":[{other}]}}"#)).audit(&["baseline"]);
    assert!(project.read(BASELINE).contains(other));
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_is_written_through() {
    let project = packages(1);
    std::os::unix::fs::symlink("ci/accepted.json", project.path(BASELINE)).unwrap();
    let refused = project.run(&["baseline"]);
    assert!(refused.status == 2 && refused.stderr.contains("leads nowhere"), "{refused:?}");
    project.write("ci/accepted.json", r#"{"version":1,"findings":[]}"#).audit(&["baseline"]);
    assert!(project.path(BASELINE).is_symlink() && project.read("ci/accepted.json").contains("Gone"));
}
