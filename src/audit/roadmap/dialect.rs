//! What Cadence and GSD mean differently by the same model. How they spell it is the readers' business.

use super::model::State::{self, Done, Open, Parked};
use crate::audit::roadmap::catalogue as rule;
use crate::finding::Rule;

/// The statuses of Cadence's cursor. GSD's is free text.
pub(super) const LIFECYCLE: [&str; 6] =
    ["ready to plan", "context gathered", "planned", "executed", "phase complete", "paused"];

#[derive(Debug)]
pub(super) struct Dialect {
    pub name: &'static str,
    pub statuses: &'static [(&'static str, State)],
    /// The statuses to suggest, in words.
    pub usual_statuses: &'static str,
    pub status_help: &'static str,
    /// Whether `--strict` still lets a row be deferred.
    pub parks_under_strict: bool,
    /// Rules whose faults the dialect's own tools take in their stride.
    pub minor_rules: &'static [&'static Rule],
    /// Numbers run on across milestones, so the list may start anywhere and earlier phases linger elsewhere.
    pub numbering_continues: bool,
    /// Rows become Complete as each plan ends, before their phase is ticked.
    pub rows_complete_early: bool,
    /// The cursor's total has one meaning: it bounds the cursor's phase, and can be corrected.
    pub total_is_exact: bool,
    /// The cursor only moves forward, so one that rests on finished work was forgotten.
    pub cursor_follows_work: bool,
    pub directory_form: &'static str,
    pub new_project_command: &'static str,
    pub phase_command: &'static str,
}

pub(super) static CADENCE: Dialect = Dialect {
    name: "cadence",
    statuses: &[("Pending", Open), ("Complete", Done), ("Deferred", Parked)],
    usual_statuses: "Pending or Complete",
    status_help: "Write Pending until the phase is ticked, and Complete after.",
    parks_under_strict: false,
    minor_rules: &[],
    numbering_continues: false,
    rows_complete_early: false,
    total_is_exact: true,
    cursor_follows_work: false,
    directory_form: "a bare phase number such as `2` or `2.1`",
    new_project_command: "/cad-new-project",
    phase_command: "/cad-phase",
};

pub(super) static GSD: Dialect = Dialect {
    name: "gsd",
    statuses: &[
        ("Pending", Open),
        ("Planned", Open),
        ("Not started", Open),
        ("In Progress", Open),
        ("Blocked", Open),
        ("Gaps Found", Open),
        ("Complete", Done),
        ("Completed", Done),
        ("Done", Done),
        ("Verified", Done),
        ("Validated", Done),
        ("Satisfied", Done),
        ("Shipped", Done),
        ("Deferred", Parked),
        ("Dropped", Parked),
        ("Cancelled", Parked),
        ("Canceled", Parked),
        ("Out of scope", Parked),
        ("Superseded", Parked),
    ],
    usual_statuses: "Pending, In Progress, Blocked, Complete or Deferred",
    status_help: "Start with one of those, and put any detail in brackets: `Complete (02-01)`.",
    parks_under_strict: true,
    minor_rules: &[
        &rule::CURSOR_TOTAL,
        &rule::TRACEABILITY_TABLE,
        &rule::REQUIREMENT_STATUS,
        &rule::DIR_NAME,
        &rule::DIR_COLLISION,
    ],
    numbering_continues: true,
    rows_complete_early: true,
    total_is_exact: false,
    cursor_follows_work: true,
    directory_form: "a phase number and a slug, such as `02-docks`",
    new_project_command: "/gsd-new-project",
    phase_command: "/gsd-phase",
};

impl Dialect {
    /// A status in any letter case, with its usual spelling.
    pub fn status(&self, words: &str) -> Option<(&'static str, State)> {
        self.statuses.iter().copied().find(|(known, _)| known.eq_ignore_ascii_case(words))
    }
}
