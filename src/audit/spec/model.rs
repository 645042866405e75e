//! A feature's requirements, its tasks and the links between them, the same for both dialects.

use std::path::PathBuf;

use super::id::Id;
use crate::Location;
use crate::text::Span;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Kiro,
    SpecKit,
}

impl Dialect {
    pub const ALL: [Self; 2] = [Self::Kiro, Self::SpecKit];

    pub fn name(self) -> &'static str {
        match self {
            Self::Kiro => "kiro",
            Self::SpecKit => "spec-kit",
        }
    }

    pub fn requirements_file(self) -> &'static str {
        match self {
            Self::Kiro => "requirements.md",
            Self::SpecKit => "spec.md",
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Overview {
    pub features: Vec<Feature>,
}

#[derive(Debug, Clone)]
pub(crate) struct Feature {
    /// Its path from the folder of features.
    pub name: String,
    pub path: PathBuf,
    pub has_requirements_file: bool,
    pub tasks_file: Option<PathBuf>,
    pub requirements: Vec<Requirement>,
    /// Every checkbox, in the order of the file.
    pub tasks: Vec<Task>,
    pub links: Vec<Link>,
}

/// Anything that a task can cite: a requirement, one of its criteria, or a story.
#[derive(Debug, Clone)]
pub(crate) struct Requirement {
    pub id: Id,
    /// The id as it is written.
    pub name: String,
    pub place: Location,
    /// The heading of a Kiro requirement or a spec-kit story. These are the ones that should have a task.
    pub heading: Option<String>,
    /// It stands where an id is often repeated on purpose, as in a table or a summary.
    pub may_repeat: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Task {
    /// A checkbox with no id is an item of a checklist.
    pub id: Option<Id>,
    /// The id as it is written.
    pub name: String,
    pub place: Location,
    /// The character in its checkbox.
    pub mark: Span,
    pub state: State,
    pub is_optional: bool,
    /// It is struck through, or said to be deferred, skipped or cancelled.
    pub is_parked: bool,
    pub parent: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum State {
    Open,
    Running,
    Done,
}

/// A reference to one id, or to a range of them. A range is never expanded.
#[derive(Debug, Clone)]
pub(crate) struct Link {
    pub task: Option<usize>,
    /// The first and the last id, each with the place where it is written. They are the same for a single id.
    pub ends: [(Id, Location); 2],
    /// It is in the dialect's own form. A mention in prose or in a heading can cover a requirement, but is never wrong.
    pub is_formal: bool,
}

impl Feature {
    pub fn numbered_tasks(&self) -> impl Iterator<Item = &Task> + Clone {
        self.tasks.iter().filter(|task| task.id.is_some())
    }

    /// Criteria and repeated ids are not counted.
    pub fn requirement_count(&self) -> usize {
        let mut ids: Vec<_> = self.requirements.iter().map(|requirement| &requirement.id).collect();
        ids.sort();
        ids.dedup_by(|later, kept| later.family == kept.family && later.steps.starts_with(&kept.steps));
        ids.len()
    }

    /// The links to a requirement or to any of its criteria.
    pub fn links_to(&self, requirement: &Requirement) -> impl Iterator<Item = &Link> {
        let (start, end) = (&requirement.id, requirement.id.end());
        self.links.iter().filter(move |link| link.ends[0].0 <= end && link.ends[1].0.end() >= *start)
    }
}
