//! `stale-command`.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::{Citation, Inquiry, Results};
use crate::audit::docs::catalogue::STALE_COMMAND;
use crate::audit::docs::manifest::Runner;
use crate::audit::docs::model::Cited;
use crate::audit::docs::past::NameSearch;
use crate::audit::docs::{COMMANDS, kind};
use crate::audit::{Extent, Gap};
use crate::words;

/// These tools write the Makefile, so its targets are in no file of the repository.
const MAKEFILE_GENERATORS: [&str; 3] = ["CMakeLists.txt", "configure.ac", "configure"];

pub(super) fn check(inquiry: &Inquiry<'_>, results: &mut Results) {
    let mut by_runner = BTreeMap::<Runner, Vec<Citation<'_>>>::new();
    for citation in inquiry.citations.iter().filter(|_| inquiry.wants(&STALE_COMMAND)) {
        if let Cited::Command(runner) = citation.reference.cited {
            by_runner.entry(runner).or_default().push(*citation);
        }
    }
    let present = inquiry.present;
    if !present.exists("Makefile") && MAKEFILE_GENERATORS.iter().any(|file| present.exists(file)) {
        by_runner.remove(&Runner::Make);
    }
    for (runner, mut citations) in by_runner {
        let commands = present.commands(runner);
        citations.retain(|citation| !commands.has(citation.text()));
        if citations.is_empty() {
            continue;
        }
        if !commands.unread.is_empty() {
            let reason = format!("{} could not be parsed", words::list(&commands.unread, 3));
            results.gaps.push(Gap::new(COMMANDS, Extent::Part, reason));
        }
        trace(runner, &citations, &commands.unread, inquiry, results);
    }
}

fn trace(runner: Runner, citations: &[Citation<'_>], unread: &[String], inquiry: &Inquiry<'_>, results: &mut Results) {
    let absent: FxHashSet<_> = citations.iter().map(|citation| citation.text()).collect();
    let names_in = |manifest: &[u8]| -> FxHashSet<&str> {
        let defined = runner.read(manifest).unwrap_or_default().defined;
        defined.iter().filter_map(|name| absent.get(name.as_str()).copied()).collect()
    };
    inquiry.with_past(&STALE_COMMAND, results, |past, findings| {
        let mut search = NameSearch::new(past, |path| runner.reads(path) && !kind::is_foreign(path), &names_in);
        for citation in citations {
            let name = citation.text();
            let gone = citation.moments(past).into_iter().find_map(|since| search.gone(name, since));
            // A manifest that does not parse may still have the name.
            let Some(gone) = gone.filter(|gone| !unread.iter().any(|path| path == gone.file)) else { continue };
            let event = format!("the {} `{name}` was removed from {}", runner.noun(), gone.file);
            let help = "No manifest has it now. Give the command that does this job today, or remove the step.";
            findings.push(citation.stale(&STALE_COMMAND, event, past.removal(gone.commit), help));
        }
    });
}
