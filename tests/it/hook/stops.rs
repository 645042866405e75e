//! What the agent is asked for when it stops.

use serde_json::json;

use super::fixtures::*;
use super::{Session, assert_says};

#[test]
fn a_new_fault_is_asked_for_once_and_an_older_one_never() {
    let project = shop();
    tick(&project, 1);
    let session = Session::start(&project);
    project.write(ROADMAP, format!("# Roadmap\n\n{}", project.read(ROADMAP)));
    assert_eq!(session.stop(), None);
    tick(&project, 2);
    let text = assert_says(session.stop(), &["1 fault ", "RET-01"]);
    assert!(!text.contains("PAR-01"), "{text}");
    assert_eq!(session.stop(), None);
    project.remove(".planning/PROJECT.md");
    assert_says(session.stop(), &["1 fault ", "[roadmap/missing-doc]"]);
}

#[test]
fn fixing_one_fault_does_not_pay_for_another() {
    let project = shop();
    tick(&project, 1);
    let session = Session::start(&project);
    project.replace(REQUIREMENTS, "1 | Pending", "1 | Complete");
    tick(&project, 2);
    assert_says(session.stop(), &["RET-01"]);
}

#[test]
fn a_second_copy_of_an_older_fault_is_new() {
    let project = shop();
    let row = "| GIFT-01 | Phase 9 | Pending |\n";
    project.write(REQUIREMENTS, project.read(REQUIREMENTS) + row);
    let session = Session::start(&project);
    project.write(REQUIREMENTS, project.read(REQUIREMENTS) + row);
    assert_says(session.stop(), &["1 fault ", "[roadmap/requirement-phase]"]);
}

#[test]
fn a_turn_that_a_hook_continued_is_checked_and_cannot_loop() {
    let project = shop();
    let session = Session::start(&project);
    tick(&project, 1);
    assert_eq!(session.send("Stop", json!({ "stop_hook_active": true })).unwrap()["decision"], "block");
    assert_eq!(session.send("Stop", json!({ "stop_hook_active": true })), None);
}

#[test]
fn waiting_for_a_subagent_is_no_stop_but_leaving_a_server_running_is() {
    let project = shop();
    let session = Session::start(&project);
    tick(&project, 1);
    let stop =
        |kind| session.send("Stop", json!({ "background_tasks": [{ "id": "1", "type": kind, "status": "running" }] }));
    assert_eq!((stop("subagent"), stop("workflow")), (None, None));
    assert_eq!(stop("shell").unwrap()["decision"], "block");
}

#[test]
fn a_deleted_planning_folder_and_an_emptied_plan_are_asked_about_once() {
    let project = shop();
    let session = Session::start(&project);
    project.remove(".planning").write(PLAN, "");
    assert_says(
        session.stop(),
        &["2 faults", ".planning: this folder has been deleted", "labels.md: this plan has been emptied"],
    );
    assert_eq!(session.stop(), None);
}

#[test]
fn a_moved_folder_and_a_finished_or_deleted_plan_are_no_loss() {
    let project = shop();
    project.write("docs/tags.md", PLAN_TEXT);
    let session = Session::start(&project);
    project.git(&["mv", ".planning", "src"]);
    project.replace(PLAN, "draft", "completed").remove("docs/tags.md");
    assert_eq!(session.stop(), None);
}

#[test]
fn the_configs_gate_holds_the_agent_too() {
    let project = shop();
    let session = Session::start(project.write("docvitals.toml", "fail-on = \"minor\"\n"));
    project.replace(PLAN, "owner: dispatch\n", "");
    assert_says(session.stop(), &["minor [plan/frontmatter-field]"]);
}

#[test]
fn without_a_record_it_says_nothing() {
    let project = shop();
    Session::start(&project);
    tick(&project, 1);
    assert_eq!(Session { id: "another", ..Session::unseen(&project) }.stop(), None);
}

#[test]
fn resuming_and_compacting_keep_the_record() {
    let project = shop();
    let session = Session::start(&project);
    tick(&project, 1);
    session.begin("compact");
    session.begin("resume");
    assert_says(session.stop(), &["PAR-01"]);
}

#[test]
fn the_whole_checkout_is_watched_wherever_the_agent_stands() {
    let project = shop();
    let mut session = Session { cwd: project.path("src"), ..Session::unseen(&project) };
    session.begin("startup");
    tick(&project, 1);
    session.cwd = project.home.clone();
    assert_says(session.stop(), &["PAR-01"]);
}

