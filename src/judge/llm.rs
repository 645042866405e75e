//! A second opinion from an OpenAI-compatible endpoint.

use std::path::PathBuf;
use std::time::Duration;

use super::{Embedded, Item, Judge, Judgments};

/// An OpenAI-compatible server that gives a second opinion on doubtful and firm judgments.
#[derive(Clone)]
pub struct Endpoint {
    url: String,
    model: String,
    key: Option<String>,
    timeout: Duration,
    cache: Option<PathBuf>,
}

impl Endpoint {
    /// `url` is the API's base, such as `http://localhost:11434/v1`.
    pub fn new(url: impl Into<String>, model: impl Into<String>) -> Self {
        Self { url: url.into(), model: model.into(), key: None, timeout: Duration::from_secs(60), cache: None }
    }

    /// Sends this key as a bearer token.
    #[must_use]
    pub fn key(mut self, key: impl Into<String>) -> Self {
        self.key = Some(key.into());
        self
    }

    /// Gives up after this long, retries included.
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

pub(crate) struct SecondOpinion<'a>(pub &'a Endpoint);

impl Judge for SecondOpinion<'_> {
    fn judge(&self, items: &[Item<'_>]) -> Judgments {
        Judgments { unconfirmed: Some("no endpoint was asked".into()), ..Embedded.judge(items) }
    }
}
