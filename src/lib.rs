//! A linter for the documents that people and coding agents steer by: guides, plans, roadmaps, specs and notes.
//!
//! Build a [`Request`], pass it to [`check`], and read or [render](Report::render) the [`Report`].
//!
//! ```
//! use docvitals::{Request, Verdict};
//!
//! let plan = "---\ntitle: Cache\ntype: plan\n---\n\n## Validation Strategy\n\n- The cache feels fast\n";
//! let report = docvitals::check(&Request::plan_text(plan).no_config())?;
//!
//! assert_eq!(report.targets()[0].verdict(), Verdict::Blocked);
//! let vague = report.findings().find(|finding| finding.rule().id() == "plan/vague-criterion").unwrap();
//! assert_eq!(vague.location().range().unwrap().0.line, 8);
//! assert_eq!(report.exit_status(), 1);
//! # Ok::<(), docvitals::Error>(())
//! ```
//!
//! [`Fixer`] offers fixes, [`record_baseline`] accepts today's findings, [`affected`] lists the documents that cite a
//! change, a [`Snapshot`] tells which findings are new, and a [`Session`] makes repeated runs quick.
//! What a run finds, passes over and asks of git is logged through the `log` crate, at the debug level.

mod affected;
mod audit;
mod cite;
mod config_value;
mod discover;
mod error;
pub mod files;
mod finding;
mod fix;
mod git;
mod history;
mod judge;
mod markdown;
mod memo;
mod output;
mod policy;
mod report;
mod request;
mod run;
mod session;
mod since;
mod text;
mod tree;
mod words;

pub use affected::{Affected, Change, Citation, affected};
pub use audit::{Audit, Verdict};
pub use error::{Error, ErrorKind};
pub use finding::{Edit, Finding, Fix, Location, Position, Rule, Severity};
pub use fix::{Applied, Batch, Fixer, Proposal, record_baseline};
pub use judge::Endpoint;
pub use output::{Format, Lens, printable};
pub use policy::Snapshot;
pub use report::{Check, Outcome, Report, Target};
pub use request::Request;
pub use session::Session;

/// Audits what the request names. It writes nothing, and a target that cannot be checked is in the report.
///
/// # Errors
/// The request names an unknown rule or dialect, or a config or baseline is malformed.
pub fn check(request: &Request) -> Result<Report, Error> {
    run::Run::new(request)?.report()
}
