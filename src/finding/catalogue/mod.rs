//! Every rule: its id, severity, check and explanation.

use super::Severity;
use crate::{Error, words};

/// Declares one audit's rules. Each has its explanation in `<audit>/<name>.md`, whose examples run as tests.
macro_rules! rules {
    ($audit:literal: $($constant:ident = $name:literal, $severity:ident, $check:literal, $summary:literal;)*) => {
        $(pub(crate) static $constant: super::Rule = super::Rule {
            id: concat!($audit, "/", $name),
            severity: super::Severity::$severity,
            check: $check,
            summary: $summary,
            explanation: include_str!(concat!($audit, "/", $name, ".md")),
        };)*
        pub(super) static ALL: &[&super::Rule] = &[$(&$constant),*];
    };
}

pub(crate) mod general;
pub(crate) mod plan;
pub(crate) mod roadmap;
pub(crate) mod vault;

/// One kind of fault.
#[derive(Debug)]
pub struct Rule {
    id: &'static str,
    severity: Severity,
    /// The check that it fails; empty for a general rule.
    pub(crate) check: &'static str,
    summary: &'static str,
    explanation: &'static str,
}

impl Rule {
    /// Every rule, audit by audit.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        [roadmap::ALL, plan::ALL, vault::ALL, general::ALL].into_iter().flatten().copied()
    }

    /// The rule with this id, or with this name if only one audit has it.
    ///
    /// # Errors
    /// No rule is called so; the hint suggests the nearest.
    pub fn find(id: &str) -> Result<&'static Self, Error> {
        let id = id.trim().to_lowercase();
        let matches: Vec<_> = Self::all().filter(|rule| rule.id == id || rule.name() == id).collect();
        let near = || words::nearest(id.rsplit('/').next().unwrap_or(&id), Self::all().map(Self::name));
        let meant: Vec<_> = match matches[..] {
            [rule] => return Ok(rule),
            [] => near().map(|name| Self::all().filter(|rule| rule.name() == name).collect()).unwrap_or_default(),
            _ => matches,
        };
        let meant: Vec<_> = meant.iter().map(|rule| format!("`{}`", rule.id)).collect();
        let guess = if meant.is_empty() { String::new() } else { format!("Did you mean {}? ", meant.join(" or ")) };
        Err(Error::new(format!("`{id}` is no rule"), format!("{guess}`docvitals explain` lists the rules.")))
    }

    /// The permanent id, such as `roadmap/status-drift`.
    pub fn id(&self) -> &'static str {
        self.id
    }

    /// The usual severity. The explanation says when a finding has another.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// The fault in one line.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// The reason for the rule, with a bad and a good example, in Markdown.
    pub fn explanation(&self) -> &'static str {
        self.explanation
    }

    /// `roadmap`, `plan`, `vault` or `general`.
    pub(crate) fn family(&self) -> &'static str {
        self.id.split_once('/').map_or("", |(family, _)| family)
    }

    pub(crate) fn name(&self) -> &'static str {
        self.id.split_once('/').map_or("", |(_, name)| name)
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Rule {}
