//! Standard input, output and error. Results go to stdout, and all else to stderr.

use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;
use docvitals::printable;

use super::Failure;
use super::flags::Color;

pub fn use_color(color: Color) {
    match color {
        Color::Auto => ColorChoice::Auto,
        Color::Always => ColorChoice::Always,
        Color::Never => ColorChoice::Never,
    }
    .write_global();
}

/// Sends the library's log to stderr. Other crates stay silent, since an HTTP client's log could show a key.
pub fn show_log() {
    env_logger::Builder::new()
        .filter_module("docvitals", log::LevelFilter::Debug)
        .format(|stderr, record| writeln!(stderr, "docvitals: {}", printable(&record.args().to_string())))
        .init();
}

pub fn has_color() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Whether a person sees the output and can answer.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal() && io::stderr().is_terminal()
}

/// A reader that has left, as `head` does, is no failure.
pub fn print(result: &str) -> Result<(), Failure> {
    let mut stdout: Box<dyn Write> = if has_color() { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) };
    match stdout.write_all(result.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::new(format!("the result cannot be written: {error}"), "Check where stdout leads."))
        }
        _ => Ok(()),
    }
}

pub fn tell(line: &str) {
    // With stderr gone there is nowhere left to complain.
    _ = writeln!(anstream::stderr(), "{line}");
}

pub fn complain(label: &str, message: &str, hint: &str) {
    let style = if label == "error" { AnsiColor::Red } else { AnsiColor::Yellow }.on_default().bold();
    tell(&format!("{style}{label}:{style:#} {}\n  {}", printable(message), printable(hint)));
}

/// The trimmed answer, or `None` at the end of input.
pub fn ask(question: &str) -> Option<String> {
    _ = write!(io::stderr(), "{question}");
    io::stdin().lines().next()?.ok().map(|answer| answer.trim().to_owned())
}
