//! `docvitals hook`: answers one event of a coding agent. Whatever goes wrong, it exits 0 and blocks nothing.

mod branches;
mod citations;
mod comparison;
mod edit;
mod event;
mod handover;
mod message;
mod project;
mod record;
mod stop;
mod store;
mod watch;

use std::io::{self, IsTerminal, Read, Write};
use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use docvitals::files;
use serde_json::Value;

use event::{Answer, Event, Occasion};
use store::Store;

/// With the two times below, this is under the timeout that the plugin gives the hook.
const DEFAULT_TIME_TO_AUDIT: Duration = Duration::from_secs(4);
const TIME_TO_ANSWER: Duration = Duration::from_secs(1);
const TIME_FOR_UPKEEP: Duration = Duration::from_secs(2);
/// What the main thread has, so that any document that the command line can read is readable here.
const STACK_BYTES: usize = 8 << 20;

#[derive(Default)]
struct Outcome {
    answer: Answer,
    /// The user's vault, when its notes may have changed.
    vault: Option<PathBuf>,
}

/// Answers the event on stdin.
pub fn run() {
    if io::stdin().is_terminal() {
        _ = writeln!(io::stderr(), "docvitals hook reads one event of a coding agent, as JSON, from a pipe.");
        return;
    }
    // A panic ends only the worker, and a worker that is late is abandoned.
    let (sender, replies) = mpsc::channel();
    _ = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        if let Err(cause) = work(|reply| _ = sender.send(reply)) {
            _ = writeln!(io::stderr(), "docvitals hook: {}", docvitals::printable(&cause.to_string()));
        }
    });
    let Ok(reply) = replies.recv_timeout(time_to_audit() + TIME_TO_ANSWER) else { return };
    if let Some(reply) = reply {
        _ = writeln!(io::stdout(), "{reply}");
    }
    _ = replies.recv_timeout(TIME_FOR_UPKEEP);
}

/// An agent that does not know a plugin hook's `args` starts the program bare. A usage error would block that agent.
pub fn is_started_without_arguments() -> bool {
    std::env::args_os().len() == 1 && std::env::var_os("CLAUDE_PLUGIN_ROOT").is_some() && !io::stdin().is_terminal()
}

/// An audit that takes longer is left out, so that the results of the others are still in time.
fn time_to_audit() -> Duration {
    let seconds = std::env::var("DOCVITALS_HOOK_TIMEOUT").ok().and_then(|text| text.trim().parse::<u16>().ok());
    seconds.filter(|seconds| *seconds > 0).map_or(DEFAULT_TIME_TO_AUDIT, |seconds| Duration::from_secs(seconds.into()))
}

fn work(reply: impl FnOnce(Option<Value>)) -> io::Result<()> {
    let deadline = Instant::now() + time_to_audit();
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input)?;
    // PowerShell puts a byte-order mark before what it pipes.
    let event: Event = serde_json::from_slice(input.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&input))?;
    let cwd = files::real(&std::path::absolute(event.cwd())?);
    let store = Store::of(event.session())?;
    watch::note_checkout(&store, &cwd);
    let occasion = event.occasion();
    let outcome = match &occasion {
        Occasion::Start => record::start(&store, &cwd, deadline)?,
        Occasion::Edit(spellings) => {
            let edited: Vec<_> = spellings.iter().map(|file| files::locate(&cwd.join(file))).collect();
            edit::answer(&store, &cwd, &edited)
        }
        Occasion::Handover { plan, file } => {
            Outcome { answer: handover::answer(&store, &cwd, plan, *file), vault: None }
        }
        Occasion::Stop => stop::answer(&store, &cwd, deadline),
        Occasion::Other => Outcome::default(),
    };
    reply(event.reply(outcome.answer));
    if matches!(occasion, Occasion::Start) {
        store.forget_old_sessions();
    }
    outcome.vault.map_or(Ok(()), |vault| citations::refresh(&store, &cwd, &vault))
}
