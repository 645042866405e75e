//! Cadence's ROADMAP.md: the checklist under `## Phases`.

use std::collections::BTreeMap;

use super::{Log, Misspellings, PlanningFile, take_id};
use crate::audit::roadmap::catalogue as rule;
use crate::audit::roadmap::id::{MAX_DIGITS, PhaseId};
use crate::audit::roadmap::phases::{Details, Key, Numbers, Phase, Roadmap};
use crate::finding::Finding;
use crate::markdown::line::{self, ListItem};
use crate::markdown::outline;
use crate::text;
use crate::text::starts_with_digit;
use crate::words;

const ENTRY: &str = "`- [ ] **Phase N: Name**`";

struct ChecklistItem<'a> {
    id: PhaseId,
    name: &'a str,
    ticked: bool,
}

/// `None` when the set of phases is in doubt.
pub(super) fn read(page: &PlanningFile<'_>, strict: bool, log: &mut Log) -> Option<Roadmap> {
    let Some((title, body)) = outline::sections(&page.lines, is_list).next() else {
        log.findings.push(no_list(page));
        return None;
    };
    let mut misspellings = Misspellings::default();
    if title.trim_end() != "## Phases" {
        misspellings.add(page.at(title), "## Phases");
    }
    let margin =
        body.iter().filter_map(|text| line::item(text)).find(|item| item.mark.is_some()).map_or(0, |it| it.indent);
    let (mut entries, mut unparsed) = (Vec::new(), Vec::new());
    for text in body.iter().copied().filter(|text| is_meant_as_entry(text)) {
        match entry(text, margin, strict) {
            Ok(entry) => {
                let standard =
                    format!("- [{}] **Phase {}: {}**", if entry.ticked { 'x' } else { ' ' }, entry.id, entry.name);
                if !text.starts_with(&standard) {
                    misspellings.add(page.at(text), &standard);
                }
                entries.push((text, entry));
            }
            Err(cause) => unparsed.push((text, cause)),
        }
    }
    misspellings.report("phase list line", log);

    let faults = match (entries.is_empty(), unparsed.split_first()) {
        (true, None) => half_pruned(page, title).into_iter().collect(),
        // With no good entry it is one layout that we do not know, not many mistakes.
        (true, Some(((text, cause), others))) => {
            let first = bad_entry(page, text, cause);
            vec![others.iter().fold(first, |first, (text, cause)| first.with_related(page.at(text), cause))]
        }
        (false, _) => unparsed.iter().map(|(text, cause)| bad_entry(page, text, cause)).collect::<Vec<_>>(),
    };
    let roadmap = faults.is_empty().then(|| assemble(page, entries));
    log.findings.extend(faults);
    roadmap
}

pub(in super::super) fn has_list(page: &PlanningFile<'_>) -> bool {
    outline::sections(&page.lines, is_list).next().is_some()
}

fn is_list(level: usize, title: &str) -> bool {
    level == 2 && text::unemphasised(title).eq_ignore_ascii_case("phases")
}

fn is_meant_as_entry(text: &str) -> bool {
    let starts_with_phase = |text| text::after_word(text::skip_marks(text), "phase").is_some_and(starts_with_digit);
    match line::item(text) {
        Some(item) => item.indent == 0 && item.mark.is_some() || starts_with_phase(item.text),
        None => text.starts_with("-[") || text.trim_start().starts_with('|') && starts_with_phase(text),
    }
}

