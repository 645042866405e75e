//! When the agent hands over a plan: tells the agent and the user what it lacks. It never holds the plan back.

use std::path::Path;

use docvitals::{Request, Severity};

use super::message::{self, Message};
use super::{Answer, Store, project};

/// The plan is audited as text, because its file lies outside the project whose config and paths apply to it.
pub fn answer(store: &Store, cwd: &Path, plan: &str, file: Option<&str>) -> Answer {
    let request = Request::plan_text(plan).working_dir(cwd).root(project::checkout(cwd).unwrap_or(cwd));
    let Ok(report) = docvitals::check(&request) else { return Answer::default() };
    let findings: Vec<_> = report.findings().filter(|finding| finding.severity() > Severity::Info).collect();
    if findings.is_empty() || !store.claim("handed-over", plan) {
        return Answer::default();
    }
    let (name, count) = (file.unwrap_or("plan"), message::count(findings.len(), "finding"));
    let mut for_agent = Message::default();
    for_agent.push(&format!("docvitals has {count} about the plan that was handed over:"));
    let lines = findings.iter().map(|finding| message::finding(finding, |_| name.to_owned()));
    let left_out = findings.len() - lines.take_while(|line| for_agent.push(line)).count();
    let closing = if left_out == 0 {
        "This is for information, and does not hold the plan back.".into()
    } else {
        format!("{left_out} more: `docvitals plan FILE` lists all.")
    };
    let worst = message::text(findings[0].message());
    Answer {
        information: Some(for_agent.close(&closing)),
        warning: Some(format!("docvitals has {count} about this plan. The first: {worst}")),
        request: None,
    }
}
