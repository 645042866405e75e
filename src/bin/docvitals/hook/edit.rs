//! After an edit: tells the agent what the document's target looks like now. It never asks for anything.

use std::path::{Path, PathBuf};

use docvitals::{Finding, Report, Request, Severity, Target};

use super::message::{self, Message};
use super::{Answer, Outcome, Store, citations, comparison, watch};

/// A vault's old faults would otherwise fill the agent's context at every edit.
const SHOWN_FROM_OTHER_FILES: usize = 20;

/// One patch can change several files.
pub fn answer(store: &Store, cwd: &Path, files: &[PathBuf]) -> Outcome {
    files.iter().for_each(|file| watch::note_checkout(store, file));
    let (mut texts, mut vault) = (Vec::new(), None);
    let mut documents: Vec<_> = files.iter().filter(|file| may_be_document(file)).cloned().collect();
    if !documents.is_empty() {
        match docvitals::check(&Request::documents(&documents).users_vault(true).working_dir(cwd)) {
            Ok(report) => {
                documents.retain(|file| report.targets().iter().any(|target| target.includes(file)));
                for target in report.targets() {
                    for file in documents.iter().filter(|file| target.includes(file)) {
                        comparison::note_edit(store, target.path(), file);
                    }
                }
                vault = report.targets().iter().find(|target| target.is_standalone()).map(|vault| vault.path().into());
                texts.extend(describe(store, &report, &documents));
            }
            Err(error) => texts.extend(Some(message::failure(&error)).filter(|text| store.claim("told", text))),
        }
    }
    let sources = files.iter().filter(|file| !documents.contains(file));
    texts.extend(sources.filter_map(|file| citations::name_once(store, cwd, file)));
    Outcome { answer: Answer { information: message::join(texts), ..Answer::default() }, vault }
}

/// A checkout can be a vault too, and its source files are no notes.
fn may_be_document(file: &Path) -> bool {
    docvitals::files::is_markdown(file) || file.iter().any(|name| name == ".planning")
}

fn describe(store: &Store, report: &Report, files: &[PathBuf]) -> Option<String> {
    let verdicts: Vec<_> = report.targets().iter().map(|target| message::verdict(report, target)).collect();
    // Silence would read as health, so a check that did not run is worth saying, though only once.
    let has_new_gap = !report.targets().iter().all(Target::is_complete) && store.claim("told", &verdicts.concat());
    if !has_new_gap && report.findings().all(|finding| finding.severity() == Severity::Info) {
        return None;
    }
    let mut message = Message::default();
    let names: Vec<_> = files.iter().map(|file| report.display_path(file)).collect();
    message.push(&format!("docvitals, after the edit to {}:", message::text(&names.join(", "))));
    verdicts.iter().for_each(|verdict| _ = message.push(verdict));

    let lines = chosen(report, files, message.room());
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
fn chosen(report: &Report, files: &[PathBuf], room: usize) -> Vec<String> {
    let mut all: Vec<_> = report.findings().collect();
    all.sort_by_key(|finding| std::cmp::Reverse(finding.severity()));
    let is_edited = |place: &Path| files.iter().any(|file| file == place);
    let (own, others): (Vec<_>, Vec<_>) = all.into_iter().partition(|finding| message::places(finding).any(is_edited));
    let kept_for_others = if others.is_empty() { 0 } else { room / 4 };
    let (mut lines, mut used) = (Vec::new(), 0);
    let mut take = |findings: &[&Finding], limit: usize| {
        for finding in findings {
            let line = message::finding(finding, |path| report.display_path(path));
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
