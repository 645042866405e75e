//! The readers of step plans, the shell tokenizer, and the schedule of a GSD phase.
#![no_main]

use docvitals::Request;
use docvitals_fuzz::{audit, write};

const PLAN: &str = ".planning/phases/01-docks/01-02-PLAN.md";
const SIBLING: (&str, &str) =
    (".planning/phases/01-docks/01-01-PLAN.md", "---\nwave: 1\ndepends_on: [01-02]\nfiles_modified: [a.rs]\n---\n");

libfuzzer_sys::fuzz_target!(init: write(&[SIBLING]), |input: &str| {
    let dialect = if input.contains('<') { "gsd" } else { "freeform" };
    audit(Request::plan(PLAN).root(".").dialect(dialect), &[PLAN], input);
});
