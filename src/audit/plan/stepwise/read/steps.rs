//! Reads the steps of a Markdown plan, and which of them wait for which.

use rustc_hash::FxHashMap;

use super::markdown::Unit;
use crate::audit::plan::stepwise::model::{Evidence, Step};
use crate::audit::plan::stepwise::vocabulary::{DEPENDENCY_LABELS, Role, STEP_NOUNS};
use crate::markdown::page::{Page, is_item, is_prose};
use crate::markdown::placeholder::is_placeholder;
use crate::markdown::{Kind, Node, label, line, plain};

type IsStep<'a> = &'a dyn Fn(&Unit<'_>) -> bool;
use crate::text::{
    bold_lead, first_line, head, is_one_of, skip_marks, starts_with_digit, strip_word, trim_separators,
    without_parentheses, words,
};

/// A wider range stands for its two ends alone.
const WIDEST_RANGE: usize = 100;
const LONGEST_TITLE: usize = 300;

/// The start of a title such as "Task 2: Name".
struct Numbered {
    /// An index into `STEP_NOUNS`.
    noun: usize,
    id: String,
    rest: String,
}

/// Steps that the plan numbers; or else the entries of its section of work; or else any numbered or ticked list.
pub(super) fn read<'d>(page: &Page<'d>, units: &[Unit<'d>]) -> (Vec<Step<'d>>, Evidence) {
    let numbered = numbered_steps(page, units);
    if !numbered.is_empty() {
        return (numbered, Evidence::Stated);
    }
    let is_heading = |node: Node<'_>| matches!(node.kind(), Kind::Heading(_));
    let is_filled =
        |node: Node<'_>| !page.prose_of(node.raw()).trim().is_empty() && !is_placeholder(head(node.content(), 80));
    let is_counted = |node: Node<'_>| {
        is_item(node) && line::item(first_line(node.raw())).is_some_and(|it| it.is_numbered || it.mark.is_some())
    };
    let in_work = |unit: &Unit<'_>| unit.role == Some(Role::Steps);
    let unplaced = |unit: &Unit<'_>| matches!(unit.role, None | Some(Role::Goal)) && unit.own_role.is_none();
    let searches: [(Evidence, IsStep<'_>); 8] = [
        (Evidence::Stated, &|unit| in_work(unit) && is_heading(unit.node) && starts_with_digit(unit.node.content())),
        (Evidence::Stated, &|unit| in_work(unit) && is_counted(unit.node)),
        (Evidence::Stated, &|unit| in_work(unit) && (is_heading(unit.node) || is_item(unit.node))),
        (Evidence::Implied, &|unit| unplaced(unit) && is_heading(unit.node) && starts_with_digit(unit.node.content())),
        (Evidence::Implied, &|unit| unplaced(unit) && is_counted(unit.node)),
        (Evidence::Implied, &|unit| in_work(unit) && unit.node.kind() != Kind::Rule),
        (Evidence::Implied, &|unit| unplaced(unit) && is_instruction(unit.node)),
        (Evidence::Possible, &|unit| unit.role.is_none() && unit.own_role.is_none() && is_heading(unit.node)),
    ];
    for (evidence, is_step) in searches {
        let nodes = units.iter().filter(|unit| is_step(unit) && is_filled(unit.node)).map(|unit| unit.node);
        let step = |(index, node): (usize, Node<'d>)| Step::at_position(index, title(node), first_line(node.raw()));
        let steps: Vec<_> = nodes.enumerate().map(step).collect();
        if !steps.is_empty() {
            return (steps, evidence);
        }
    }
    (Vec::new(), Evidence::Absent)
}

pub(super) fn is_numbered_step(node: Node<'_>) -> bool {
    numbered_title(node).is_some()
}

/// An item or heading such as "Add a retry to the uploader".
fn is_instruction(node: Node<'_>) -> bool {
    #[rustfmt::skip]
    const VERBS: &[&str] = &[
        "add", "create", "update", "modify", "remove", "delete", "replace", "rename", "move", "implement", "write",
        "extract", "refactor", "wire", "extend", "change", "make", "build", "introduce",
    ];
    let is_entry = is_item(node) || matches!(node.kind(), Kind::Heading(_));
    is_entry && words(node.content()).next().is_some_and(|verb| is_one_of(verb, VERBS))
}

fn title(node: Node<'_>) -> String {
    let text = first_line(node.content());
    let text = bold_lead(text).unwrap_or(text);
    plain(head(line::item(text).map_or(text, |item| item.text), LONGEST_TITLE))
}

fn numbered_title(node: Node<'_>) -> Option<Numbered> {
    let is_lead_in = (is_item(node) || is_prose(node)) && bold_lead(first_line(node.content())).is_some();
    if !is_lead_in && !matches!(node.kind(), Kind::Heading(_)) {
        return None;
    }
    let title = title(node);
    let (noun, id, rest) = leading_id(skip_marks(&title))?;
    Some(Numbered { noun: noun?, id, rest: trim_separators(rest).to_owned() })
}

/// Reads `Task 2`, `U3`, `Step 1.2`, `Phase B` or a bare `4` from the start of a text.
fn leading_id(text: &str) -> Option<(Option<usize>, String, &str)> {
    let nouns =
        STEP_NOUNS.iter().enumerate().flat_map(|(noun, (_, names))| names.iter().map(move |name| (noun, *name)));
    let start = head(text, 40).to_lowercase();
    for (noun, name) in nouns.filter(|(_, name)| start.starts_with(name)) {
        let Some(after) = text.get(name.len()..) else { continue };
        let may_be_letter = name.len() > 1 && after.starts_with(' ');
        if let Some((id, rest)) = id_at(after.trim_start_matches([' ', '-', '#']), may_be_letter) {
            return Some((Some(noun), id, rest));
        }
    }
    id_at(text, false).map(|(id, rest)| (None, id, rest))
}

fn id_at(text: &str, may_be_letter: bool) -> Option<(String, &str)> {
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '.').unwrap_or(text.len());
    let id = text[..end].trim_end_matches('.');
    let letters = id.chars().filter(char::is_ascii_alphabetic).count();
    let is_lettered = may_be_letter && id.starts_with(|c: char| c.is_ascii_uppercase());
    let is_id = letters <= 1 && id.len() <= 8 && (starts_with_digit(id) || is_lettered);
    let unpadded = id.strip_prefix('0').filter(|rest| starts_with_digit(rest)).unwrap_or(id);
    is_id.then(|| (unpadded.to_owned(), &text[id.len()..]))
}

fn numbered_steps<'d>(page: &Page<'d>, units: &[Unit<'d>]) -> Vec<Step<'d>> {
    let candidates =
        units.iter().enumerate().filter(|(_, unit)| !matches!(unit.role, Some(Role::Aside | Role::Criteria)));
    let mut titles: Vec<_> = candidates.filter_map(|(index, unit)| Some((index, numbered_title(unit.node)?))).collect();
    let rank =
        |(index, title): &(usize, Numbered)| (title.noun, !matches!(units[*index].node.kind(), Kind::Heading(_)));
    let best = titles.iter().map(rank).min();
    titles.retain(|title| Some(rank(title)) == best);

    // An id that several steps share, as when each phase counts from 1, leads nowhere.
    let mut by_id: FxHashMap<&str, Option<usize>> = FxHashMap::default();
    for (position, (_, title)) in titles.iter().enumerate() {
        by_id.entry(&title.id).and_modify(|found| *found = None).or_insert(Some(position));
    }
    let mut steps = Vec::new();
    for (position, (index, title)) in titles.iter().enumerate() {
        let next = titles.get(position + 1).map_or(units.len(), |(next, _)| *next);
        let body = own_text(page, &units[*index..next]);
        let value = |text: &str| DEPENDENCY_LABELS.iter().find_map(|name| label::opening_line(text, name)).map(plain);
        let visible = body.lines().filter(|text| !page.prose_of(text).trim().is_empty());
        let listed = visible.filter_map(value).next().unwrap_or_default();
        steps.push(Step {
            id: title.id.clone(),
            noun: STEP_NOUNS[title.noun].0,
            name: title.rest.clone(),
            at: first_line(units[*index].node.raw()),
            needs: dependencies(&listed, title.noun, position, &by_id),
        });
    }
    steps
}

/// The text of the step that starts with the first unit, up to a heading that is not one of its own.
fn own_text<'d>(page: &Page<'d>, units: &[Unit<'d>]) -> &'d str {
    let level = |unit: &Unit<'_>| if let Kind::Heading(level) = unit.node.kind() { level } else { u8::MAX };
    let is_own = |unit: &&Unit<'_>| level(unit) == u8::MAX || level(unit) > level(&units[0]);
    let last = units[1..].iter().take_while(is_own).last().unwrap_or(&units[0]);
    page.text(units[0].node.span().start..last.node.span().end)
}

/// The steps in a list such as "U1, U3–U5 (for the schema)". It ends at the first remark, which may name any step.
fn dependencies(listed: &str, noun: usize, own: usize, by_id: &FxHashMap<&str, Option<usize>>) -> Vec<usize> {
    let listed = without_parentheses(listed);
    let step_at = |text| {
        let (named, id, rest) = leading_id(text)?;
        let is_elsewhere = words(rest).next().is_some_and(|next| is_one_of(next, &["of", "from", "in", "s"]));
        let is_amount = named.is_none()
            && rest.trim_start().starts_with(char::is_alphabetic)
            && strip_word(rest.trim_start(), "and").is_none();
        let is_step = named.is_none_or(|named| named == noun) && !is_elsewhere && !is_amount;
        Some((by_id.get(id.as_str()).copied().flatten().filter(|_| is_step)?, rest.trim_start()))
    };
    let mut needs = Vec::new();
    let mut rest = listed.trim();
    while let Some((first, after)) = step_at(rest) {
        let range_end =
            ["–", "-", "through ", "to "].iter().find_map(|mark| step_at(after.strip_prefix(mark)?.trim_start()));
        rest = after;
        match range_end {
            Some((last, after)) if first < last && last - first <= WIDEST_RANGE => {
                needs.extend((first..=last).filter(|step| *step != own));
                rest = after;
            }
            Some((last, after)) => {
                needs.extend([first, last].into_iter().filter(|step| *step != own));
                rest = after;
            }
            None => needs.push(first),
        }
        let next = rest.trim_start_matches([',', '+', '&', '/', ' ']);
        rest = strip_word(next, "and").unwrap_or(next).trim_start();
    }
    needs.sort_unstable();
    needs.dedup();
    needs
}
