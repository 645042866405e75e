//! What an audit found: the rule, the place, the words and, where there is one, the fix.

mod edit;
pub(crate) mod general;
mod location;
mod removal;
mod rule;
mod severity;

pub use edit::{Edit, Fix};
pub use location::{Location, Position};
pub(crate) use removal::{Cause, Removal};
pub use rule::Rule;
pub(crate) use rule::rules;
pub use severity::Severity;

use crate::tree::paths;
use crate::words;

/// In characters.
const LONGEST_FAULT: usize = 1000;

/// One fault in one place.
#[derive(Debug, Clone)]
pub struct Finding {
    pub(crate) rule: &'static Rule,
    pub(crate) severity: Severity,
    pub(crate) subject: String,
    pub(crate) message: String,
    pub(crate) help: String,
    pub(crate) location: Location,
    pub(crate) related: Vec<(Location, String)>,
    pub(crate) fix: Option<Box<Fix>>,
    /// The parts of the target that it is about, for a picture to mark.
    pub(crate) parts: Vec<Part>,
    /// What tells its faults apart where the subject does not. See `with_faults`.
    pub(crate) faults: Vec<String>,
    /// The change to the code that made the line false.
    pub(crate) cause: Option<Box<Cause>>,
    /// Set by the policy, which knows the target's root.
    pub(crate) fingerprint: String,
    /// Set by the policy when the base of `--since` had it too.
    pub(crate) is_preexisting: bool,
}

/// A part of a target, by the id that the target's overview gives it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Part {
    Phase(String),
    Requirement(String),
}

impl Finding {
    /// The subject goes into the fingerprint, so it holds no line number or count.
    pub(crate) fn new(
        rule: &'static Rule,
        location: Location,
        subject: impl Into<String>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Self {
        Self {
            rule,
            severity: rule.severity(),
            subject: subject.into(),
            message: message.into(),
            help: help.into(),
            location,
            related: Vec::new(),
            fix: None,
            parts: Vec::new(),
            faults: Vec::new(),
            cause: None,
            fingerprint: String::new(),
            is_preexisting: false,
        }
    }

    /// A file within a target that cannot be read, or is past a limit.
    pub(crate) fn unreadable(location: Location, cause: impl std::fmt::Display) -> Self {
        let name = paths::name(location.path()).into_owned();
        let message = format!("{name} cannot be read: {cause}");
        let help = "Fix the file, or list it under `exclude` in docvitals.toml.";
        Self::new(&general::UNREADABLE_FILE, location, name, message, help)
    }

    pub(crate) fn with_severity(mut self, severity: Severity) -> Self {
        self.severity = severity;
        self
    }

    pub(crate) fn with_related(mut self, location: Location, message: impl Into<String>) -> Self {
        self.related.push((location, message.into()));
        self
    }

    pub(crate) fn about(mut self, part: Part) -> Self {
        self.parts.push(part);
        self
    }

    /// Names the faults behind a finding whose subject is not enough: the rule can find different things wrong with
    /// one subject, or it gathers several faults in one finding. A finding is new if any of its faults is new.
    ///
    /// Baselines store these names, so they are as permanent as the subject, and hold no line number or count.
    /// If one finding of a rule has them, all its findings with that subject must.
    pub(crate) fn with_faults<Name: Into<String>>(mut self, names: impl IntoIterator<Item = Name>) -> Self {
        self.faults.extend(names.into_iter().map(Into::into));
        self.faults.sort_unstable();
        self.faults.dedup();
        self
    }

    /// `with_faults` for a finding that has one.
    pub(crate) fn with_fault(self, name: impl Into<String>) -> Self {
        self.with_faults([name])
    }

    /// For a subject that is an excerpt of `text`: if it was cut short, the rest tells it from others that start alike.
    pub(crate) fn with_whole_subject(self, text: &str) -> Self {
        if self.subject.ends_with('…') { self.with_fault(words::excerpt(text, LONGEST_FAULT)) } else { self }
    }

    pub(crate) fn caused_by(mut self, removal: Removal, event: String) -> Self {
        self.cause = Some(Box::new(Cause { removal, event }));
        self
    }

    pub(crate) fn with_fix(mut self, fix: impl Into<Option<Fix>>) -> Self {
        self.fix = fix.into().map(Box::new);
        self
    }

    /// The rule that fired.
    pub fn rule(&self) -> &'static Rule {
        self.rule
    }

    /// How bad it is, after any override in the config.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What it is about: a file, field, phase, requirement, fork or link target.
    pub fn subject(&self) -> &str {
        &self.subject
    }

    /// What was found, and what was expected.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to change.
    pub fn help(&self) -> &str {
        &self.help
    }

    /// Where it is.
    pub fn location(&self) -> &Location {
        &self.location
    }

    /// Other places that take part, each with its own message.
    pub fn related(&self) -> impl Iterator<Item = (&Location, &str)> {
        self.related.iter().map(|(location, message)| (location, message.as_str()))
    }

    /// An identity that survives moved lines and a moved checkout. Identical faults in one file share it.
    pub fn fingerprint(&self) -> &str {
        &self.fingerprint
    }

    /// The change that would fix it, if that takes no judgment.
    pub fn fix(&self) -> Option<&Fix> {
        self.fix.as_deref()
    }
}
