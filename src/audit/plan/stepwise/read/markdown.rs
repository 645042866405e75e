//! Reads a plan in plain Markdown by its headings and labels. The formats differ only in their words.

use super::{commands, steps, tags};
use crate::audit::plan::model::Criterion;
use crate::audit::plan::stepwise::Format;
use crate::audit::plan::stepwise::model::{Evidence, Step, StepPlan};
use crate::audit::plan::stepwise::vocabulary::{self, CHECKING_WORDS, Role};
use crate::markdown::outline::Name;
use crate::markdown::page::{Page, is_item, is_prose};
use crate::markdown::placeholder::is_placeholder;
use crate::markdown::{Document, Kind, Node, Shape, Value, line, plain};
use crate::text::{bold_lead, first_line, has_word, head, skip_marks, words};
use crate::tree::{Source, paths};

/// A top-level block, or an item of a top-level list, with the place that the headings above give it.
#[derive(Clone, Copy)]
pub(super) struct Unit<'d> {
    pub node: Node<'d>,
    /// The role of the innermost heading above it that has one. For a heading, its own does not count.
    pub role: Option<Role>,
    /// The role that its own title gives a heading.
    pub own_role: Option<Role>,
}

/// An opening paragraph of this many words says what the plan is for.
const LEAST_INTRODUCTION_WORDS: usize = 6;

pub(super) fn read(source: &Source, format: Format) -> StepPlan<'_> {
    let document = source.document();
    let page = Page::new(document);
    let lines: Vec<&str> = document.lines().filter(|text| !page.prose_of(text).trim().is_empty()).collect();
    let heading = document.blocks().find(|block| matches!(block.kind(), Kind::Heading(_)));
    let heading = heading.filter(|first| first.kind() == Kind::Heading(1) || is_sole_top_heading(document, *first));
    let units = units(&page, heading);
    let (mut steps, mut work) = steps::read(&page, &units);
    let todos = todos(document);
    if !todos.is_empty() {
        (steps, work) = (todos, Evidence::Stated);
    }
    let field = |name: &str| document.frontmatter?.get(name)?.text().filter(|text| !is_placeholder(text));
    let title = field("title").or(field("name")).map(str::to_owned).or(heading.map(|it| plain(it.content())));

    let labels: Vec<(&str, Role)> = lines.iter().filter_map(|text| Some((*text, label_role(text, &page)?))).collect();
    let has_section = |role| units.iter().any(|unit| unit.role == Some(role) && has_content(unit.node, &page));
    let has_label = |role| labels.iter().any(|(_, own)| *own == role);
    let states_goal = has_section(Role::Goal) || has_label(Role::Goal) || field("overview").or(field("goal")).is_some();
    let states_check = [Role::Criteria, Role::Tests].into_iter().any(|role| has_section(role) || has_label(role));
    let checking = |unit: &&Unit<'_>| matches!(unit.role, Some(Role::Criteria | Role::Tests));
    let check_spans: Vec<_> = units.iter().filter(checking).map(|unit| unit.node.span()).collect();
    let is_in_checks = |block: Node<'_>| {
        let start = block.span().start;
        check_spans.get(check_spans.partition_point(|span| span.end <= start)).is_some_and(|span| span.start <= start)
    };
    StepPlan {
        format,
        title: title.unwrap_or_else(|| paths::name(source.path()).into_owned()),
        top: first_line(heading.map_or(document.text, Node::raw)),
        goal: Evidence::of(states_goal, field("description").is_some() || has_introduction(&page, &units)),
        work,
        verification: Evidence::of(states_check, mentions_checking(&page, &units, &steps)),
        criteria: criteria(&page, &units),
        commands: commands::checks(&page, is_in_checks),
        pointers: commands::pointers(&page, &lines),
        steps,
        lines,
        listed_files: Vec::new(),
        unclosed: unclosed_fence(document).map(|at| (at, "code fence".to_owned())),
    }
}

/// Whether a first heading such as `## Plan: Retry uploads` is the title, since no other has its level.
fn is_sole_top_heading(document: Document<'_>, first: Node<'_>) -> bool {
    document.blocks().filter(|block| block.kind() == first.kind()).count() == 1 && first.content().contains(':')
}

fn units<'d>(page: &Page<'d>, title: Option<Node<'d>>) -> Vec<Unit<'d>> {
    let blocks: Vec<_> = page.document.blocks().collect();
    let mut above: Vec<(u8, Option<Role>)> = Vec::new();
    let mut units = Vec::new();
    for node in crate::markdown::page::units(&blocks) {
        let Kind::Heading(level) = node.kind() else {
            units.push(Unit { node, role: above.last().and_then(|(_, role)| *role), own_role: None });
            continue;
        };
        let name = Name::of(node.content());
        // A title such as "Fix the test runner" names the work, while `# Goal` is a section.
        if title.is_some_and(|title| title.span() == node.span()) && words(name.text()).nth(1).is_some() {
            continue;
        }
        while above.pop_if(|(outer, _)| *outer >= level).is_some() {}
        let role = above.last().and_then(|(_, role)| *role);
        let own_role = vocabulary::role(name.text());
        // "Functional" and "Tests" under "Acceptance criteria" are groups of criteria.
        let is_inherited = matches!(role, Some(Role::Aside | Role::Criteria));
        above.push((level, if is_inherited { role } else { own_role.or(role) }));
        units.push(Unit { node, role, own_role });
    }
    units
}

