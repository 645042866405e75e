//! The tables of requirements in a phase's verification.

use std::collections::BTreeMap;

use super::requirement_ids;
use crate::audit::roadmap::evidence::RequirementId;
use crate::audit::roadmap::language;
use crate::markdown::{plain, table};
use crate::text;
use crate::tree::Source;

const SATISFIED: [&str; 10] =
    ["satisfied", "verified", "pass", "passed", "met", "complete", "completed", "done", "满足", "已满足"];

/// Whether each requirement is satisfied. One with several rows must be satisfied in all of them.
pub(super) fn requirements(source: &Source) -> BTreeMap<RequirementId, bool> {
    let lines: Vec<_> = source.document().lines().collect();
    let mut requirements = BTreeMap::new();
    for table in table::tables(&lines) {
        let named = table.column(&language::STATUS).or_else(|| table.column(&["result", "verdict"]));
        let Some(status) = named.or_else(|| table.column_of(is_satisfied, &[Some(0)])) else { continue };
        for row in &table.rows {
            // A title may follow the id, and may mention other requirements.
            let ids = row.cell(0).split([':', '：']).next().unwrap_or_default();
            for (id, _) in requirement_ids::in_list(ids) {
                let is_part = text::has_word(ids, &["partial", "partially", "part"]);
                *requirements.entry(RequirementId::new(&id)).or_insert(true) &=
                    is_satisfied(row.cell(status)) && !is_part;
            }
        }
    }
    requirements
}

/// Any further word is a reservation, as in `SATISFIED (code only)`, and then a person must decide.
fn is_satisfied(cell: &str) -> bool {
    let cell = plain(cell);
    let has_warning = cell.contains(['✗', '❌', '⚠', '?']);
    !has_warning && text::is_one_of(cell.trim_matches(|c: char| !c.is_alphanumeric()), &SATISFIED)
}
