//! The tables of requirements in a phase's verification.

use std::collections::BTreeMap;

use super::requirement_ids;
use crate::audit::roadmap::evidence::RequirementId;
use crate::audit::roadmap::language;
use crate::markdown::{plain, table};
use crate::text;
use crate::tree::Source;

/// Whether each requirement is satisfied. One with several rows must be satisfied in all of them.
pub(super) fn requirements(source: &Source) -> BTreeMap<RequirementId, bool> {
    let lines: Vec<_> = source.document().lines().collect();
    let mut requirements = BTreeMap::new();
    for table in table::tables(&lines) {
        let named = table.column(&language::STATUS).or_else(|| table.column(&["result", "verdict"]));
        let Some(status) = named.or_else(|| table.column_of(is_satisfied, &[Some(0)])) else { continue };
        for row in &table.rows {
            let ids = requirement_ids::without_title(row.cell(0));
            let is_met = is_satisfied(row.cell(status)) && !text::has_word(ids, &["partial", "partially", "part"]);
            for (id, _) in requirement_ids::in_list(ids) {
                *requirements.entry(RequirementId::new(&id)).or_insert(true) &= is_met;
            }
        }
    }
    requirements
}

/// Any further word or a footnote's mark is a reservation, as in `SATISFIED (code only)`, and then a person must decide.
fn is_satisfied(cell: &str) -> bool {
    let is_struck_out = cell.contains("~~");
    let cell = plain(cell).to_lowercase();
    let has_warning = is_struck_out || cell.contains(['✗', '❌', '⚠', '?', '*', '~', '†']);
    !has_warning && language::SATISFIED.contains(&cell.trim_matches(|c: char| !c.is_alphanumeric()))
}
