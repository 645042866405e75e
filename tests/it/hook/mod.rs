//! Replays Claude Code's events through the commands in the plugin's `hooks.json`.

mod agents;
mod branches;
mod edits;
mod failures;
pub mod fixtures;
mod plugin;
mod stops;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{BINARY, Project, Run};

struct Session<'a> {
    project: &'a Project,
    id: &'a str,
    cwd: PathBuf,
}

impl<'a> Session<'a> {
    /// A session whose start the hook did not see.
    fn unseen(project: &'a Project) -> Self {
        Self { project, id: "5f0c2a9e", cwd: project.root.clone() }
    }

    fn start(project: &'a Project) -> Self {
        let session = Self::unseen(project);
        session.begin("startup");
        session
    }

    #[track_caller]
    fn begin(&self, source: &str) {
        assert_eq!(self.send("SessionStart", json!({ "source": source })), None);
    }

    /// What the agent is told.
    #[track_caller]
    fn edit(&self, file: &str) -> Option<String> {
        let input = json!({ "file_path": self.project.path(file), "old_string": "a", "new_string": "b" });
        let fields = json!({ "tool_name": "Edit", "tool_input": input, "tool_response": {}, "tool_use_id": "toolu_1" });
        let answer = self.send("PostToolUse", fields)?;
        let text = capped(&answer["hookSpecificOutput"]["additionalContext"]);
        let informs = json!({ "hookSpecificOutput": { "hookEventName": "PostToolUse", "additionalContext": text } });
        assert_eq!(answer, informs);
        Some(text)
    }

    /// Why the agent may not stop.
    #[track_caller]
    fn stop(&self) -> Option<String> {
        let answer = self.send("Stop", json!({ "stop_hook_active": false, "last_assistant_message": "Done." }))?;
        assert_eq!(answer["decision"], "block");
        Some(capped(&answer["reason"]))
    }

    #[track_caller]
    fn send(&self, name: &str, fields: Value) -> Option<Value> {
        let run = Run::of(&mut configured(self.project, name), &self.event(name, fields));
        assert_eq!((run.status, run.stderr.as_str()), (0, ""));
        (!run.stdout.is_empty()).then(|| run.json())
    }

    fn event(&self, name: &str, mut fields: Value) -> String {
        fields["hook_event_name"] = name.into();
        fields["session_id"] = self.id.into();
        fields["cwd"] = json!(self.cwd);
        fields["transcript_path"] = json!(self.project.home.join("transcript.jsonl"));
        fields["permission_mode"] = "default".into();
        fields.to_string()
    }
}

/// The event's command as Claude Code runs it, with the program on `PATH`.
fn configured(project: &Project, event: &str) -> Command {
    let hooks = plugin::json("plugin/hooks/hooks.json");
    let inherited = std::env::var_os("PATH").unwrap();
    let path = [Path::new(BINARY).parent().unwrap().to_owned()].into_iter().chain(std::env::split_paths(&inherited));
    let hook = &hooks["hooks"][event][0]["hooks"][0];
    let mut command = project.isolated(hook["command"].as_str().unwrap());
    command.args(hook["args"].as_array().unwrap().iter().map(|argument| argument.as_str().unwrap()));
    command.env("PATH", std::env::join_paths(path).unwrap()).env("CLAUDE_PLUGIN_ROOT", plugin::path("plugin"));
    command.env("CLAUDE_PLUGIN_DATA", project.home.join("plugin-data"));
    // A busy machine must not change the answers.
    command.env("DOCVITALS_HOOK_TIMEOUT", "120");
    command
}

#[track_caller]
fn capped(text: &Value) -> String {
    let text = text.as_str().unwrap();
    assert!(text.encode_utf16().count() <= 10_000);
    text.to_owned()
}

#[track_caller]
fn assert_says(text: Option<String>, parts: &[&str]) -> String {
    let text = text.expect("the hook said nothing");
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
    text
}
