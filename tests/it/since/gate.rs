//! What fails a commit or a pull request.

use super::*;

#[test]
fn the_config_sets_the_gate_and_the_flag_wins() {
    let project = shop();
    project.replace(PLAN, "owner: shop-team\n", "");
    assert_eq!(project.audit(&["check"]).status, 0);
    project.write("docvitals.toml", "fail-on = \"minor\"\n");
    assert_eq!(project.audit(&["check"]).status, 1);
    assert_eq!(project.audit(&["check", "--fail-on", "major"]).status, 0);
    assert_eq!(project.write("docs/docvitals.toml", "").audit(&["check"]).status, 0);
    let refused = project.write("docvitals.toml", "fail-on = \"bad\"\n").run(&["check"]);
    assert!(refused.status == 2 && refused.stderr.contains("docvitals.toml:1"), "{refused:?}");
}

#[test]
fn a_commit_does_not_answer_for_files_that_it_does_not_hold() {
    let project = faulty_shop();
    let commit = || project.audit(&["check", "--since", "HEAD", "--tracked-only"]);
    project.write("docs/draft.md", PLAN_TEXT.replace("## Goal", "## Musings"));
    project.write("vault/shop/Orders/Fix - Draft.md", "[[Nowhere]]\n");
    assert_eq!(rules(&commit()), [""; 0]);
    assert_eq!(commit().json()["notices"][0], "1 untracked target passed over");
    project.git(&["add", "docs"]);
    assert_eq!(rules(&commit()), ["plan/missing-section"]);
}

#[test]
fn a_walk_passes_over_a_submodule_unless_it_is_named() {
    let project = shop();
    project.write("../tool/plan.md", "---\ntype: plan\n---\n").commit_in("../tool", DAY, "Start");
    let tool = project.home.join("tool");
    project.git(&["-c", "protocol.file.allow=always", "submodule", "add", "-q", tool.to_str().unwrap(), "lib/my tool"]);
    let walked = project.audit(&["check"]);
    assert_eq!(walked.status, 0);
    assert_eq!(walked.json()["notices"][0], "1 submodule passed over; name one to audit it");
    for named in ["lib/my tool", "lib/my tool/plan.md"] {
        assert_eq!(project.audit(&["check", ".", named]).status, 1);
    }
    project.git(&["clone", "-q", "../tool", "lib/clone"]);
    assert_eq!(project.audit(&["check"]).status, 1);
}
