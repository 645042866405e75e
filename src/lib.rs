//! A linter for `.planning/` directories, plan documents and Obsidian vaults.

mod audit;
mod error;
mod finding;
mod history;
mod judge;
mod markdown;
mod output;
mod report;
mod words;
mod workspace;

pub use audit::Audit;
pub use error::Error;
pub use finding::{Edit, Finding, Fix, Location, Position, Rule, Severity};
pub use judge::Endpoint;
pub use output::{Format, Lens};
pub use report::{Check, Outcome, Report, Target, Verdict};
