//! The config with its templates, and the baseline, applied to a plan that may hold suppressions.
#![no_main]

use docvitals::Request;
use docvitals_fuzz::{audit, parts, write};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let [plan, config, baseline] = parts(input).collect::<Vec<_>>()[..] else { return };
    write(&[("docvitals.toml", config), ("docvitals-baseline.json", baseline)]);
    audit(Request::plan("plan.md"), &["plan.md"], plan);
});
