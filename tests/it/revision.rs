//! Audits of a past revision, through the library.

use docvitals::{ErrorKind, Request};

use crate::support::Project;

const PLAN: &str = "---\ntype: plan\n---\n\n## Current State\n\n`cart/total.py` adds up the order.\n";

fn subjects(request: Request, project: &Project) -> Vec<String> {
    let report = docvitals::check(&request.working_dir(&project.root).no_config()).unwrap();
    report.findings().map(|finding| finding.subject().to_owned()).collect()
}

#[test]
fn a_revision_is_read_from_git_and_not_from_the_work_tree() {
    let project = Project::with(&[("docs/plan.md", PLAN), ("src/cart/total.py", "x = 1\n")]);
    project.commit("2026-06-01", "Start").remove("src").commit("2026-06-02", "Drop the cart").remove("docs");
    project.write("src/cart/total.py", "x = 2\n");
    let at = |revision: &str| Request::paths(["."]).select(["plan/broken-reference"]).revision(revision);

    assert_eq!(subjects(at("HEAD"), &project), ["cart/total.py"]);
    assert_eq!(subjects(at("HEAD~1"), &project), [""; 0]);
    assert_eq!(project.git(&["status", "--porcelain"]), "D docs/plan.md\n?? src/");
}

#[test]
fn history_ends_at_the_revision() {
    let note = "---\ndate: 2026-06-01\ntags: [type/fix]\n---\n**Files changed:** `total.py`\n";
    let project = Project::with(&[("vault/shop/Cart/Fix - Totals.md", note), ("total.py", "x = 1\n")]);
    project.commit("2026-06-01", "Start").remove("total.py").commit("2026-06-05", "Drop the total");
    let at = |revision: &str| Request::vault().vault_dir("vault").select(["vault/missing-file"]).revision(revision);

    assert_eq!(subjects(at("HEAD"), &project), ["Fix - Totals"]);
    assert_eq!(subjects(at("HEAD~1"), &project), [""; 0]);
}

#[cfg(unix)]
#[test]
fn symbolic_links_are_followed_within_the_revision() {
    let project = Project::with(&[("docs/plan.md", PLAN), ("lib/total.py", "x = 1\n")]);
    std::os::unix::fs::symlink("lib", project.path("cart")).unwrap();
    std::os::unix::fs::symlink("loop", project.path("loop")).unwrap();
    project.commit("2026-06-01", "Start");
    std::fs::remove_file(project.path("cart")).unwrap();
    let request = || Request::plan("docs/plan.md").select(["plan/broken-reference"]);

    assert_eq!(subjects(request(), &project), ["cart/total.py"]);
    assert_eq!(subjects(request().revision("HEAD"), &project), [""; 0]);
}

#[test]
fn an_unknown_revision_is_an_error() {
    let project = Project::with(&[("plan.md", PLAN)]);
    project.commit("2026-06-01", "Start");
    for revision in ["nowhere", "--output=x"] {
        let error = docvitals::check(&Request::paths(["."]).working_dir(&project.root).revision(revision)).unwrap_err();
        assert_eq!((error.kind(), error.message()), (ErrorKind::Git, &*format!("unknown revision `{revision}`")));
    }
}
