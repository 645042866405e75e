//! A check can fail, and a command works on any machine.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::audit::plan::catalogue::{HOME_PATH, UNFAILING_CHECK};
use crate::audit::plan::rules::with_related;
use crate::audit::plan::stepwise::home::home_folders;
use crate::audit::plan::stepwise::model::{Command, StepPlan};
use crate::audit::plan::stepwise::shell::{Mask, Script};
use crate::audit::plan::stepwise::vocabulary::EXPECTING_WORDS;
use crate::finding::{Finding, Location};
use crate::text::has_word;
use crate::tree::Source;
use crate::words;

/// One finding for each distinct command.
pub(in crate::audit::plan::stepwise) fn unfailing_checks(plan: &StepPlan<'_>, source: &Arc<Source>) -> Vec<Finding> {
    let mut places: BTreeMap<&str, (Mask, Vec<&str>)> = BTreeMap::new();
    for command in &plan.commands {
        if let Some(mask) = mask_of(command) {
            places.entry(&command.text).or_insert((mask, Vec::new())).1.push(command.at);
        }
    }
    let mut findings = Vec::new();
    for (text, (mask, places)) in places {
        let (cause, help) = match mask {
            Mask::Pipe(program) => (
                format!("its exit status is that of `{program}`"),
                "Remove the pipe, or start the command with `set -o pipefail;`.".to_owned(),
            ),
            Mask::Fallback(program) => (
                format!("`|| {program}` turns the failure into success"),
                format!(
                    "Remove `|| {program}`, or write `|| {{ echo FAIL; exit 1; }}`. To require a failure, put `!` before the command."
                ),
            ),
            Mask::Afterword(program) => (
                format!("its exit status is that of the closing `{program}`"),
                format!("Remove the `{program}`, or join it to the command with `&&`."),
            ),
        };
        let message = format!("this check passes even when its command fails, because {cause}");
        let last_line = places[0].lines().last().unwrap_or(places[0]).trim();
        let finding =
            Finding::new(&UNFAILING_CHECK, Location::of(source, last_line), words::excerpt(text, 200), message, help)
                .with_whole_subject(text);
        findings.push(with_related(source, finding, places[1..].iter().map(|at| (*at, "the same check".into()))));
    }
    findings
}

fn mask_of(command: &Command<'_>) -> Option<Mask> {
    let script = Script::read(&command.text)?;
    let is_output_read = has_word(&script.comments, EXPECTING_WORDS);
    script.mask().filter(|_| !is_output_read && (command.is_declared_check || script.builds_or_tests()))
}

/// One finding for each home folder, however often the plan names it.
pub(in crate::audit::plan::stepwise) fn home_paths(plan: &StepPlan<'_>, source: &Arc<Source>) -> Vec<Finding> {
    let mut places: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for home in plan.pointers.iter().flat_map(|line| home_folders(line)) {
        places.entry(home.replace("\\\\", "/").replace('\\', "/")).or_default().push(home);
    }
    let mut findings = Vec::new();
    for (home, places) in places {
        let message = format!(
            "`{}` is one person's home folder, so this leads to the wrong place in a worktree or on another machine",
            places[0]
        );
        let help = "Write the path from the repository's root. Commands start there, so a `cd` to the root can go.";
        let finding = Finding::new(&HOME_PATH, Location::of(source, places[0]), home, message, help);
        findings.push(with_related(source, finding, places[1..].iter().map(|at| (*at, "used here too".into()))));
    }
    findings
}
