//! What the agent hears after an edit.

use serde_json::json;

use super::fixtures::*;
use super::{Session, assert_says};

#[test]
fn a_planning_file_gets_its_targets_findings_with_both_sides() {
    let project = shop();
    let session = Session::unseen(&project);
    assert_eq!(session.edit(ROADMAP), None);
    tick(&project, 1);
    let parts = ["issues", ".planning/ROADMAP.md:3", "major [roadmap/status-drift]", ".planning/REQUIREMENTS.md:5"];
    assert_says(session.edit(ROADMAP), &parts);
}

#[test]
fn findings_come_worst_first_whichever_file_holds_them() {
    let project = shop();
    tick(&project, 1);
    project.remove(".planning/PROJECT.md");
    let text = assert_says(Session::unseen(&project).edit(ROADMAP), &["critical [", "major ["]);
    assert!(text.find("critical [") < text.find("major ["), "{text}");
}

#[test]
fn a_plan_gets_its_findings() {
    let project = shop();
    let session = Session::unseen(&project);
    assert_eq!(session.edit(PLAN), None);
    project.replace(PLAN, "`cargo test label` exits with code 0", "Everything behaves nicely");
    assert_says(session.edit(PLAN), &["needs-work", "[plan/vague-criterion]"]);
}

#[test]
fn other_files_and_other_tools_get_silence() {
    let project = shop_with_vault();
    tick(&project, 1);
    let session = Session::start(&project);
    for file in ["README.md", "src/price.rs", "src/new.rs", "../elsewhere.txt"] {
        assert_eq!(session.edit(file), None, "{file}");
    }
    let read = json!({ "tool_name": "Read", "tool_input": { "file_path": project.path(ROADMAP) } });
    assert_eq!(session.send("PostToolUse", read), None);
}

#[test]
fn source_in_a_checkout_that_is_a_vault_is_no_note() {
    let project = shop();
    project.write(".obsidian/app.json", "{}").write("README.md", "[[Nowhere]]\n");
    let session = Session::unseen(&project);
    assert_eq!(session.edit("src/price.rs"), None);
    assert_says(session.edit("README.md"), &["[vault/dead-link]"]);
}

#[test]
fn a_check_that_did_not_run_is_told_once() {
    let project = shop_with_vault();
    let session = Session::unseen(&project);
    assert_says(session.edit(NOTE), &["healthy (", "memory_sync not run: "]);
    assert_eq!(session.edit(NOTE), None);
}

#[test]
fn a_crowd_of_worse_findings_leaves_room_for_the_edited_notes() {
    let project = shop_with_vault();
    let ghosts: String = (0..300).map(|number| format!("- [[Ghost {number}]]\n")).collect();
    project.write(HUB, project.read(HUB) + &ghosts).write(NOTE, project.read(NOTE) + "\n[[Scales]]\n");
    let session = Session::unseen(&project);
    let text = assert_says(session.edit(NOTE), &["[vault/ghost-link]", "Scales", "findings not shown"]);
    assert!(text.rfind("[vault/ghost-link]") < text.find("[vault/dead-link]"), "{text}");
    assert_says(session.edit(HUB), &["Scales", "findings not shown"]);
}

#[test]
fn wide_and_control_characters_stay_text_within_the_cap() {
    let project = shop();
    let rows: String = (0..200).map(|row| format!("| X-{row} | Phase 1 | \u{1b}[2J{} |\n", "🦀".repeat(300))).collect();
    project.write(REQUIREMENTS, project.read(REQUIREMENTS) + &rows);
    let text = assert_says(Session::unseen(&project).edit(REQUIREMENTS), &["🦀", "findings not shown"]);
    assert!(!text.contains('\u{1b}'));
}

#[test]
fn the_notes_that_cite_a_file_are_named_once_in_each_session() {
    let project = shop_with_vault();
    for session in [Session::start(&project), Session { id: "unrecorded", ..Session::unseen(&project) }] {
        assert_says(session.edit("src/weight.rs"), &["src/weight.rs", "1 vault note", "Fix - Rounded Weights.md:6"]);
        assert_eq!(session.edit("src/weight.rs"), None);
    }
}

#[test]
fn of_hooks_that_run_together_one_names_the_notes() {
    let project = shop_with_vault();
    let session = Session::start(&project);
    let answers = std::thread::scope(|scope| {
        let hooks: Vec<_> = (0..6).map(|_| scope.spawn(|| session.edit("src/weight.rs"))).collect();
        hooks.into_iter().filter_map(|hook| hook.join().unwrap()).count()
    });
    assert_eq!(answers, 1);
}

#[test]
fn a_citation_that_the_agent_adds_counts_at_once() {
    let project = shop_with_vault();
    let session = Session::start(&project);
    assert_eq!(session.edit("src/price.rs"), None);
    project.replace(NOTE, "`src/weight.rs`", "`src/price.rs`");
    session.edit(NOTE);
    assert_says(session.edit("src/price.rs"), &["Fix - Rounded Weights.md"]);
}

#[test]
fn an_uncited_file_spares_the_vault_until_the_turn_ends() {
    let project = shop_with_vault();
    let session = Session::start(&project);
    project.replace(NOTE, "`src/weight.rs`", "`src/price.rs`");
    assert_eq!(session.edit("src/price.rs"), None);
    assert_eq!(session.stop(), None);
    assert_says(session.edit("src/price.rs"), &["Fix - Rounded Weights.md"]);
}

#[test]
fn a_new_file_under_a_cited_glob_is_looked_up() {
    let project = shop_with_vault();
    project.replace(NOTE, "`src/weight.rs`", "`src/**`");
    let session = Session::start(&project);
    project.write("src/tare.rs", "fn tare() {}\n");
    assert_says(session.edit("src/tare.rs"), &["Fix - Rounded Weights.md"]);
}

#[test]
fn a_file_is_read_against_its_own_checkout() {
    let project = shop_with_vault();
    let session = Session { cwd: project.home.clone(), ..Session::unseen(&project) };
    assert_says(session.edit("src/weight.rs"), &["Fix - Rounded Weights.md"]);
}
