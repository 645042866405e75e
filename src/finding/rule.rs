//! A rule: its id, severity, check and explanation.

use super::Severity;

/// Declares one audit's rules. Each has its explanation in `<name>.md` beside the table, whose examples run as tests.
macro_rules! rules {
    ($audit:literal: $($constant:ident = $name:literal, $severity:ident, $check:literal, $summary:literal;)*) => {
        $(pub(crate) static $constant: $crate::Rule = $crate::Rule {
            id: concat!($audit, "/", $name),
            severity: $crate::Severity::$severity,
            check: $check,
            summary: $summary,
            explanation: include_str!(concat!($name, ".md")),
        };)*
        pub(crate) static ALL: &[&$crate::Rule] = &[$(&$constant),*];
    };
}
pub(crate) use rules;

/// One kind of fault.
#[derive(Debug)]
pub struct Rule {
    pub(crate) id: &'static str,
    pub(crate) severity: Severity,
    /// Empty for a general rule.
    pub(crate) check: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) explanation: &'static str,
}

impl Rule {
    /// The name of the check that its findings fail. A general rule has none.
    pub fn check(&self) -> Option<&'static str> {
        Some(self.check).filter(|check| !check.is_empty())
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

    /// Its audit's name, or `general`.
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
