//! Each fork has the fields that it takes to lock it.

use crate::audit::plan::catalogue::{FORK_FIELD, FORK_LAYOUT, FORK_OPTIONS};
use crate::audit::plan::model::{Fork, Lean, Plan, State};
use crate::finding::{Finding, Severity};
use crate::words;

pub(super) fn layout(plan: &Plan<'_>) -> Vec<Finding> {
    let message = "no fork can be read from this; expected each to start with an id such as F1";
    let help = "Write each as `### Fork F1: Title`, with Context, Options, Lean, Ratifier and Status under it.";
    plan.unread_forks.iter().map(|at| Finding::new(&FORK_LAYOUT, plan.place(at), "forks", message, help)).collect()
}

pub(super) fn options(plan: &Plan<'_>) -> Vec<Finding> {
    let finding = |fork: &Fork<'_>| {
        let found = if fork.options == 0 { "no options" } else { "only one option" };
        let help = match fork.state {
            Some(State::Locked) => {
                "Keep the rejected option under `**Options:**`, as `(b) ___`: it records what was weighed."
            }
            _ => "List the alternatives under `**Options:**`, as `(a) ___` and `(b) ___`.",
        };
        let message = format!("{} lists {found}; expected at least two", name(fork));
        Finding::new(&FORK_OPTIONS, plan.place(fork.at), subject(fork), message, help)
    };
    let mut headers: Vec<&str> = plan.forks.iter().filter_map(|fork| fork.table_without_options).collect();
    headers.dedup_by_key(|header| header.as_ptr());
    let tables = headers.into_iter().map(|header| {
        let message = "the table of forks has no Options column; expected at least two options for each fork";
        let help = "Add the column, and keep each rejected option in it, as `(a) ___ · (b) ___`.";
        Finding::new(&FORK_OPTIONS, plan.place(header), "forks", message, help)
    });
    let short = plan.forks.iter().filter(|fork| fork.options < 2 && fork.table_without_options.is_none());
    tables.chain(short.map(finding)).collect()
}

pub(super) fn fields(plan: &Plan<'_>) -> Vec<Finding> {
    use Severity::{Major, Minor};
    let mut findings = Vec::new();
    for fork in &plan.forks {
        let faults = [
            (
                fork.id.is_none(),
                "id",
                Minor,
                "no id, so a review cannot refer to it",
                "Start its title with the next free id, as `Fork F1:`.",
            ),
            (
                !fork.has_context,
                "Context",
                Major,
                "no Context, so a reviewer cannot tell why it arises",
                "Add `**Context:**` with what forces the choice.",
            ),
            (
                fork.lean == Lean::Missing,
                "Lean",
                Major,
                "no Lean, so the plan recommends nothing",
                "Add `**Lean:**` with the option that you recommend, and why.",
            ),
            (
                fork.lean == Lean::Refused,
                "Lean",
                Major,
                "a Decision but no Lean, which `--strict` requires",
                "Keep `**Lean:**` beside the Decision.",
            ),
            (
                !fork.has_ratifier,
                "Ratifier",
                Major,
                "no Ratifier, so nobody can lock it",
                "Add `**Ratifier:**` with the person or role that decides.",
            ),
            (
                fork.state.is_none(),
                "Status",
                Minor,
                "no Status, so it counts as open",
                "Add `**Status:** open` or `**Status:** locked`.",
            ),
        ];
        for (_, field, severity, found, help) in faults.into_iter().filter(|(is_faulty, ..)| *is_faulty) {
            let message = format!("{} has {found}", name(fork));
            findings.push(
                Finding::new(&FORK_FIELD, plan.place(fork.at), subject(fork), message, help)
                    .with_severity(severity)
                    .with_fault(field),
            );
        }
    }
    findings
}

fn subject(fork: &Fork<'_>) -> String {
    fork.id.clone().unwrap_or_else(|| words::excerpt(&fork.title, 50))
}

fn name(fork: &Fork<'_>) -> String {
    fork.id.as_ref().map_or_else(|| format!("the fork \"{}\"", subject(fork)), |id| format!("fork {id}"))
}
