//! `plan --dispatch`: exactly one lens result on stdout, whatever happens.

use std::panic::{self, AssertUnwindSafe};
use std::time::SystemTime;

use docvitals::{Format, Lens};

use super::{Failure, args, audits, terminal};

pub fn run(plan: &args::Plan) -> Result<u8, Failure> {
    let clock = || plan.audit.setting.now.unwrap_or_else(SystemTime::now);
    let started = plan.lens.started.unwrap_or_else(clock);
    let lens = || {
        let path = plan.file.as_ref().map(|file| file.to_string_lossy()).unwrap_or_default();
        let mut lens = Lens::new(path, started, clock());
        if let Some(worker) = &plan.lens.worker {
            lens = lens.worker(worker);
        }
        if let Some(url) = &plan.lens.pr_url {
            lens = lens.pr_url(url);
        }
        lens
    };
    // A gate must not be opened by the plan that it judges.
    let request = audits::plan_request(plan, plan.file.as_deref()).map(|it| it.baseline(false).suppressions(false));
    if plan.audit.format().is_some_and(|format| format != Format::Report) {
        return audits::show(&audits::audit(&request?)?, &plan.audit, Format::Report);
    }
    let outcome = request.map(|request| panic::catch_unwind(AssertUnwindSafe(|| audits::audit(&request))));
    let (result, status) = match outcome {
        Err(failure) => (lens().render_blocked(&format!("{}. {}", failure.message, failure.hint)), 2),
        Ok(Err(_)) => (lens().render_failed("an internal error stopped the audit; stderr has the details"), 2),
        Ok(Ok(report)) => (lens().render(report.as_ref()), report.map_or(2, |report| report.exit_status())),
    };
    terminal::print(&result)?;
    Ok(plan.audit.exit_status(status))
}
