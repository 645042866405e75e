//! At a stop: asks once for the faults that the session brought in.

use std::cmp::Reverse;
use std::path::Path;
use std::time::Instant;

use super::comparison::{Comparison, Fault};
use super::message::{self, Message};
use super::record::Record;
use super::{Answer, Outcome, Store, watch};

pub const ASKED: &str = "asked";
const CLOSING: &str = "These are reported once. A fault that came from this session's work is expected to be fixed \
    before it ends; one that is intended, or is someone else's, only needs a mention to the user. \
    `docvitals explain RULE` describes a rule.";

/// No fault is asked for twice, so this cannot loop, even when another hook has continued the turn.
pub fn answer(store: &Store, cwd: &Path, deadline: Instant) -> Outcome {
    let Some(record) = Record::read(store) else { return Outcome::default() };
    let worktrees = watch::entered_worktrees(store, &record);
    let mut parts = watch::project_parts(&record);
    parts.extend(worktrees.iter().flat_map(|worktree| watch::worktree_parts(worktree)));
    let vault = record.vault.clone();
    let comparison = Comparison { store: store.clone(), record, cwd: cwd.into(), worktrees };

    let (mut faults, mut warnings) = (Vec::new(), Vec::new());
    for (part, result) in watch::run_all(parts, deadline, move |part| comparison.new_faults(part)) {
        match result {
            Some(Ok(found)) => faults.extend(found),
            Some(Err(error)) => warnings.push(message::failure(&error)),
            None => warnings.push(format!(
                "docvitals: the {} audit did not finish in time, so it was left out. `docvitals check` has no time limit.",
                part.audit.name()
            )),
        }
    }
    faults.retain(|fault| store.claim(ASKED, &fault.key));
    warnings.retain(|warning| store.claim("warned", warning));
    let warning = (!warnings.is_empty()).then(|| warnings.join("\n"));
    Outcome { answer: Answer { request: request(faults), warning, information: None }, vault }
}

fn request(mut faults: Vec<Fault>) -> Option<String> {
    if faults.is_empty() {
        return None;
    }
    faults.sort_by_key(|fault| Reverse(fault.severity));
    let mut message = Message::default();
    let count = message::count(faults.len(), "fault");
    message.push(&format!("docvitals found {count} that did not exist when this session began:"));
    let left_out = faults.len() - faults.iter().take_while(|fault| message.push(&fault.text)).count();
    let left_out =
        if left_out == 0 { String::new() } else { format!("{left_out} more: `docvitals check` lists all. ") };
    Some(message.close(&(left_out + CLOSING)))
}
