//! How bad a finding is.

use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::ErrorKind;

/// How bad a finding is, in rising order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// Worth knowing. It never changes a verdict.
    Info,
    /// A fault that passes the default gate.
    Minor,
    /// A fault that fails the default gate.
    Major,
    /// The document cannot do its job.
    Critical,
}

impl Severity {
    pub(crate) const WORST_FIRST: [Self; 4] = [Self::Critical, Self::Major, Self::Minor, Self::Info];

    /// The name in every format, such as `major`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Info => "info",
            Self::Minor => "minor",
            Self::Major => "major",
            Self::Critical => "critical",
        }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Severity {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let known = Self::WORST_FIRST.into_iter().find(|severity| severity.name().eq_ignore_ascii_case(name));
        known.ok_or_else(|| {
            Error::new(ErrorKind::Usage, format!("unknown severity `{name}`"), "Use critical, major, minor or info.")
        })
    }
}
