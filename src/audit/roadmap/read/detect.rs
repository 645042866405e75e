//! Tells GSD from Cadence.

use super::{Inputs, PlanningFile};
use crate::audit::roadmap::id::take_number;
use crate::markdown::label;
use crate::markdown::line;
use crate::text;

/// STATE.md decides where it can, and otherwise any hint of GSD. `None` when nothing speaks for either dialect.
pub(super) fn is_gsd(inputs: &Inputs<'_>) -> Option<bool> {
    inputs.state.as_ref().and_then(state_is_gsd).or_else(|| has_hint(inputs).then_some(true))
}

fn state_is_gsd(state: &PlanningFile<'_>) -> Option<bool> {
    let has_mark = |text: &str| ["gsd_state_version", "/gsd:", "/gsd-"].iter().any(|mark| text.contains(mark));
    let has_title = |text: &str| {
        line::heading(text).is_some_and(|(_, title)| {
            ["project state", "current position"].iter().any(|words| text::mentions(title, words))
        })
    };
    let has_field = |name| state.lines.iter().any(|text| label::opening_line(text, name).is_some());
    let text = state.source.text();
    let in_frontmatter = state.frontmatter.is_some_and(|it| has_mark(&text[it.span.clone()]));
    if in_frontmatter || state.lines.iter().any(|text| has_mark(text) || has_title(text)) {
        return Some(true);
    }
    if has_field("Next") && has_field("Updated") {
        return Some(false);
    }
    // A command in fenced code counts for less, as it may be a quotation.
    has_mark(text).then_some(true)
}

fn has_hint(inputs: &Inputs<'_>) -> bool {
    let folder = inputs.folder;
    let has_slug = |name: &str| {
        let after_number = name.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        take_number(name).is_some() && name.len() - after_number.len() >= 2 && after_number.starts_with('-')
    };
    let is_hint = |text: &&str| {
        text.trim_start().starts_with("<details")
            || line::heading(text)
                .is_some_and(|(level, title)| level == 2 && text::after_word(title, "progress").is_some())
    };
    folder.shared.is_some()
        || folder.has_workstreams
        || folder.has("milestones")
        || folder.phases.iter().any(|entry| has_slug(&entry.name))
        || inputs.roadmap.as_ref().is_some_and(|roadmap| roadmap.lines.iter().any(is_hint))
}
