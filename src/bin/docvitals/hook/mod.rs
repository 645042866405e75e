//! `docvitals hook`: answers one Claude Code event. Whatever goes wrong, it exits 0 and blocks nothing.

mod citations;
mod edit;
mod message;
mod project;
mod record;
mod stop;
mod store;

use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use docvitals::files;
use serde::Deserialize;
use serde_json::{Value, json};

use store::Store;

/// With the time for upkeep, this is under the timeout that the plugin gives the hook.
const TIME_TO_ANSWER: Duration = Duration::from_secs(5);
const TIME_FOR_UPKEEP: Duration = Duration::from_secs(2);
/// What the main thread has, so that any document that the command line can read is readable here.
const STACK_BYTES: usize = 8 << 20;
const EDITING_TOOLS: [&str; 4] = ["Edit", "Write", "MultiEdit", "NotebookEdit"];

#[derive(Default, Deserialize)]
#[serde(default)]
struct Event {
    hook_event_name: String,
    session_id: String,
    cwd: PathBuf,
    tool_name: String,
    tool_input: ToolInput,
    stop_hook_active: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ToolInput {
    #[serde(alias = "notebook_path")]
    file_path: Option<PathBuf>,
}

#[derive(Default)]
struct Outcome {
    answer: Option<Answer>,
    /// The user's vault, when its notes may have changed.
    vault: Option<PathBuf>,
}

enum Answer {
    /// Shown to the agent beside its edit.
    Inform(String),
    /// Keeps the agent from stopping.
    Ask(String),
    /// Shown to the user alone.
    Warn(String),
}

/// Answers the event on stdin.
pub fn run() {
    if io::stdin().is_terminal() {
        _ = writeln!(io::stderr(), "docvitals hook reads one Claude Code event, as JSON, from a pipe.");
        return;
    }
    // A panic ends only the worker, and a worker that is late is abandoned.
    let (sender, answers) = mpsc::channel();
    _ = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        if let Err(cause) = work(|answer| _ = sender.send(answer)) {
            _ = writeln!(io::stderr(), "docvitals hook: {}", docvitals::printable(&cause.to_string()));
        }
    });
    let Ok(answer) = answers.recv_timeout(TIME_TO_ANSWER) else { return };
    if let Some(answer) = answer {
        _ = writeln!(io::stdout(), "{}", answer.to_json());
    }
    _ = answers.recv_timeout(TIME_FOR_UPKEEP);
}

fn work(reply: impl FnOnce(Option<Answer>)) -> io::Result<()> {
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input)?;
    let event: Event = serde_json::from_slice(&input)?;
    let cwd = files::real(&std::path::absolute(Path::new(".").join(&event.cwd))?);
    let store = Store::of(&event.session_id)?;
    let has_session = !event.session_id.is_empty();
    let outcome = match (event.hook_event_name.as_str(), &event.tool_input.file_path) {
        ("SessionStart", _) if has_session => record::start(&store, &cwd)?,
        ("PostToolUse", Some(file)) if EDITING_TOOLS.contains(&event.tool_name.as_str()) => {
            edit::answer(&store, &cwd, &files::locate(&cwd.join(file)))
        }
        ("Stop", _) if has_session && !event.stop_hook_active => stop::answer(&store),
        _ => Outcome::default(),
    };
    reply(outcome.answer);
    if event.hook_event_name == "SessionStart" {
        store.forget_old_sessions();
    }
    outcome.vault.map_or(Ok(()), |vault| citations::refresh(&store, &cwd, &vault))
}

impl Answer {
    fn to_json(&self) -> Value {
        match self {
            Self::Inform(text) => {
                json!({ "hookSpecificOutput": { "hookEventName": "PostToolUse", "additionalContext": text } })
            }
            Self::Ask(text) => json!({ "decision": "block", "reason": text }),
            Self::Warn(text) => json!({ "systemMessage": text }),
        }
    }
}
