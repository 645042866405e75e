//! Compares what the documents cite with today's repository, and asks history only about what is missing.

mod anchors;
mod commands;
mod moves;
mod paths;
mod symbols;

use std::cell::OnceCell;

use super::model::{Document, Reference};
use super::past::Past;
use super::present::Present;
use crate::audit::{Context, Extent, Gap};
use crate::finding::Removal;
use crate::git::GitError;
use crate::{Finding, Location, Rule, words};

const LONGEST_SUBJECT: usize = 72;

/// One reference of one document.
#[derive(Clone, Copy)]
struct Citation<'a> {
    document: &'a Document,
    reference: &'a Reference,
}

/// What the rules work with.
struct Inquiry<'a> {
    /// The references that have to hold.
    citations: Vec<Citation<'a>>,
    present: &'a Present<'a>,
    context: &'a Context<'a>,
    past: OnceCell<Result<Past<'a>, GitError>>,
}

#[derive(Default)]
struct Results {
    findings: Vec<Finding>,
    gaps: Vec<Gap>,
}

pub(super) fn check(documents: &[Document], present: &Present<'_>, context: &Context<'_>) -> (Vec<Finding>, Vec<Gap>) {
    let mut citations = Vec::new();
    for document in documents {
        let binding = document.references.iter().filter(|reference| !reference.is_excused);
        citations.extend(binding.map(|reference| Citation { document, reference }));
    }
    let inquiry = Inquiry { citations, present, context, past: OnceCell::new() };
    let mut results = Results::default();
    paths::check(&inquiry, &mut results);
    anchors::check(&inquiry, &mut results);
    commands::check(&inquiry, &mut results);
    symbols::check(&inquiry, &mut results);
    (results.findings, results.gaps)
}

impl<'a> Inquiry<'a> {
    /// Loads the history, the first time that a rule needs it.
    fn past(&self) -> Result<&Past<'a>, &GitError> {
        self.past.get_or_init(|| Past::load(self.present, self.context)).as_ref()
    }

    /// Lets a rule search the history, and records a gap in its check if the history is not all there.
    fn with_past(&self, rule: &Rule, results: &mut Results, search: impl FnOnce(&Past<'a>, &mut Vec<Finding>)) {
        let reason = match self.past() {
            Ok(past) => {
                search(past, &mut results.findings);
                past.take_shortfall()
            }
            Err(error) => Some(error.0.as_str()),
        };
        results.gaps.extend(reason.map(|reason| Gap::new(rule.check, Extent::Part, reason)));
    }

    fn wants(&self, rule: &Rule) -> bool {
        (self.context.wants)(rule)
    }
}

impl<'a> Citation<'a> {
    fn text(self) -> &'a str {
        self.document.text_of(self.reference)
    }

    fn location(self) -> Location {
        Location::new(&self.document.source, self.reference.span.clone())
    }

    fn moments(self, past: &Past<'_>) -> Vec<usize> {
        past.moments(self.document, self.reference)
    }

    /// `event` says what happened, such as "`a.py` was deleted". The message adds the commit.
    fn stale(self, rule: &'static Rule, event: String, removal: Removal, help: impl Into<String>) -> Finding {
        let message = match &removal {
            Removal::Commit(commit) => {
                let subject = words::excerpt(&commit.subject, LONGEST_SUBJECT);
                format!("{event} in {} ({}, \"{subject}\")", commit.short_hash(), commit.day)
            }
            Removal::Uncommitted => format!("{event} (not yet committed)"),
        };
        Finding::new(rule, self.location(), self.text(), message, help).caused_by(removal, event)
    }
}
