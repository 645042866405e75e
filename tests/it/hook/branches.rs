//! Sessions that switch branches, merge, and enter worktrees.

use serde_json::json;

use super::fixtures::*;
use super::{Session, assert_says};
use crate::support::Project;

const DAY: &str = "2026-06-02";
const WORKTREE: &str = ".claude/worktrees/side";

/// On `main`, with a branch `theirs` that has a fault in its roadmap and an emptied plan.
fn shop_with_faulty_branch() -> Project {
    let project = shop();
    project.write(".gitignore", ".claude/worktrees/\n").commit(DAY, "Ignore worktrees");
    project.git(&["checkout", "-q", "-b", "theirs"]);
    tick(&project, 1);
    project.write(PLAN, "").commit(DAY, "Their work").git(&["checkout", "-q", "main"]);
    project
}

#[test]
fn the_faults_of_a_branch_that_it_switched_to_or_took_in_are_not_the_agents() {
    for command in
        [&["checkout", "theirs"][..], &["merge", "theirs"], &["merge", "--no-ff", "theirs"], &["rebase", "theirs"]]
    {
        let project = shop_with_faulty_branch();
        let session = Session::start(&project);
        project.git(command);
        assert_eq!(session.stop(), None, "{command:?}");
        tick(&project, 2);
        project.commit(DAY, "Own work");
        assert_says(session.stop(), &["1 fault ", "RET-01"]);
    }
}

#[test]
fn its_own_commits_stay_its_own_when_it_returns_to_them_or_merges_them() {
    for command in [&["checkout", "mine"][..], &["merge", "mine"], &["merge", "--no-ff", "mine"]] {
        let project = shop();
        let session = Session::start(&project);
        project.git(&["checkout", "-q", "-b", "mine"]);
        tick(&project, 2);
        project.commit(DAY, "Own work").git(&["checkout", "-q", "main"]);
        project.git(command);
        assert_says(session.stop(), &["1 fault ", "RET-01"]);
    }
}

#[test]
fn a_commit_that_it_picks_is_its_own_though_the_subject_reads_like_a_checkout() {
    for command in [["cherry-pick", "mine"], ["am", "../mine.patch"]] {
        let project = shop();
        let session = Session::start(&project);
        project.git(&["checkout", "-q", "-b", "mine"]);
        tick(&project, 2);
        project.commit(DAY, "checkout page").git(&["checkout", "-q", "main"]);
        let patch = project.git(&["format-patch", "--stdout", "main..mine"]);
        project.write("../mine.patch", format!("{patch}\n"));
        project.write("notes.txt", "Another change\n").commit(DAY, "Own work").git(&command);
        assert_says(session.stop(), &["1 fault ", "RET-01"]);
    }
}

#[test]
fn an_ignored_worktree_is_watched_once_the_agent_has_entered_it() {
    for exists_at_start in [false, true] {
        let project = shop_with_faulty_branch();
        let add = || project.git(&["worktree", "add", "-q", WORKTREE, "theirs"]);
        exists_at_start.then(add);
        let mut session = Session::start(&project);
        (!exists_at_start).then(add);
        project.replace(&format!("{WORKTREE}/{ROADMAP}"), "[ ]", "[x]").commit_in(WORKTREE, DAY, "Own work");
        assert_eq!(session.stop(), None);
        session.cwd = project.path(WORKTREE);
        assert_eq!(session.send("PostToolUse", json!({ "tool_name": "EnterWorktree" })), None);
        session.cwd = project.root.clone();
        assert_says(session.stop(), &["1 fault ", "RET-01", WORKTREE]);
        project.remove(&format!("{WORKTREE}/.planning"));
        assert_says(session.stop(), &["1 fault ", "deleted"]);
        project.git(&["worktree", "remove", "--force", WORKTREE]);
        assert_eq!(session.stop(), None);
    }
}

#[cfg(feature = "mcp")]
#[test]
fn the_server_says_which_checkout_it_audited() {
    let project = shop_with_faulty_branch();
    let notices = |arguments| {
        let call = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": { "name": "check", "arguments": arguments } });
        let run = crate::support::Run::of(&mut project.command(&["mcp"]), &call.to_string());
        run.json()["result"]["structuredContent"]["notices"].to_string()
    };
    assert!(!notices(json!({})).contains("worktrees"));
    project.git(&["worktree", "add", "-q", WORKTREE, "theirs"]);
    assert!(notices(json!({})).contains("another of its worktrees"));
    assert!(!notices(json!({ "directory": WORKTREE })).contains("another of its worktrees"));
}
