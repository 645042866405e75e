//! A plan that is handed over, and the events of Codex and Cursor.

use serde_json::{Value, json};

use super::fixtures::*;
use super::{Session, assert_says, capped};
use crate::support::Run;

#[test]
fn a_plan_that_is_handed_over_is_audited_and_never_held_back() {
    let project = shop();
    let session = Session::start(&project);
    let hand_over = |plan: &str| {
        let input = json!({ "plan": plan, "planFilePath": "/plans/labels.md" });
        session.send("PreToolUse", json!({ "tool_name": "ExitPlanMode", "tool_input": input }))
    };
    assert_eq!(hand_over(PLAN_TEXT), None);
    let plan = PLAN_TEXT.replace("by hand", "by `src/pen.rs` and `src/price.rs`");
    let answer = hand_over(&plan).unwrap();
    let text = capped(&answer["hookSpecificOutput"]["additionalContext"]);
    let output = json!({ "hookEventName": "PreToolUse", "additionalContext": text });
    assert_eq!(answer, json!({ "hookSpecificOutput": output, "systemMessage": answer["systemMessage"] }));
    assert_says(Some(text), &["1 finding ", "/plans/labels.md:17", "src/pen.rs"]);
    assert_says(Some(capped(&answer["systemMessage"])), &["src/pen.rs"]);
    let approved = |plan: &str| {
        session.send("PostToolUse", json!({ "tool_name": "ExitPlanMode", "tool_response": { "plan": plan } }))
    };
    assert_eq!(approved(&plan), None);
    assert!(approved(&plan.replace("pen.rs", "ink.rs")).unwrap().to_string().contains("src/ink.rs"));
}

#[test]
fn every_file_of_a_codex_patch_is_looked_at() {
    let project = shop_with_vault();
    let session = Session::start(&project);
    tick(&project, 1);
    project.write("docs/tags.md", PLAN_TEXT.replace("## Goal", "## Musings"));
    let patch = "*** Begin Patch\r\n*** Update File: .planning/ROADMAP.md\r\n@@\n+*** Add File: not-a-header.md\n\
        *** Update File: docs/old.md\n*** Move to: docs/tags.md\n*** Update File: src/weight.rs\n*** End Patch";
    let answer = session.send("PostToolUse", json!({ "tool_name": "apply_patch", "tool_input": { "command": patch } }));
    let text = answer.map(|answer| capped(&answer["hookSpecificOutput"]["additionalContext"]));
    assert_says(text, &["edit to .planning/ROADMAP.md, docs/tags.md:", "PAR-01", "missing-section", "Rounded Weights"]);
}

#[test]
fn cursor_is_answered_in_its_own_fields() {
    let project = shop();
    let send = |name: &str, mut event: Value| {
        event["hook_event_name"] = name.into();
        event["conversation_id"] = "c1".into();
        event["workspace_roots"] = json!([project.root]);
        let run = Run::of(project.command(&["hook"]).current_dir(&project.home), &format!("\u{feff}{event}"));
        (!run.stdout.is_empty()).then(|| run.json())
    };
    assert_eq!(send("sessionStart", json!({ "session_id": "s1" })), None);
    tick(&project, 1);
    let edit = json!({ "tool_name": "Write", "tool_input": { "file_path": project.path(ROADMAP) }, "cwd": "" });
    assert_says(send("postToolUse", edit).map(|answer| capped(&answer["additional_context"])), &["PAR-01"]);
    assert_eq!(send("stop", json!({ "status": "aborted" })), None);
    let stop = send("stop", json!({ "status": "completed", "loop_count": 0 }));
    assert_says(stop.map(|answer| capped(&answer["followup_message"])), &["PAR-01"]);
}

#[test]
fn an_agent_that_drops_the_plugins_arguments_still_reaches_the_hook() {
    let project = shop();
    tick(&project, 1);
    let edit = json!({ "tool_name": "Edit", "tool_input": { "file_path": ROADMAP } });
    let event = Session::unseen(&project).event("PostToolUse", edit);
    let run = Run::of(project.command(&[]).env("CLAUDE_PLUGIN_ROOT", "plugin"), &event);
    assert!(run.status == 0 && run.stdout.contains("PAR-01"), "{run:?}");
    assert_eq!(Run::of(&mut project.command(&[]), &event).status, 2);
}
