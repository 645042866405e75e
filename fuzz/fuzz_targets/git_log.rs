//! The reader of `git log`. It is private to the library, so its source is compiled here.
#![no_main]
#![expect(dead_code, reason = "only the reader is called")]

#[path = "../../src/git.rs"]
mod git;
#[path = "../../src/history/log.rs"]
mod git_log;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // Seeds spell git's two control characters in print.
    let output: Vec<_> =
        input.iter().map(|byte| b"|^".iter().position(|it| it == byte).map_or(*byte, |at| at as u8)).collect();
    let mut commits = 0;
    _ = git_log::commits(&output[..], |_| commits += 1);
    assert!(commits <= output.iter().filter(|byte| **byte == 1).count());
});
