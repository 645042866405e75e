//! `docvitals lsp`: the library's findings and fixes, in an editor's terms. It holds no rule and writes no file.

mod actions;
mod auditor;
mod client;
mod diagnostics;
mod documents;
mod marks;
mod publisher;
mod server;
mod uri;
mod wire;

use std::io::{self, ErrorKind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Instant;
use std::{process, thread};

use server::{Ending, Server};
use wire::Incoming;

/// Serves on stdin and stdout until the client leaves.
pub fn serve() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let (sender, inbox) = mpsc::channel();
    // Reading goes on during a check, so that everything typed meanwhile is then taken in one step.
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        while wire::read(&mut input).is_some_and(|message| sender.send(message).is_ok()) {}
    });
    match run(&inbox) {
        // The protocol fixes this status.
        Ok(Ending::WithoutShutdown) => process::exit(1),
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn run(inbox: &Receiver<Incoming>) -> io::Result<Ending> {
    let mut server = Server::default();
    loop {
        let first = match server.next_check() {
            Some(due) => inbox.recv_timeout(due.saturating_duration_since(Instant::now())),
            None => inbox.recv().map_err(RecvTimeoutError::from),
        };
        if matches!(first, Err(RecvTimeoutError::Disconnected)) {
            return Ok(Ending::Orderly);
        }
        let mut queue: Vec<_> = first.into_iter().chain(inbox.try_iter()).collect();
        wire::refuse_outdated(&mut queue);
        let ending = queue.into_iter().find_map(|message| server.receive(message));
        if ending.is_none() {
            server.check_if_due();
        }
        wire::write(&mut io::stdout().lock(), server.take_outbox())?;
        if let Some(ending) = ending {
            return Ok(ending);
        }
    }
}