/// The entry, or why the line is none. `margin` is the indent of the list as a whole.
fn entry(text: &str, margin: usize, strict: bool) -> Result<ChecklistItem<'_>, String> {
    let item: ListItem<'_> =
        line::item(text).filter(|item| !item.is_numbered).ok_or("it is not a bulleted list item")?;
    let ticked = item.ticked().ok_or("it has no `[ ]` or `[x]`")?;
    if item.indent >= margin + 2 {
        return Err("it is nested in another item".into());
    }
    let number =
        text::after_word(item.text.trim_start_matches(['*', '_', ' ']), "phase").filter(|it| starts_with_digit(it));
    let (id, rest) = take_id(number.ok_or("it does not start with `Phase` and a number")?)
        .ok_or_else(|| format!("its number is not like `2` or `2.1`, with at most {MAX_DIGITS} digits"))?;
    if strict && !id.is_whole() {
        return Err("--strict allows only whole phase numbers".into());
    }
    let rest = rest.trim_start_matches(['*', '_', ' ', '\t']).strip_prefix(':').ok_or("no colon follows its number")?;
    let rest = rest.trim_start_matches(['*', ' ', '\t']);
    let name = rest.split_once("**").or_else(|| rest.split_once(" - ")).map_or(rest, |(name, _)| name).trim();
    if name.is_empty() {
        return Err("it has no name".into());
    }
    Ok(ChecklistItem { id, name, ticked })
}

fn assemble(page: &PlanningFile<'_>, entries: Vec<(&str, ChecklistItem<'_>)>) -> Roadmap {
    let count = entries.len() as u64;
    let mut phases = BTreeMap::<PhaseId, Phase>::new();
    for (text, ChecklistItem { id, name, ticked }) in entries {
        phases.entry(id.clone()).and_modify(|first| first.repeats.push(page.at(text))).or_insert_with(|| Phase {
            key: Key::Number(id),
            name: name.into(),
            at: page.at(text),
            repeats: Vec::new(),
            ticked: Some(ticked),
            finished: ticked,
            live: true,
            shipped: false,
            version: None,
            details: Details::default(),
        });
    }
    let mut roadmap = Roadmap::new(phases.into_values().collect(), Numbers::default());
    roadmap.totals.entries = count;
    roadmap
}

pub(in super::super) fn no_list(page: &PlanningFile<'_>) -> Finding {
    let help = format!(
        "List the phases under `## Phases` as {ENTRY}. If this layout is another tool's, \
         pass `--dialect gsd` or list the folder under `exclude` in docvitals.toml."
    );
    Finding::new(&rule::PHASE_ENTRY, page.top(), "Phases", "ROADMAP.md has no `## Phases` list", help)
}

fn bad_entry(page: &PlanningFile<'_>, text: &str, cause: &str) -> Finding {
    let words = crate::markdown::plain(line::item(text).map_or(text, |item| item.text));
    let number = text::after_word(text::skip_marks(&words), "phase").and_then(PhaseId::take);
    let subject = number.map_or_else(|| words::excerpt(&words, 40), |(id, _)| Key::Number(id).to_string());
    let message = format!("`{}` does not parse as a phase entry: {cause}", words::excerpt(&words, 40));
    let help = format!("Write it as {ENTRY}, or move it out of `## Phases`.");
    Finding::new(&rule::PHASE_ENTRY, page.at(text), subject, message, help)
}

/// An empty list is a closed milestone only if no `Phase <number>` survives below its heading.
fn half_pruned(page: &PlanningFile<'_>, title: &str) -> Option<Finding> {
    let below = page.lines.iter().skip_while(|text| !std::ptr::eq(**text, title));
    let mut mentions = below.flat_map(|text| text.match_indices("Phase ").map(move |(start, _)| text.split_at(start)));
    let (_, mention) = mentions.find(|(before, mention)| {
        !before.ends_with(char::is_alphanumeric) && starts_with_digit(mention["Phase".len()..].trim_start())
    })?;
    let after = mention["Phase".len()..].trim_start().trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let mention = text::before(mention, after).trim_end_matches('.');
    let subject = words::excerpt(mention, 40);
    let message = format!("the phase list is empty, but {subject} is still mentioned below it");
    let help = format!(
        "List the phase as {ENTRY}, or finish the milestone's close by removing it. \
         If this layout is another tool's, pass `--dialect gsd` or exclude the folder."
    );
    let finding = Finding::new(&rule::PHASE_ENTRY, page.at(mention), subject, message, help);
    Some(finding.with_related(page.at(title), "the empty list"))
}
