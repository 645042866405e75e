//! Judges whether a criterion is testable and whether a phase names a deliverable.
//! It sees text alone: never a plan, a file or a finding.

mod embedded;
mod llm;

pub(crate) use embedded::{Embedded, is_english};
pub use llm::Endpoint;
pub(crate) use llm::SecondOpinion;

/// Answers for a whole plan at once, so that a remote judge needs one request.
pub(crate) trait Judge: Sync {
    fn judge(&self, items: &[Item<'_>]) -> Judgments;
}

/// Markdown source to judge, with LF line ends.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Item<'a> {
    /// A list item without its bullet or checkbox, a paragraph, or a table row's cells joined by ` | `.
    Criterion(&'a str),
    /// The title has lost its `Phase 2:` prefix; the body runs to the next phase.
    Phase { title: &'a str, body: &'a str },
}

#[derive(Debug)]
pub(crate) struct Judgments {
    /// One for each item, in order.
    pub each: Vec<Judgment>,
    /// Why a second opinion that was asked for is missing.
    pub unconfirmed: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Judgment {
    Fine,
    Doubtful(Advice),
    Firm(Advice),
    /// The text is not English, or was past a limit.
    NotJudged,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Advice {
    /// The vague words, as the author wrote them.
    pub phrase: String,
    /// A noun phrase for what is lacking, such as "a measure with a limit".
    pub missing: String,
    /// A form to fill in, with `___` where only the author knows the value.
    pub form: String,
}
