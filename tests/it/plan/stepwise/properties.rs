//! Properties of the readers on damaged plans.

use docvitals::{Request, Severity};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::support::seeded;

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "\n", "```", "\n```\n", "`", "<task>", "</task>", "\n<verify>", "</automated>", "<", "'", "$(", " | tail", " || ", "\\",
    "/home/kim/", "é", "İ", "任务", "\n### Task ", "U1–U3", "**", "\n- ", ":", "<!--", "](", "\n---\n", "Modify: `a/b.py`",
];

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_damaged_plan_gets_minor_findings_within_its_text(
        (text, dialect) in select(vec![(SUPERPOWERS, "superpowers"), (COMPOUND, "compound"), (CURSOR, "cursor"), (FREE_FORM, "freeform"), (GSD, "gsd")]),
        insertions in prop::collection::vec((any::<Index>(), select(PIECES)), 1..12),
    ) {
        let mut text = text.to_owned();
        for (place, piece) in insertions {
            text.insert_str(text.floor_char_boundary(place.index(text.len())), piece);
        }
        let project = Project::new();
        let request = Request::plan_text(&text).working_dir(&project.root).root(&project.root).dialect(dialect);
        let report = docvitals::check(&request).unwrap();
        prop_assert_eq!(report.exit_status(), 0);
        for finding in report.findings() {
            prop_assert!(finding.severity() <= Severity::Minor);
            prop_assert!(finding.location().line_text().is_some_and(|line| text.contains(line)));
        }
    }
}
