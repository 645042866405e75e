//! The readers of Kiro and spec-kit features.
#![no_main]

use docvitals::Request;
use docvitals_fuzz::{audit, write};

const FILES: [&str; 3] = ["specs/001-cart/tasks.md", "specs/001-cart/requirements.md", "specs/001-cart/spec.md"];

libfuzzer_sys::fuzz_target!(
    init: write(&[("specs/001-cart/spec.md", "# Cart\n")]),
    |input: &str| {
        let dialect = if input.contains("T0") { "spec-kit" } else { "kiro" };
        audit(Request::spec(".").dialect(dialect), &FILES, input);
    }
);
