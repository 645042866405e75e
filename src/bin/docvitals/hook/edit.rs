//! After an edit: tells the agent what the document's target looks like now. It never asks for anything.

use std::path::Path;

use docvitals::{Finding, Report, Request, Severity, Target};

use super::message::{self, Message};
use super::{Answer, Outcome, Store, citations, stop};

/// A vault's old faults would otherwise fill the agent's context at every edit.
const SHOWN_FROM_OTHER_FILES: usize = 20;

pub fn answer(store: &Store, cwd: &Path, file: &Path) -> Outcome {
    let source = || Outcome { answer: citations::name_once(store, cwd, file).map(Answer::Inform), vault: None };
    if !may_be_document(file) {
        return source();
    }
    let report = match docvitals::check(&Request::documents([file]).users_vault(true).working_dir(cwd)) {
        Ok(report) if report.targets().is_empty() => return source(),
        Ok(report) => report,
        Err(error) => {
            let text = message::failure(&error);
            return Outcome { answer: store.claim("told", &text).then_some(Answer::Inform(text)), vault: None };
        }
    };
    let vault = report.targets().iter().find(|target| target.is_standalone()).map(Target::path);
    report.targets().iter().for_each(|target| stop::note_edit(store, target.path(), file));
    Outcome { answer: describe(store, &report, file).map(Answer::Inform), vault: vault.map(Path::to_owned) }
}

/// A checkout can be a vault too, and its source files are no notes.
fn may_be_document(file: &Path) -> bool {
    docvitals::files::is_markdown(file) || file.iter().any(|name| name == ".planning")
}

fn describe(store: &Store, report: &Report, file: &Path) -> Option<String> {
    let verdicts: Vec<_> = report.targets().iter().map(|target| message::verdict(report, target)).collect();
    // Silence would read as health, so a check that did not run is worth saying, though only once.
    let has_new_gap = !report.targets().iter().all(Target::is_complete) && store.claim("told", &verdicts.concat());
    if !has_new_gap && report.findings().all(|finding| finding.severity() == Severity::Info) {
        return None;
    }
    let mut message = Message::default();
    message.push(&format!("docvitals, after the edit to {}:", message::text(&report.display_path(file))));
    verdicts.iter().for_each(|verdict| _ = message.push(verdict));

    let lines = chosen(report, file, message.room());
    lines.iter().for_each(|line| _ = message.push(line));
    let left_out = report.findings().count() - lines.len();
    let closing = match (left_out, lines.len()) {
        (0, 0) => String::new(),
        (0, _) => "Findings are normal part way through an update of several files.".into(),
        _ => format!("{} not shown; `docvitals check FILE` lists all.", message::count(left_out, "finding")),
    };
    Some(message.close(&closing))
}

/// The findings that fit, worst first. The edited file's have first call on the room, but leave some for worse ones.
fn chosen(report: &Report, file: &Path, room: usize) -> Vec<String> {
    let mut all: Vec<_> = report.findings().collect();
    all.sort_by_key(|finding| std::cmp::Reverse(finding.severity()));
    let (own, others): (Vec<_>, Vec<_>) = all.into_iter().partition(|it| message::places(it).any(|it| it == file));
    let kept_for_others = if others.is_empty() { 0 } else { room / 4 };
    let (mut lines, mut used) = (Vec::new(), 0);
    let mut take = |findings: &[&Finding], limit: usize| {
        for finding in findings {
            let line = message::finding(report, finding);
            if used + message::size(&line) > limit {
                break;
            }
            used += message::size(&line);
            lines.push((std::cmp::Reverse(finding.severity()), line));
        }
    };
    take(&own, room - kept_for_others);
    take(&others[..others.len().min(SHOWN_FROM_OTHER_FILES)], room);
    lines.sort_by_key(|(severity, _)| *severity);
    lines.into_iter().map(|(_, line)| line).collect()
}
