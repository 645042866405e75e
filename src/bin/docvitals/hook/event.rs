//! What an agent sends to the hook and what it is sent back, in the words of Claude Code, Codex or Cursor.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Map, Value, json};

const EDITING_TOOLS: [&str; 4] = ["Edit", "Write", "MultiEdit", "NotebookEdit"];
/// The lines of Codex's patches that name a file.
const PATCH_HEADERS: [&str; 4] = ["*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: "];
/// Background tasks that edit files and wake the session when they end. A server or a teammate may never end.
const TASKS_THAT_PAUSE: [&str; 2] = ["subagent", "workflow"];
const STATUSES_OF_ENDED_TASKS: [&str; 4] = ["completed", "failed", "killed", "stopped"];

/// Codex uses Claude Code's fields. Cursor starts its events' names in lower case, and has some fields of its own.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Event {
    hook_event_name: String,
    session_id: Option<String>,
    conversation_id: Option<String>,
    cwd: Option<PathBuf>,
    workspace_roots: Vec<PathBuf>,
    tool_name: String,
    tool_input: Value,
    tool_response: Value,
    background_tasks: Option<Vec<BackgroundTask>>,
    /// How Cursor's turn ended.
    status: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct BackgroundTask {
    r#type: String,
    status: String,
}

pub enum Occasion<'a> {
    Start,
    /// The files as the agent spelled them.
    Edit(Vec<&'a str>),
    /// The agent hands its plan to the user.
    Handover {
        plan: &'a str,
        file: Option<&'a str>,
    },
    Stop,
    Other,
}

#[derive(Default)]
pub struct Answer {
    /// Shown to the agent beside the result of its tool.
    pub information: Option<String>,
    /// Keeps the agent from stopping.
    pub request: Option<String>,
    /// Shown to the user alone.
    pub warning: Option<String>,
}

impl Event {
    /// Empty if the agent gave none.
    pub fn session(&self) -> &str {
        self.conversation_id.as_deref().or(self.session_id.as_deref()).unwrap_or_default()
    }

    pub fn cwd(&self) -> PathBuf {
        let given = self.cwd.iter().chain(&self.workspace_roots).find(|folder| !folder.as_os_str().is_empty());
        given.cloned().unwrap_or_else(|| ".".into())
    }

    pub fn occasion(&self) -> Occasion<'_> {
        let has_session = !self.session().is_empty();
        match self.hook_event_name.as_str() {
            "SessionStart" | "sessionStart" if has_session => Occasion::Start,
            "PreToolUse" | "PostToolUse" if self.tool_name == "ExitPlanMode" => self.handover(),
            "PostToolUse" | "postToolUse" => Occasion::Edit(self.edited_files()),
            "Stop" | "stop" if has_session && self.is_finished() => Occasion::Stop,
            _ => Occasion::Other,
        }
    }

    /// `None` if there is nothing that this agent could be told.
    pub fn reply(&self, answer: Answer) -> Option<Value> {
        let mut reply = Map::new();
        if self.hook_event_name.starts_with(char::is_lowercase) {
            reply.extend(answer.information.map(|text| ("additional_context".into(), text.into())));
            reply.extend(answer.request.map(|text| ("followup_message".into(), text.into())));
        } else {
            if let Some(text) = answer.information {
                let output = json!({ "hookEventName": self.hook_event_name, "additionalContext": text });
                reply.insert("hookSpecificOutput".into(), output);
            }
            if let Some(text) = answer.request {
                reply.extend([("decision".into(), "block".into()), ("reason".into(), text.into())]);
            }
            reply.extend(answer.warning.map(|text| ("systemMessage".into(), text.into())));
        }
        (!reply.is_empty()).then_some(Value::Object(reply))
    }

    fn edited_files(&self) -> Vec<&str> {
        if EDITING_TOOLS.contains(&self.tool_name.as_str()) {
            let file = ["file_path", "notebook_path", "path"].iter().find_map(|key| self.tool_input[key].as_str());
            return file.into_iter().collect();
        }
        if self.tool_name != "apply_patch" {
            return Vec::new();
        }
        let patch = self.tool_input["command"].as_str().unwrap_or_default();
        let named = patch.lines().filter_map(|line| PATCH_HEADERS.iter().find_map(|header| line.strip_prefix(header)));
        named.map(str::trim).collect()
    }

    /// Once the user has approved a plan, the response has its final text.
    fn handover(&self) -> Occasion<'_> {
        let plan = self.tool_response["plan"].as_str().or(self.tool_input["plan"].as_str());
        let file = self.tool_response["filePath"].as_str().or(self.tool_input["planFilePath"].as_str());
        plan.map_or(Occasion::Other, |plan| Occasion::Handover { plan, file })
    }

    /// False if the user broke the turn off, or the agent is only waiting for another agent's work.
    fn is_finished(&self) -> bool {
        let is_awaited = |task: &BackgroundTask| {
            TASKS_THAT_PAUSE.contains(&task.r#type.as_str()) && !STATUSES_OF_ENDED_TASKS.contains(&task.status.as_str())
        };
        self.status.as_deref().is_none_or(|status| status == "completed")
            && !self.background_tasks.iter().flatten().any(is_awaited)
    }
}
