//! Keeps each request small, and tells when a server read only a part of it.
//!
//! Ollama drops what does not fit in the model's context, and still answers for every item.

use serde_json::json;

use super::chat::{PROMPT, Question};

/// With the instructions and the answer, this fits in 2,048 tokens, the smallest context that Ollama has had by default.
const MOST_BYTES: usize = 4000;
const MOST_QUESTIONS: usize = 20;
const SMALLEST_CONTEXT: usize = 512;

/// Splits the questions in order. One that is too large for a batch goes alone.
pub(super) fn split<'s, 'q>(questions: &'s [Question<'q>]) -> Vec<&'s [Question<'q>]> {
    let mut batches = Vec::new();
    let (mut start, mut bytes) = (0, 0);
    for (at, question) in questions.iter().enumerate() {
        let size = json!(question).to_string().len();
        if at > start && (at - start == MOST_QUESTIONS || bytes + size > MOST_BYTES) {
            batches.push(&questions[start..at]);
            (start, bytes) = (at, 0);
        }
        bytes += size;
    }
    if start < questions.len() {
        batches.push(&questions[start..]);
    }
    batches
}

/// Whether a server that says it read this many tokens cannot have read the instructions and all of `items`.
pub(super) fn was_cut(items: &str, tokens_read: usize) -> bool {
    // A cut leaves the whole context or half of it, give or take a few tokens, and contexts are powers of two.
    let is_round = |count: usize| count >= SMALLEST_CONTEXT && count.is_power_of_two();
    let fills_a_context = (tokens_read.saturating_sub(4)..=tokens_read.saturating_add(1)).any(is_round);
    let could_be_longer = tokens_read < (PROMPT.len() + items.len()) / 2;
    tokens_read < fewest_tokens(PROMPT) + fewest_tokens(items) || fills_a_context && could_be_longer
}

/// A token seldom spans a space, or a word and the several marks beside it. A tenth is taken off for those that do.
pub(super) fn fewest_tokens(text: &str) -> usize {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let marks = text.split(|c: char| c.is_alphanumeric() || c.is_whitespace()).filter(|marks| marks.len() > 1);
    (words.count() + marks.count()) * 9 / 10
}
