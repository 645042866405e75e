//! GSD's ROADMAP.md: one phase for each number, from all the places that declare it.

use std::collections::BTreeMap;

use super::numbering::after_phase;
use super::outline::{Declaration, Outline};
use super::{Log, Numbering, PlanningFile, details, milestones, progress};
use crate::audit::roadmap::catalogue as rule;
use crate::audit::roadmap::id::MAX_DIGITS;
use crate::audit::roadmap::phases::{Key, Numbers, Phase, Roadmap, fold_name};
use crate::finding::Finding;
use crate::markdown::line;
use crate::text;
use crate::text::starts_with_digit;
use crate::words;

/// `None` when the set of phases is in doubt.
pub(super) fn read(page: &PlanningFile<'_>, numbering: Numbering, has_archive: bool, log: &mut Log) -> Option<Roadmap> {
    let outline = Outline::of(page, numbering);
    if !outline.unparsed.is_empty() {
        log.findings.extend(outline.unparsed.iter().map(|text| bad_number(page, text)));
        return None;
    }
    let numbers = |only_shipped: bool| {
        let ranges = outline.ranges.iter().filter(|range| range.shipped || !only_shipped);
        Numbers::of(ranges.flat_map(|range| range.numbers.runs()).copied())
    };
    let shipped = numbers(true);
    let has_shipped = has_archive || shipped.count() > 0 || outline.declarations.iter().any(|it| outline.is_folded(it));
    let has_id = |declaration: &Declaration<'_>| {
        declaration.key.id().is_some()
            || declaration.is_firm && declaration.key.bare().contains(|c: char| c.is_ascii_digit())
    };
    let is_listed = outline.declarations.iter().any(has_id) || shipped.count() > 0;
    // A close may drop every phase. If the text still speaks of some, they are in a layout that we do not know.
    if !is_listed && (!has_archive || page.lines.iter().any(|text| speaks_of_phases(text))) {
        log.findings.push(no_list(page));
        return None;
    }

    let progress = progress::in_section(page, numbering);
    let other_tables = progress::anywhere(page, numbering);
    let mut by_key = BTreeMap::<&Key, Vec<&Declaration<'_>>>::new();
    for declaration in &outline.declarations {
        by_key.entry(&declaration.key).or_default().push(declaration);
    }
    let phases = by_key.into_values().filter_map(|declarations| {
        let mut phase = merge(page, &outline, &declarations)?;
        let in_shipped_range = phase.key.id().is_some_and(|id| shipped.contains(id.number()));
        let row = progress.get(&phase.key).or_else(|| other_tables.get(&phase.key));
        phase.details.stated.extend(row.and_then(|row| row.status.clone()));
        phase.shipped |= in_shipped_range && phase.ticked == Some(true);
        phase.finished |= phase.ticked.is_none() && phase.is_called_done().unwrap_or(in_shipped_range);
        Some(phase)
    });
    let mut roadmap = Roadmap::new(phases.collect(), numbers(false)).with_names();
    roadmap.totals = milestones::totals(&roadmap, &outline, &shipped);
    roadmap.has_shipped = has_shipped;
    roadmap.progress = progress;
    Some(roadmap)
}

/// Live declarations outrank folded ones, which may be of an earlier phase with the same number.
fn merge(page: &PlanningFile<'_>, outline: &Outline<'_>, declarations: &[&Declaration<'_>]) -> Option<Phase> {
    let (folded, unfolded): (Vec<&Declaration<'_>>, Vec<_>) = declarations.iter().partition(|it| outline.is_folded(it));
    let own = if unfolded.is_empty() { &folded } else { &unfolded };
    let main = own.iter().min_by_key(|it| (it.ticked.is_none(), !it.is_firm, it.is_heading))?;
    let name = fold_name(&main.name);
    let checkbox = match main.ticked {
        Some(_) => main,
        None => folded.iter().find(|it| it.ticked.is_some() && fold_name(&it.name) == name).unwrap_or(main),
    };
    let live = !unfolded.is_empty() && main.key.id().is_none_or(|id| !id.is_outside_sequence());
    let repeats =
        |is_heading| unfolded.iter().filter(move |it| live && it.is_firm && it.is_heading == is_heading).skip(1);
    let is_called_done = || own.iter().any(|it| milestones::says_shipped(it.line) == Some(true));
    Some(Phase {
        key: main.key.clone(),
        name: main.name.clone(),
        at: page.at(checkbox.line),
        repeats: repeats(false).chain(repeats(true)).map(|it| page.at(it.line)).collect(),
        ticked: checkbox.ticked,
        finished: checkbox.ticked.unwrap_or_else(is_called_done),
        live,
        shipped: outline.is_folded(checkbox),
        version: own.iter().find_map(|it| it.version).map(str::to_ascii_lowercase),
        details: details::read(page, outline, own),
    })
}

fn speaks_of_phases(text: &str) -> bool {
    let item = line::item(text);
    let is_entry = item.as_ref().is_some_and(|item| item.mark.is_some()) && milestones::version(text).is_none();
    let text = item.map_or(text, |item| item.text);
    let is_row = text.trim_start().starts_with('|');
    is_entry || after_phase(text::skip_marks(text)).is_some_and(|rest| is_row || starts_with_digit(rest))
}

fn no_list(page: &PlanningFile<'_>) -> Finding {
    let message = "ROADMAP.md declares no numbered phase, as a checklist entry or as a heading";
    let help = "Write each as `- [ ] **Phase 1: Name**` or `### Phase 1: Name`. \
                If this layout is another tool's, list the folder under `exclude` in docvitals.toml.";
    Finding::new(&rule::PHASE_ENTRY, page.top(), "Phases", message, help)
}

fn bad_number(page: &PlanningFile<'_>, text: &str) -> Finding {
    let subject =
        words::excerpt(&crate::markdown::plain(text::skip_marks(line::item(text).map_or(text, |it| it.text))), 40);
    let message = format!("`{subject}` does not parse as a phase: a number has at most {MAX_DIGITS} digits");
    Finding::new(&rule::PHASE_ENTRY, page.at(text), subject, message, "Give it a number such as `7`, `7A` or `7.1`.")
}
