//! The plan readers with every built-in template, and the embedded judge.
#![no_main]

use docvitals::Request;
use docvitals_fuzz::{audit, write};

libfuzzer_sys::fuzz_target!(init: write(&[("src/orders.rs", "one\ntwo\n")]), |input: &str| {
    let preset = ["spec-kit-spec", "spec-kit-plan"].into_iter().find(|name| input.contains(name));
    audit(preset.into_iter().fold(Request::plan("plan.md").root("."), Request::dialect), &["plan.md"], input);
});
