//! What the lines under a phase's heading or entry say: its status, its requirements and its plans.

use super::outline::{Declaration, Outline};
use super::{PlanningFile, plan_files, progress, requirement_ids, status};
use crate::audit::roadmap::language;
use crate::audit::roadmap::model::Checkbox;
use crate::audit::roadmap::phases::Details;
use crate::markdown::{label, line};
use crate::text;

/// `declarations` are those of one phase.
pub(super) fn read(page: &PlanningFile<'_>, outline: &Outline<'_>, declarations: &[&Declaration<'_>]) -> Details {
    let mut details = Details::default();
    for declaration in declarations {
        let lines = body(page, outline, declaration);
        // The labels under a deeper heading are those of a plan or a task.
        let own = &lines[..lines.iter().position(|text| line::heading(text).is_some()).unwrap_or(lines.len())];
        for (index, text) in own.iter().enumerate() {
            let text = label::line_content(text);
            let field =
                |names: &[&str]| names.iter().find_map(|name| label::opening(text, name)).map(text::unemphasised);
            if let Some(value) = field(&language::STATUS) {
                details.stated.extend(status::of_phase(page, value));
            } else if let Some(value) = field(&language::REQUIREMENTS) {
                for list in std::iter::once(value).chain(continuation(value, &own[index + 1..])) {
                    let ids = requirement_ids::in_list(list).into_iter();
                    details.requirements.extend(ids.map(|(id, text)| (id, page.at(text))));
                }
            } else if let Some(value) = field(&["plans"]) {
                details.counts.extend(progress::count(page, value));
            }
        }
        for text in lines {
            let Some(item) = line::item(text) else { continue };
            if let Some((id, ticked)) = plan_files::id_in_checklist(item.text).zip(item.ticked()) {
                details.plans.push((id, Checkbox { ticked, at: page.at(text) }));
            }
        }
    }
    details
}

/// The lines that carry on a list of requirements: bullets under an empty label, or a line that was wrapped.
fn continuation<'a>(value: &str, below: &[&'a str]) -> Vec<&'a str> {
    let mut lists = Vec::new();
    for text in below.iter().skip_while(|text| value.is_empty() && text.trim().is_empty()) {
        let text = line::item(text).map_or(*text, |item| item.text);
        let Some((id, rest)) = requirement_ids::take(text::skip_marks(text)) else { break };
        let has_title = rest.trim_start_matches(['*', '`', ' ']).starts_with([':', '—']);
        lists.push(if has_title { id } else { text });
    }
    lists
}

fn body<'l, 'a>(page: &'l PlanningFile<'a>, outline: &Outline<'_>, declaration: &Declaration<'_>) -> &'l [&'a str] {
    let later = outline.declarations.partition_point(|other| other.index <= declaration.index);
    let end = outline.declarations.get(later).map_or(page.lines.len(), |next| next.index);
    let below = &page.lines[declaration.index + 1..end];
    let level = line::heading(declaration.line).map(|(level, _)| level);
    let ends_body = |text: &&str| match level {
        Some(level) => line::heading(text).is_some_and(|(next, _)| next <= level) || text.contains("details>"),
        None => text.starts_with(|c: char| !c.is_whitespace()),
    };
    &below[..below.iter().position(ends_body).unwrap_or(below.len())]
}
