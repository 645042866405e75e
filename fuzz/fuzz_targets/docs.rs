//! The readers of a repository's guides and of its manifests.
#![no_main]

use docvitals::Request;
use docvitals_fuzz::{audit, write};

const FILES: [&str; 8] =
    ["AGENTS.md", "README.md", "package.json", "Makefile", "justfile", "Taskfile.yml", "mise.toml", "Cargo.toml"];

libfuzzer_sys::fuzz_target!(
    init: write(&FILES.map(|file| (file, ""))),
    |input: &str| audit(Request::docs(["."]), &FILES, input)
);
