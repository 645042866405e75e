//! Where requirements are defined: their checkboxes in REQUIREMENTS.md, and their ids in every requirements file.

use rustc_hash::FxHashSet;

use super::{Inputs, Log, PlanningFile, requirement_ids};
use crate::audit::Extent;
use crate::audit::roadmap::CONSISTENCY;
use crate::audit::roadmap::evidence::RequirementId;
use crate::audit::roadmap::model::{Checkbox, Definitions, Row};
use crate::audit::roadmap::phases::Roadmap;
use crate::markdown::line;
use crate::text;

pub(super) fn read(inputs: &Inputs<'_>, roadmap: Option<&Roadmap>, rows: &[Row], log: &mut Log) -> Definitions {
    let mut definitions = Definitions::default();
    let Some(page) = &inputs.requirements else { return definitions };
    for text in &page.lines {
        if let Some((id, checkbox)) = checkbox(page, text) {
            definitions.checkboxes.entry(id).or_default().push(checkbox);
        }
    }
    if !definitions.checkboxes.is_empty() {
        for id in rows.iter().filter(|row| row.is_open()).flat_map(Row::ids) {
            *definitions.open_rows.entry(id).or_default() += 1;
        }
    }
    let unshipped = roadmap.into_iter().flat_map(Roadmap::live).filter(|phase| !phase.shipped);
    let listed: Vec<_> = unshipped.flat_map(|phase| &phase.details.requirements).collect();
    if listed.is_empty() {
        return definitions;
    }
    let mut ids = defined_in(page.lines.iter().copied());
    // A file that defines nothing is a placeholder, or has ids of a form that we do not know.
    if ids.is_empty() {
        return definitions;
    }
    ids.extend(rows.iter().flat_map(Row::ids));
    if listed.iter().any(|(id, _)| !ids.contains(&RequirementId::new(id))) {
        for path in inputs.folder.other_requirements_files(log) {
            match inputs.context.read(&path) {
                Ok(source) => ids.extend(defined_in(source.document().lines())),
                Err(cause) => {
                    let reason = format!("{} could not be read: {cause}", inputs.context.tree.display(&path));
                    log.gap(CONSISTENCY, Extent::Part, reason);
                    return definitions;
                }
            }
        }
    }
    definitions.ids = Some(ids);
    definitions
}

fn checkbox(page: &PlanningFile<'_>, text: &str) -> Option<(RequirementId, Checkbox)> {
    let item = line::item(text)?;
    // An item that is struck out has been withdrawn, whatever its box says.
    let (id, _) = requirement_ids::take(item.text.trim_start_matches(['*', '_', '`', '[', ' ']))?;
    Some((RequirementId::new(id), Checkbox { ticked: item.ticked()?, at: page.at(text) }))
}

fn defined_in<'a>(lines: impl Iterator<Item = &'a str>) -> FxHashSet<RequirementId> {
    let defines = |text: &&str| {
        line::item(text).is_some()
            || text.trim_start().starts_with(['|', '#'])
            || requirement_ids::take(text::skip_marks(text)).is_some()
    };
    lines.filter(defines).flat_map(requirement_ids::anywhere).map(|id| RequirementId::new(&id)).collect()
}
