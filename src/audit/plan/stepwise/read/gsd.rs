//! Reads a GSD plan from its tags.

use super::commands::{is_shell_fence, points_somewhere};
use super::tags::{self, Element, Line, Tagged};
use crate::audit::plan::model::{Claim, Criterion, Mention};
use crate::audit::plan::stepwise::Format;
use crate::audit::plan::stepwise::model::{Command, Evidence, Step, StepPlan};
use crate::cite::CitedPath;
use crate::markdown::placeholder::is_placeholder;
use crate::markdown::{line, plain};
use crate::text::{after_word, first_line, head, split_digits, trim_separators};
use crate::tree::{Source, paths};

#[rustfmt::skip]
const CHECKS: &[&str] = &[
    "verify", "automated", "done", "acceptance_criteria", "success_criteria", "verification", "how-to-verify", "behavior",
];

pub(in crate::audit::plan::stepwise) fn has_gsd_tags(source: &Source) -> bool {
    let tagged = tags::read(body(source));
    let has = |names: &[&str]| tagged.elements.iter().any(|element| names.contains(&element.name));
    let has_wave = source.document().frontmatter.is_some_and(|fields| fields.get("wave").is_some());
    let signs =
        [has(&["objective"]), has(&["task", "tasks", "feature"]), has(&["verify", "success_criteria"]), has_wave];
    signs.into_iter().filter(|is_there| *is_there).count() >= 2
}

pub(super) fn read(source: &Source) -> StepPlan<'_> {
    let tagged = tags::read(body(source));
    let filled = |names: &'static [&str]| {
        tagged
            .elements
            .iter()
            .filter(|element| names.contains(&element.name) && !is_placeholder(head(element.content, 80)))
    };
    let objective = filled(&["objective"]).next();
    // Some plans have GSD's frontmatter and a few of its tags, and give the other parts under headings.
    let by_headings = || super::markdown::read(source, Format::Gsd);
    let mut steps = steps(&tagged.elements);
    if steps.is_empty() && !tagged.elements.iter().any(|element| element.name == "tasks" && element.content.is_empty())
    {
        steps =
            Some(by_headings()).filter(|plan| plan.work == Evidence::Stated).map_or_else(Vec::new, |plan| plan.steps);
    }
    let stated = |is_tagged: bool, part: fn(&StepPlan<'_>) -> Evidence| {
        Evidence::of(is_tagged || part(&by_headings()) == Evidence::Stated, false)
    };
    let has_check = filled(CHECKS).any(|element| element.name != "verify" || !is_only_tags(element.content));
    StepPlan {
        format: Format::Gsd,
        title: paths::name(source.path()).into_owned(),
        top: tagged.elements.first().map_or(first_line(source.text()), |element| element.at),
        goal: stated(objective.is_some(), |plan| plan.goal),
        work: Evidence::of(!steps.is_empty(), false),
        verification: stated(has_check, |plan| plan.verification),
        steps,
        criteria: filled(&["success_criteria", "acceptance_criteria"]).flat_map(|it| criteria(it.content)).collect(),
        commands: filled(&["automated", "verify"]).filter_map(command).collect(),
        pointers: tagged.lines.iter().filter(|line| is_pointer(line)).map(|line| line.text).collect(),
        lines: tagged.lines.iter().filter(|line| line.fence.is_none()).map(|line| line.text).collect(),
        listed_files: filled(&["files"]).flat_map(|element| listed_files(element.content)).collect(),
        unclosed: unclosed(&tagged),
    }
}

fn body(source: &Source) -> &str {
    &source.text()[source.document().body_start()..]
}

fn is_only_tags(content: &str) -> bool {
    content.split('<').all(|piece| piece.split_once('>').map_or(piece, |(_, text)| text).trim().is_empty())
}

fn steps<'d>(elements: &[Element<'d>]) -> Vec<Step<'d>> {
    let mut steps = Vec::new();
    for (index, task) in elements.iter().enumerate().filter(|(_, it)| ["task", "feature"].contains(&it.name)) {
        let name = elements.get(index + 1).filter(|next| next.name == "name").map_or("", |name| name.content);
        let name = after_word(name, "task").map_or(name, |numbered| split_digits(numbered).1);
        let name = plain(trim_separators(first_line(name)));
        steps.push(Step { noun: "Task", ..Step::at_position(steps.len(), name, task.at) });
    }
    steps
}

/// The top-level items of a list, each with the lines below it.
fn criteria(content: &str) -> Vec<Criterion<'_>> {
    let mut criteria: Vec<Criterion<'_>> = Vec::new();
    // The first line has lost its indent, so the others tell how deep the list is.
    let top_level = content.lines().skip(1).filter_map(line::item).map(|item| item.indent).min().unwrap_or(0);
    for text in content.lines() {
        match (line::item(text).filter(|item| item.indent <= top_level), criteria.last_mut()) {
            (Some(item), _) => {
                criteria.push(Criterion { at: text.trim(), text: unescaped(item.text), is_leftover: false })
            }
            (None, Some(last)) => last.text += &format!("\n{}", unescaped(text)),
            (None, None) => {}
        }
    }
    criteria
}

/// A `<verify>` with no tags in it may be a command too, but is as often a sentence.
fn command<'d>(element: &Element<'d>) -> Option<Command<'d>> {
    let is_declared_check = element.name == "automated";
    if !is_declared_check && (element.content.contains('\n') || element.content.contains("</")) {
        return None;
    }
    let content = element.content;
    let content = content.strip_prefix("<![CDATA[").and_then(|rest| rest.strip_suffix("]]>")).unwrap_or(content).trim();
    let at = match content.strip_prefix("```") {
        Some(fenced) => fenced.split_once('\n')?.1.trim_end_matches('`').trim(),
        None => content
            .strip_prefix('`')
            .and_then(|rest| rest.strip_suffix('`'))
            .filter(|it| !it.contains('`'))
            .unwrap_or(content),
    };
    Some(Command { at, text: unescaped(at), is_declared_check })
}

fn unescaped(text: &str) -> String {
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&apos;", "'"), ("&amp;", "&")];
    entities.iter().fold(text.to_owned(), |text, (entity, character)| text.replace(entity, character))
}

fn is_pointer(line: &Line<'_>) -> bool {
    match (line.element, line.fence) {
        // GSD itself writes these lines, with the path of its own installation.
        ("execution_context", _) => false,
        ("automated" | "verify" | "verification" | "how-to-verify", _) => true,
        (_, Some(fence)) => is_shell_fence(fence, line.text),
        ("files" | "read_first", None) => true,
        (_, None) => points_somewhere(line.text),
    }
}

fn listed_files(content: &str) -> impl Iterator<Item = Mention<'_>> {
    let words = content.split(|character: char| character.is_whitespace() || matches!(character, ',' | '`'));
    words.filter_map(|at| {
        let cited = CitedPath::read(at);
        cited.has_form_of_path().then_some(Mention { path: cited.path, at, claim: Claim::Unsure })
    })
}

fn unclosed<'d>(tagged: &Tagged<'d>) -> Option<(&'d str, String)> {
    let fence = tagged.unclosed_fence.map(|at| (at, "code fence".to_owned()));
    let element = tagged.elements.iter().find(|element| !element.is_closed);
    fence.or(element.map(|element| (element.at, format!("<{}> tag", element.name))))
}
