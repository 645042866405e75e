//! What stops a run, or one target of it.

use std::fmt;

/// Why something could not be checked, and how to go on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    hint: String,
}

/// What an [`Error`] is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The request itself is wrong. For example, it names an unknown rule.
    Usage,
    /// A `docvitals.toml` cannot be used.
    Config,
    /// A `docvitals-baseline.json` cannot be used.
    Baseline,
    /// There is nothing to audit.
    NoTarget,
    /// A target is missing, cannot be read, or is not what its audit takes.
    Target,
    /// Git could not give what was asked for.
    Git,
    /// A file could not be written.
    Write,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { kind, message: message.into(), hint: hint.into() }
    }

    /// What it is about.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The cause, with the file and position where there is one.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn hint(&self) -> &str {
        &self.hint
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
