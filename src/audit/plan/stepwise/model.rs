//! A step plan as the rules see it, whatever its format. Every `at` is a slice of the plan's text.

use super::Format;
use crate::audit::plan::model::{Criterion, Mention};

pub(in crate::audit::plan) struct StepPlan<'d> {
    pub format: Format,
    pub title: String,
    /// The title's heading or else the first line, where a finding about the whole plan goes.
    pub top: &'d str,
    pub goal: Evidence,
    pub work: Evidence,
    pub verification: Evidence,
    pub steps: Vec<Step<'d>>,
    pub criteria: Vec<Criterion<'d>>,
    /// Commands whose exit status is all that tells whether the work is done.
    pub commands: Vec<Command<'d>>,
    /// Lines that hold a command or lead to a file, and so must work on any machine.
    pub pointers: Vec<&'d str>,
    /// The lines of running text, which may name files.
    pub lines: Vec<&'d str>,
    /// Files that the plan lists as its own work, without saying whether they exist yet.
    pub listed_files: Vec<Mention<'d>>,
    /// A fence or tag that is never closed, with the words for it.
    pub unclosed: Option<(&'d str, String)>,
}

/// How clearly a plan has one of its three parts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::audit::plan) enum Evidence {
    Absent,
    /// Some text may serve as that part. It prevents a finding, but is no sign of a plan.
    Possible,
    /// Something serves as that part, but many documents that are not plans have the same.
    Implied,
    /// A heading, label or tag names it.
    Stated,
}

impl Evidence {
    pub fn of(is_stated: bool, is_implied: bool) -> Self {
        match (is_stated, is_implied) {
            (true, _) => Self::Stated,
            (false, true) => Self::Implied,
            (false, false) => Self::Absent,
        }
    }
}

pub(in crate::audit::plan) struct Step<'d> {
    /// The plan's own id for it, such as `3` or `2a`, or else its position.
    pub id: String,
    /// What the plan calls a step, such as "Task" or "Unit".
    pub noun: &'static str,
    pub name: String,
    pub at: &'d str,
    /// Indices of the steps that it waits for.
    pub needs: Vec<usize>,
}

impl<'d> Step<'d> {
    /// A step that has no id of its own.
    pub fn at_position(index: usize, name: String, at: &'d str) -> Self {
        Self { id: (index + 1).to_string(), noun: "Step", name, at, needs: Vec::new() }
    }
}

pub(in crate::audit::plan) struct Command<'d> {
    pub at: &'d str,
    /// As a shell would get it.
    pub text: String,
    /// The plan marks it as a check. Any other command may be there only to show something.
    pub is_declared_check: bool,
}
