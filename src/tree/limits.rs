//! Limits on how intricate a file may be. Size alone does not bound the work: one byte can open a block.

use std::path::Path;

use super::{ReadError, Source, paths};
use crate::markdown::Census;

/// A file this small is cheap whatever it holds, so most files are never measured.
const ALWAYS_ACCEPTED_BYTES: usize = 16 << 10;
/// Words, line ends and signs of markup. This bounds the memory of a parser.
const MOST_TOKENS: usize = 2_000_000;
/// With fewer tokens than this, a file cannot reach the limits on its blocks, links or lines.
const FEW_TOKENS: usize = 50_000;
const MOST_BLOCKS: usize = 100_000;
const MOST_LINKS_AND_CODE_SPANS: usize = 100_000;
const MOST_PROSE_LINES: usize = 200_000;
const MOST_LEVELS: usize = 1_000;

/// Refuses bytes that would take too much memory to parse.
pub(super) fn check_tokens(bytes: &[u8]) -> Result<(), ReadError> {
    if bytes.len() <= MOST_TOKENS {
        return Ok(());
    }
    within(tokens(bytes), MOST_TOKENS, "words and signs")
}

/// Refuses a text that would take too long to audit. It is parsed only if a quick look leaves a doubt.
pub(super) fn check(source: &Source) -> Result<(), ReadError> {
    let text = source.text();
    if text.len() <= ALWAYS_ACCEPTED_BYTES {
        return Ok(());
    }
    let tokens = if text.len() > FEW_TOKENS { tokens(text.as_bytes()) } else { 0 };
    within(tokens, MOST_TOKENS, "words and signs")?;
    if is_json(source.path()) || tokens <= FEW_TOKENS && !text.lines().any(may_nest_too_deeply) {
        return Ok(());
    }
    let census = Census::of(source.document());
    within(census.levels, MOST_LEVELS, "levels of lists and quotes")?;
    within(census.blocks, MOST_BLOCKS, "headings, paragraphs, list items and table rows")?;
    within(census.links_and_code_spans, MOST_LINKS_AND_CODE_SPANS, "links and code spans")?;
    within(census.prose_lines, MOST_PROSE_LINES, "lines outside code blocks")
}

fn is_json(path: &Path) -> bool {
    let name = paths::name(path);
    name.ends_with(".json") || name.ends_with(".canvas")
}

fn within(found: usize, most: usize, what: &str) -> Result<(), ReadError> {
    if found <= most {
        return Ok(());
    }
    Err(ReadError::Unreadable(format!("it has {found} {what}, which is over the limit of {most}")))
}

/// It passes over every byte of a large file, so the loop has no branch.
fn tokens(bytes: &[u8]) -> usize {
    let mut is_sign = [false; 256];
    for sign in b"\n\r*_`[]<>|$&\\!,{" {
        is_sign[usize::from(*sign)] = true;
    }
    let (mut tokens, mut is_after_space) = (0, false);
    for byte in bytes {
        let is_space = (*byte == b' ') | (*byte == b'\t');
        tokens += usize::from(is_sign[usize::from(*byte)] | (is_after_space & !is_space));
        is_after_space = is_space;
    }
    tokens
}

/// Each level takes at least one byte at the start of a line.
fn may_nest_too_deeply(line: &str) -> bool {
    let is_margin = |byte: &u8| byte.is_ascii_digit() || b"> \t-+*.)".contains(byte);
    line.as_bytes().get(..MOST_LEVELS).is_some_and(|start| start.iter().all(is_margin))
}
