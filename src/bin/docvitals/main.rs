//! The `docvitals` program. Each front end turns a request into a call to the library, and holds no rule.

mod cli;
mod dirs;
mod hook;
mod lsp;
#[cfg(feature = "mcp")]
mod mcp;

use std::process::ExitCode;

#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    ExitCode::from(cli::run())
}
