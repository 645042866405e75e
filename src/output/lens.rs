//! The plan audit as a lens result, for an orchestrator.

use std::time::SystemTime;

use crate::{Error, Report};

/// Who ran a plan audit, for what and when. It renders the audit as one lens result document.
#[derive(Debug, Clone)]
pub struct Lens {
    worker: String,
    pr_url: Option<String>,
    plan_path: String,
    started: SystemTime,
    completed: SystemTime,
}

impl Lens {
    /// `plan_path` is the path or URL to show.
    pub fn new(plan_path: impl Into<String>, started: SystemTime, completed: SystemTime) -> Self {
        Self { worker: env!("CARGO_PKG_NAME").into(), pr_url: None, plan_path: plan_path.into(), started, completed }
    }

    /// The producer's id; the default is `docvitals`.
    #[must_use]
    pub fn worker(mut self, worker: impl Into<String>) -> Self {
        self.worker = worker.into();
        self
    }

    /// The pull request that holds the plan.
    #[must_use]
    pub fn pr_url(mut self, url: impl Into<String>) -> Self {
        self.pr_url = Some(url.into());
        self
    }

    /// The result for the report of a plan request. An error, the run's or the target's, gives `status: blocked`.
    pub fn render(&self, _result: Result<&Report, &Error>) -> String {
        String::new()
    }

    /// The result with `status: blocked`, for input that the caller could not get.
    pub fn render_blocked(&self, _cause: &str) -> String {
        String::new()
    }

    /// The result with `status: failed`, for an internal error.
    pub fn render_failed(&self, _cause: &str) -> String {
        String::new()
    }
}
