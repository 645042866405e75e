//! spec-kit's stories and its requirements such as `FR-001`, and the references to them.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::references::{self, Reference};
use super::{Id, NumberedHeading, Requirement, definition, is_parked, lines};
use crate::markdown::line;
use crate::text::{before, head, skip_marks, starts_with_digit};
use crate::tree::Source;

const STORY: &str = "US";
/// In any other language, a story's heading is known by its priority.
const STORY_WORDS: [&str; 6] = ["story", "stories", "historia", "ストーリー", "故事", "스토리"];

pub(super) fn requirements(source: &Arc<Source>) -> Vec<Requirement> {
    let headings = source.document().lines().filter_map(|text| NumberedHeading::parse(line::heading(text)?.1));
    let headings: Vec<_> = headings.filter(|heading| !heading.label.is_empty()).collect();
    let named = headings.iter().find(|heading| is_story_word(&heading.label));
    let ranked = || headings.iter().find(|heading| ["P1)", "P1）"].iter().any(|rank| heading.title.contains(rank)));
    let story_label = named.or_else(ranked).map(|heading| &heading.label);

    let mut found = Vec::new();
    let mut story_level = None;
    for (text, is_recap) in lines(source) {
        if let Some((level, title)) = line::heading(text)
            && let Some(heading) = NumberedHeading::parse(title)
            && (Some(&heading.label) == story_label || is_story_word(&heading.label) || heading.id.family == STORY)
        {
            let mut story = heading.requirement(source);
            if story.id.family.is_empty() {
                (story.id.family, story.name) = (STORY.into(), format!("{STORY}{}", story.name));
            }
            // A later section may have a subsection about each story.
            let is_original = *story_level.get_or_insert(level) == level && !is_recap;
            found.push(Requirement { may_repeat: !is_original, ..story });
        } else if let Some(requirement) = requirement(source, text) {
            found.push(Requirement { may_repeat: requirement.may_repeat || is_recap, ..requirement });
        }
    }
    // A family of ids starts at 1, which "SHA-256" and "UTF-8" do not.
    let starts =
        |id: &&Id| id.steps.iter().any(|step| step.0 == 1) || ["FR", "NFR", "SC", STORY].contains(&&*id.family);
    let families: BTreeSet<_> = found.iter().map(|it| &it.id).filter(starts).map(|id| id.family.clone()).collect();
    found.retain(|requirement| families.contains(&requirement.id.family));
    found
}

fn is_story_word(label: &str) -> bool {
    STORY_WORDS.iter().any(|word| label.ends_with(word) && !label.ends_with("history"))
}

/// A list item, heading, paragraph or table row that opens with an id.
fn requirement(source: &Arc<Source>, text: &str) -> Option<Requirement> {
    let item = line::item(text);
    let start = skip_marks(item.as_ref().map_or(text, |item| item.text));
    let (id, rest) = Id::parse(start, &['.', '-']).filter(|(id, _)| id.family.len() > 1)?;
    let name = before(start, rest);
    let is_top_item = item.is_some_and(|item| item.indent < 2 && item.mark.is_none());
    let has_colon = rest.trim_start_matches(['*', '_', ' ']).starts_with([':', '：']);
    let has_title = rest.starts_with(" (") && head(rest, 100).contains(")**");
    let is_definition = (is_top_item || line::heading(text).is_some()) && (has_colon || has_title);
    let may_repeat = !is_definition || text.contains("~~") || has_title && is_parked(head(rest, 100));
    Some(Requirement { may_repeat, ..definition(source, id, name, text) })
}

/// Tags such as `[US1, US2]`, ids such as `FR-001`, and stories that are named in words.
pub(super) fn references(text: &str) -> Vec<Reference<'_>> {
    let mut found = Vec::new();
    let mut rest = text;
    while let Some(at) = rest.find(|c: char| c.is_ascii_uppercase()) {
        let (lead, word) = (before(text, &rest[at..]), &rest[at..]);
        rest = word.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '-');
        if lead.ends_with(|c: char| c.is_ascii_alphanumeric()) {
            continue;
        }
        if word.starts_with(STORY) && lead.ends_with('[') {
            let Some((tag, _)) = head(word, 200).split_once(']') else { continue };
            found.extend(stories(tag, true));
            rest = &word[tag.len()..];
        } else if let Some((mut reference, after)) = references::one(word, &['.', '-'], true) {
            let (id, name) = &reference.ends[0];
            reference.is_formal = id.family != STORY;
            if id.family == STORY || name.contains('-') {
                found.push(reference);
            }
            rest = after;
        }
    }
    let lower = text.to_ascii_lowercase();
    for (at, word) in STORY_WORDS.iter().filter_map(|word| Some((lower.find(word)?, word))) {
        let numbers = text[at + word.len()..].trim_start();
        if starts_with_digit(numbers) {
            found.extend(stories(numbers, false));
        }
    }
    found
}

fn stories(list: &str, is_formal: bool) -> Vec<Reference<'_>> {
    let mut found = references::list(list, is_formal, |item| item);
    for (id, _) in found.iter_mut().flat_map(|reference| &mut reference.ends).filter(|(id, _)| id.family.is_empty()) {
        id.family = STORY.into();
    }
    found
}