#[test]
fn the_home_directory_is_not_searched_but_its_vault_is_watched() {
    let project = shop_with_vault();
    let session = Session { cwd: project.home.clone(), ..Session::unseen(&project) };
    session.begin("startup");
    tick(&project, 1);
    assert_eq!(session.stop(), None);
    project.write(HUB, project.read(HUB) + "- [[Ghost]]\n");
    session.edit(HUB);
    assert_says(session.stop(), &["1 fault ", "[vault/ghost-link]"]);
}

#[test]
fn minor_findings_do_not_hold_the_agent() {
    let project = shop();
    let session = Session::start(&project);
    project.replace(PLAN, "owner: dispatch\n", "");
    assert_says(session.edit(PLAN), &["minor [plan/frontmatter-field]"]);
    assert_eq!(session.stop(), None);
}

#[test]
fn commits_alone_break_nothing_whatever_their_severity() {
    let project = shop_with_vault();
    project.write("docvitals.toml", "[severity]\n\"vault/stale-doc\" = \"critical\"\n");
    let session = Session::start(&project);
    for day in ["2026-06-10", "2026-06-11", "2026-06-12"] {
        project.append("src/weight.rs", 30).commit(day, "Weigh more exactly");
    }
    assert_says(session.edit(NOTE), &["critical [vault/stale-doc]"]);
    assert_eq!(session.stop(), None);
}

#[test]
fn a_new_plan_counts_and_a_renamed_one_does_not() {
    let project = shop();
    project.replace(PLAN, "`cargo test label` exits with code 0", "Everything behaves nicely");
    let session = Session::start(&project);
    project.git(&["mv", PLAN, "docs/stickers.md"]);
    assert_eq!(session.stop(), None);
    project.write("docs/tags.md", PLAN_TEXT.replace("## Goal", "## Musings"));
    assert_says(session.stop(), &["1 fault ", "docs/tags.md"]);
}

#[test]
fn a_worktree_inside_the_project_brings_no_new_faults() {
    let project = shop();
    tick(&project, 1);
    project.commit("2026-06-01", "Close the first phase");
    let session = Session::start(&project);
    project.git(&["worktree", "add", "-q", "trees/side"]);
    assert_eq!(session.stop(), None);
    let roadmap = format!("trees/side/{ROADMAP}");
    project.replace(&roadmap, "[ ]", "[x]");
    session.edit(&roadmap);
    assert_says(session.stop(), &["1 fault ", "RET-01"]);
}

#[test]
fn what_is_left_of_a_critical_fault_is_not_new() {
    let project = shop();
    for heading in ["## Goal", "## Current State", "## Architecture"] {
        project.replace(PLAN, heading, "## Musings");
    }
    let session = Session::start(&project);
    project.write(PLAN, project.read(PLAN) + "\n## Goal\n\nPrint labels.\n");
    assert_says(session.edit(PLAN), &["major [plan/missing-section]"]);
    assert_eq!(session.stop(), None);
}

#[test]
fn an_older_fault_that_a_repair_uncovers_is_not_new() {
    let project = shop();
    tick(&project, 1);
    project.replace(ROADMAP, "Phase 2: Returns", "Returns");
    let session = Session::start(&project);
    assert!(!assert_says(session.edit(ROADMAP), &["[roadmap/phase-entry]"]).contains("status-drift"));
    project.replace(ROADMAP, "Returns", "Phase 2: Returns").remove(".planning/PROJECT.md");
    assert_says(session.edit(ROADMAP), &["[roadmap/status-drift]"]);
    assert_says(session.stop(), &["1 fault ", "[roadmap/missing-doc]"]);
}

#[test]
fn in_a_shared_vault_only_this_projects_folder_and_edited_ones_count() {
    let project = shop_with_vault();
    let other = format!("{VAULT}/depot/vans/Vans.md");
    project.write(&other, "---\ntags: [type/spine]\n---\n");
    let session = Session::start(&project);
    project.write(&other, project.read(&other) + "[[Half Done]]\n");
    assert_eq!(session.stop(), None);
    project.remove(NOTE);
    assert_says(session.stop(), &["1 fault ", "Rounded Weights"]);
    session.edit(&other);
    assert_says(session.stop(), &["1 fault ", "Half Done"]);
}

#[test]
fn many_faults_are_cut_to_the_cap_and_still_asked_for_once() {
    let project = shop();
    let session = Session::start(&project);
    let rows: String = (0..200).map(|row| format!("| X-{row} | Phase 1 | Someday |\n")).collect();
    project.write(REQUIREMENTS, project.read(REQUIREMENTS) + &rows);
    assert_says(session.stop(), &["200 faults", " more: `docvitals check`"]);
    assert_eq!(session.stop(), None);
}
