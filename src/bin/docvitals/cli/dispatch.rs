//! `plan --dispatch`: exactly one lens result on stdout, whatever happens.

use std::fs::{self, File};
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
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
    let request = audits::plan_request(plan, plan.file.as_deref())
        .map(|request| request.baseline(false).suppressions(false).accept_scratch_file(true));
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
    if let Some(file) = &plan.lens.result {
        save(&result, file, plan.file.as_deref())?;
    }
    Ok(plan.audit.exit_status(status))
}

/// The orchestrator may look at any moment, so the file appears whole or not at all.
fn save(result: &str, file: &Path, plan: Option<&Path>) -> Result<(), Failure> {
    let real = |path: &Path| fs::canonicalize(path).ok();
    if real(file).is_some() && real(file) == plan.and_then(real) {
        return Err(Failure::new("--result names the plan itself", "Give another file for the result."));
    }
    let write = || -> io::Result<()> {
        let file = std::path::absolute(file)?;
        let folder = file.parent().unwrap_or(&file);
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        draft.write_all(result.as_bytes())?;
        draft.persist(&file)?;
        Ok(())
    };
    write().map_err(|error| {
        let message = format!("the result cannot be written to {}: {error}", file.display());
        Failure::new(message, "Give --result a file in a folder that you can write to.")
    })
}
