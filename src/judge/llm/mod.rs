//! A second opinion from an OpenAI-compatible endpoint. The model only grades: none of its words become advice.

mod batch;
mod cache;
mod chat;
#[cfg(feature = "llm")]
mod http;
#[cfg(feature = "llm")]
mod route;
#[cfg(feature = "llm")]
mod secrets;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use cache::Cache;
use chat::{Grade, Question};
#[cfg(feature = "llm")]
use http::post;

use super::{Embedded, Item, Judge, Judgment, Judgments};

pub(crate) struct SecondOpinion<'a>(pub &'a Endpoint);

impl Judge for SecondOpinion<'_> {
    fn judge(&self, items: &[Item<'_>]) -> Judgments {
        let embedded = Embedded.judge(items).each;
        let is_flagged = |judgment: &Judgment| matches!(judgment, Judgment::Doubtful(_) | Judgment::Firm(_));
        let questions: Vec<_> =
            items.iter().zip(&embedded).map(|(item, it)| is_flagged(it).then(|| Question::from(*item))).collect();
        let (grades, failure) = grades(self.0, questions.iter().flatten());
        let each = embedded.into_iter().zip(&questions).map(|(judgment, question)| {
            match (question.as_ref().and_then(|question| grades.get(question)), judgment) {
                (Some(Grade::Clear), _) => Judgment::Fine,
                (Some(Grade::Unsure), Judgment::Firm(advice)) => Judgment::Doubtful(advice),
                (Some(Grade::Vague), Judgment::Doubtful(advice)) => Judgment::Firm(advice),
                (_, judgment) => judgment,
            }
        });
        Judgments { each: each.collect(), unconfirmed: failure.map(|cause| format!("no second opinion: {cause}")) }
    }
}

/// The grades that the cache or the model gave, and why any are missing.
fn grades<'a>(
    endpoint: &Endpoint,
    questions: impl Iterator<Item = &'a Question<'a>>,
) -> (BTreeMap<Question<'a>, Grade>, Option<String>) {
    let cache = Cache::of(endpoint);
    let (mut grades, mut open, mut seen) = (BTreeMap::new(), Vec::new(), BTreeSet::new());
    for question in questions.filter(|question| seen.insert(*question)) {
        match cache.get(question) {
            Some(grade) => _ = grades.insert(*question, grade),
            None => open.push(*question),
        }
    }
    let mut batches = VecDeque::from(batch::split(&open));
    let mut failure = None;
    while let Some(batch) = batches.pop_front() {
        match ask(endpoint, batch) {
            Ok(Answer::Grades(answers)) => {
                for (question, grade) in batch.iter().zip(answers) {
                    cache.put(question, grade);
                    grades.insert(*question, grade);
                }
            }
            Ok(Answer::Cut { .. }) if batch.len() > 1 => {
                let (first, second) = batch.split_at(batch.len() / 2);
                batches.extend([first, second]);
            }
            Ok(Answer::Cut { tokens_read }) => failure = Some(cut_short(tokens_read)),
            Err(cause) => return (grades, Some(cause)),
        }
    }
    (grades, failure)
}

enum Answer {
    Grades(Vec<Grade>),
    /// The server read only a part of the request, so a smaller one may do.
    Cut {
        tokens_read: usize,
    },
}

fn ask(endpoint: &Endpoint, questions: &[Question<'_>]) -> Result<Answer, String> {
    let reply = post(endpoint, chat::request(&endpoint.model, questions))?;
    match chat::tokens_read(&reply).filter(|count| batch::was_cut(&chat::items(questions), *count)) {
        // Not even the instructions fit, so no smaller request would.
        Some(tokens_read) if tokens_read < batch::fewest_tokens(chat::PROMPT) => Err(cut_short(tokens_read)),
        Some(tokens_read) => Ok(Answer::Cut { tokens_read }),
        None => chat::grades(&reply, questions.len()).map(Answer::Grades),
    }
}

fn cut_short(tokens_read: usize) -> String {
    format!("the server read only {tokens_read} tokens of a longer request; give the model a larger context")
}

#[cfg(not(feature = "llm"))]
fn post(_: &Endpoint, _: serde_json::Value) -> Result<serde_json::Value, String> {
    Err("it is unavailable in a docvitals built without the `llm` feature".into())
}

/// An OpenAI-compatible server that gives a second opinion on doubtful and firm judgments.
#[derive(Clone)]
#[cfg_attr(not(feature = "llm"), expect(dead_code, reason = "only the HTTP client reads the address and key"))]
pub struct Endpoint {
    url: String,
    model: String,
    key: Option<String>,
    timeout: Duration,
    cache: Option<PathBuf>,
    /// Each run works on its own clone, so all the plans of one run share one timeout.
    first_asked: OnceLock<Instant>,
    /// Set once the server has refused a temperature, so that the rest of the run sends none.
    refused_temperature: OnceLock<()>,
}

impl Endpoint {
    /// `url` is the API's base, such as `http://localhost:11434/v1`.
    pub fn new(url: impl Into<String>, model: impl Into<String>) -> Self {
        let timeout = Duration::from_secs(60);
        Self {
            url: url.into(),
            model: model.into(),
            key: None,
            timeout,
            cache: None,
            first_asked: OnceLock::new(),
            refused_temperature: OnceLock::new(),
        }
    }

    /// Sends this key as a bearer token.
    #[must_use]
    pub fn key(mut self, key: impl Into<String>) -> Self {
        self.key = Some(key.into());
        self
    }

    /// Gives up this long after a run's first request, retries included.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout;
        self
    }

    /// Keeps answers in this folder.
    #[must_use]
    pub fn cache(mut self, folder: impl Into<PathBuf>) -> Self {
        self.cache = Some(folder.into());
        self
    }
}

/// The address and the key are left out, because either may be a secret.
impl std::fmt::Debug for Endpoint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Endpoint").field("model", &self.model).field("timeout", &self.timeout).finish_non_exhaustive()
    }
}