fn has_content(node: Node<'_>, page: &Page<'_>) -> bool {
    !matches!(node.kind(), Kind::Heading(_) | Kind::Rule)
        && !page.prose_of(node.raw()).trim().is_empty()
        && !is_placeholder(head(node.content(), 80))
}

/// The role of a label that opens a line, as in `**Goal:** …` or `Expected: …`.
fn label_role(text: &str, page: &Page<'_>) -> Option<Role> {
    let content = line::item(text).map_or(text, |item| item.text).trim_start_matches(['>', ' ']);
    let (name, value) = match bold_lead(content) {
        Some(bold) => (bold, &content[crate::text::span_within(content, bold).end..]),
        None => head(content, 80).split_once([':', '：']).map(|(name, _)| (name, &content[name.len()..]))?,
    };
    let is_label = words(name).nth(3).is_none() && !name.contains('`') && line::heading(text).is_none();
    let role = vocabulary::role(&name.to_lowercase()).filter(|_| is_label)?;
    // With nothing after it, a label introduces the lines below, unless the next part starts there.
    let below = head(&page.document.text[page.span_of(text).end..], 200).trim_start();
    let is_empty = below.is_empty() || below.starts_with('#') || bold_lead(below).is_some_and(|it| it.ends_with(':'));
    let value = skip_marks(value);
    (if value.is_empty() { !is_empty } else { !is_placeholder(head(value, 80)) }).then_some(role)
}

/// Whether running text comes before the first step, other than labelled facts such as `**Date:** …`.
fn has_introduction(page: &Page<'_>, units: &[Unit<'_>]) -> bool {
    let is_work = |unit: &&Unit<'_>| unit.own_role == Some(Role::Steps) || steps::is_numbered_step(unit.node);
    let opening = units.iter().take_while(|unit| !is_work(unit)).filter(|unit| unit.role.is_none());
    opening.map(|unit| unit.node).any(|node| {
        let text = page.prose_of(node.content());
        let is_text = is_prose(node) || node.kind() == Kind::Quote && !has_word(text, &["skill"]);
        let is_long = words(text).nth(LEAST_INTRODUCTION_WORDS - 1).is_some() || !text.is_ascii() && text.len() > 40;
        is_text && is_long && bold_lead(text).is_none()
    })
}

/// Whether any of the work is to test or confirm something.
fn mentions_checking(page: &Page<'_>, units: &[Unit<'_>], steps: &[Step<'_>]) -> bool {
    let first_step = steps.first().map_or(0, |step| page.span_of(step.at).start);
    // The heading of an empty Verification section checks nothing.
    let is_work = |unit: &&Unit<'_>| {
        unit.node.span().end > first_step
            && unit.role != Some(Role::Aside)
            && !matches!(unit.own_role, Some(Role::Criteria | Role::Tests))
    };
    let mut texts =
        units.iter().filter(is_work).map(|unit| unit.node.raw()).chain(steps.iter().map(|step| &*step.name));
    texts.any(|text| has_word(text, CHECKING_WORDS) || text.lines().any(starts_with_checking_verb))
}

fn starts_with_checking_verb(text: &str) -> bool {
    let verb = words(text).find(|word| word.len() > 1 && word.starts_with(char::is_alphabetic));
    verb.is_some_and(|verb| has_word(verb, &["run", "check"]))
}

fn criteria<'d>(page: &Page<'d>, units: &[Unit<'d>]) -> Vec<Criterion<'d>> {
    let items = units.iter().filter(|unit| unit.role == Some(Role::Criteria) && is_item(unit.node));
    // Whoever ticked a criterion found a way to test it.
    let is_open = |item: &Node<'_>| item.kind() != Kind::Item { checked: Some(true) };
    let criterion = |item: Node<'d>| Criterion {
        at: first_line(item.raw()),
        text: page.uncommented(page.span_of(item.content())),
        is_leftover: false,
    };
    items.map(|unit| unit.node).filter(|item| is_open(item) && has_content(*item, page)).map(criterion).collect()
}

/// Cursor keeps its steps in the frontmatter.
fn todos(document: Document<'_>) -> Vec<Step<'_>> {
    let todos = document.frontmatter.and_then(|fields| fields.get("todos")).map_or(&[][..], Value::items);
    let contents = todos.iter().filter_map(|todo| match &todo.shape {
        Shape::Map(fields) => fields.iter().find(|(key, _)| key.text() == Some("content")).map(|(_, value)| value),
        _ => Some(todo),
    });
    let step = |(index, content): (usize, &Value)| {
        Step::at_position(index, content.text().unwrap_or_default().to_owned(), &document.text[content.span.clone()])
    };
    contents.filter(|content| content.text().is_some_and(|text| !is_placeholder(text))).enumerate().map(step).collect()
}

/// The first line of a fence that takes in the rest of the document.
fn unclosed_fence(document: Document<'_>) -> Option<&str> {
    let fence = document.blocks().last().filter(|block| block.kind() == Kind::Code { fenced: true })?.raw();
    let (opening, rest) = fence.split_once('\n')?;
    (!tags::closes_fence(opening, rest.lines().last()?.trim())).then_some(opening)
}
