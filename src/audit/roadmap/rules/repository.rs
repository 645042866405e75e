//! Rules about what git knows of the project.

use crate::audit::roadmap::catalogue as rule;
use crate::audit::roadmap::model::Project;
use crate::finding::Finding;

pub(super) fn tracked_trace(project: &Project) -> Option<Finding> {
    let at = project.repository.tracked_trace.clone()?;
    let message = "trace.jsonl is tracked by git, but Cadence's record of its runs should stay on each machine";
    let help = "Run `git rm --cached .planning/trace.jsonl`, and add that path to .gitignore.";
    Some(Finding::new(&rule::TRACKED_TRACE, at, "trace.jsonl", message, help))
}

pub(super) fn shipped_version(project: &Project) -> Option<Finding> {
    let (tag, at) = project.repository.tagged_version.as_ref()?;
    let message = format!("this is the active version, but the tag `{tag}` shows that it has already shipped");
    let help = "Name the next version under `### Active`, or finish the milestone's close.";
    Some(Finding::new(&rule::SHIPPED_VERSION, at.clone(), "Active", message, help))
}
