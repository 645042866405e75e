//! Prints the product's own features for `train.py`, which builds this file with `rustc`.
//!
//! Input is NUL-separated texts; a phase is its title, a line end and its body.
//! Output is a line for each text: its features, a tab and its words.

#![allow(dead_code, reason = "the product uses the rest of these modules")]

#[path = "../src/judge/embedded/cues.rs"]
mod cues;
#[path = "../src/judge/embedded/features.rs"]
mod features;
#[path = "../src/judge/embedded/lexicon.rs"]
mod lexicon;
#[path = "../src/judge/embedded/senses.rs"]
mod senses;
#[path = "../src/judge/embedded/shape.rs"]
mod shape;
#[path = "../src/judge/embedded/tokens.rs"]
mod tokens;
#[path = "../src/judge/embedded/work.rs"]
mod work;

use std::io::{self, Write};

fn main() -> io::Result<()> {
    let are_phases = std::env::args().nth(1).is_some_and(|kind| kind == "phases");
    let mut out = io::BufWriter::new(io::stdout());
    for text in io::read_to_string(io::stdin())?.split('\0') {
        let found = if are_phases {
            let (title, body) = text.split_once('\n').unwrap_or((text, ""));
            features::of_phase(&tokens::tokens(title), &work::lines(body))
        } else {
            features::of_criterion(text, &tokens::tokens(text))
        };
        writeln!(out, "{}\t{}", Vec::from_iter(found.names).join(" "), found.words.join(" "))?;
    }
    out.flush()
}
