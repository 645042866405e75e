//! The command line.

mod args;
mod audits;
mod dispatch;
mod fixing;
mod flags;
mod progress;
mod reference;
mod terminal;

use args::{Cli, Command};
use clap::Parser;

/// Why a command could not do its work. The exit status is 2.
pub struct Failure {
    message: String,
    hint: String,
}

/// Runs the command in the program's arguments, and gives the exit status.
pub fn run() -> u8 {
    // An agent reads exit status 2 as "block", so the hook must not meet the parser's usage errors.
    let arguments: Vec<_> = std::env::args_os().collect();
    let has = |flag: &str| arguments.iter().any(|argument| argument == flag);
    let asks_for_help = has("--help") || has("-h");
    let cli = match arguments.get(1) {
        Some(command) if command == "hook" && !asks_for_help => {
            Cli { command: Command::Hook, color: flags::Color::Never, verbose: has("--verbose") }
        }
        None if crate::hook::is_started_without_arguments() => {
            Cli { command: Command::Hook, color: flags::Color::Never, verbose: false }
        }
        _ => Cli::parse_from(&arguments),
    };
    terminal::use_color(cli.color);
    if cli.verbose {
        terminal::show_log();
    }
    execute(cli.command).unwrap_or_else(|failure| {
        terminal::complain("error", &failure.message, &failure.hint);
        2
    })
}

fn execute(command: Command) -> Result<u8, Failure> {
    let served = |result: Result<(), Box<dyn std::error::Error + Send + Sync>>| {
        result.map(|()| 0).map_err(|error| Failure::new(error.to_string(), "This command is for a client to start."))
    };
    match command {
        Command::Check(walk) => audits::check(&walk),
        Command::Docs(docs) => audits::docs(&docs),
        Command::Roadmap(roadmap) => audits::roadmap(&roadmap),
        Command::Spec(spec) => audits::spec(&spec),
        Command::Plan(plan) if plan.lens.dispatch => dispatch::run(&plan),
        Command::Plan(plan) => audits::plan(&plan),
        Command::Vault(vault) => audits::vault(&vault),
        Command::Fix(fix) => fixing::run(&fix),
        Command::Baseline(walk) => audits::baseline(&walk),
        Command::Affected(affected) => audits::affected(&affected),
        Command::Explain { rule } => reference::explain(rule.as_deref()),
        Command::Completions { shell } => reference::completions(shell),
        Command::Man => reference::man(),
        Command::Hook => {
            crate::hook::run();
            Ok(0)
        }
        #[cfg(feature = "mcp")]
        Command::Mcp => served(crate::mcp::serve()),
        Command::Lsp { .. } => served(crate::lsp::serve()),
    }
}

impl Failure {
    fn new(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { message: message.into(), hint: hint.into() }
    }
}

impl From<docvitals::Error> for Failure {
    fn from(error: docvitals::Error) -> Self {
        Self::new(error.message(), error.hint())
    }
}
