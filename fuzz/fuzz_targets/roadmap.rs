//! The readers of both roadmap dialects.
#![no_main]

use docvitals::Request;
use docvitals_fuzz::{audit, write};

const FILES: [&str; 4] =
    [".planning/STATE.md", ".planning/ROADMAP.md", ".planning/REQUIREMENTS.md", ".planning/config.json"];

libfuzzer_sys::fuzz_target!(
    init: write(&[
        (".planning/PROJECT.md", "# Shop\n"),
        (".planning/phases/1/PLAN.md", ""),
        (".planning/phases/02-cart/02-01-SUMMARY.md", ""),
        (".planning/phases/02-cart/02-03-PLAN.md", ""),
    ]),
    |input: &str| {
        let dialect = if input.contains("Current Position") { "gsd" } else { "cadence" };
        let request = Request::roadmap(".");
        audit(if input.ends_with('?') { request } else { request.dialect(dialect) }, &FILES, input);
    }
);
