//! Shows on stderr that a slow run is still alive.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

const TICK: Duration = Duration::from_secs(1);
/// A log gets a line after the first second, and then one for this many.
const TICKS_FOR_A_LOG_LINE: u64 = 15;

pub fn during<T>(work: impl FnOnce() -> T) -> T {
    let (running, watcher) = mpsc::channel::<()>();
    thread::scope(|scope| {
        // Without a thread to spare, the run goes on unannounced.
        _ = thread::Builder::new().spawn_scoped(scope, move || watch(&watcher));
        let _running = running;
        work()
    })
}

fn watch(running: &Receiver<()>) {
    let mut stderr = io::stderr();
    let mut seconds = 0;
    while running.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
        seconds += 1;
        if stderr.is_terminal() {
            _ = write!(stderr, "\rdocvitals: working, {seconds} s");
        } else if seconds % TICKS_FOR_A_LOG_LINE == 1 {
            _ = writeln!(stderr, "docvitals: working, {seconds} s");
        }
    }
    if seconds > 0 && stderr.is_terminal() {
        _ = write!(stderr, "\r{:32}\r", "");
    }
}
