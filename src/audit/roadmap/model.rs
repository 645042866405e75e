//! A `.planning/` directory as the rules see it, whichever dialect it was written in.

use std::path::PathBuf;

use jiff::civil::Date;
use rustc_hash::{FxHashMap, FxHashSet};

use super::dialect::Dialect;
use super::evidence::{Evidence, RequirementId, Verification};
use super::id::PhaseId;
use super::phases::{Key, Phase, Roadmap};
use crate::finding::Location;

/// What could not be read is absent here, and has left a finding or a gap behind.
#[derive(Debug)]
pub(super) struct Project {
    pub dialect: &'static Dialect,
    pub strict: bool,
    pub today: Date,
    /// Its roadmap has moved into workstreams, leaving the files that they share.
    pub only_shared_files: bool,
    pub cursor: Cursor,
    /// `None` when the set of phases is unknown.
    pub roadmap: Option<Roadmap>,
    pub rows: Vec<Row>,
    /// Whether the traceability table could be read. If not, having no rows says nothing.
    pub has_table: bool,
    pub definitions: Definitions,
    pub directories: Vec<Directory>,
    /// By phase, for those whose directory is known.
    pub evidence: FxHashMap<Key, Evidence>,
    pub repository: Repository,
}

/// The requirements themselves, apart from their rows.
#[derive(Debug, Default)]
pub(super) struct Definitions {
    /// Only where a requirement's box carries a status.
    pub checkboxes: FxHashMap<RequirementId, Vec<Checkbox>>,
    /// How many open rows name each requirement. It is empty if there is no box to tick.
    pub open_rows: FxHashMap<RequirementId, usize>,
    /// Every id that is defined. `None` when that is unknown, or when no phase lists a requirement to look up.
    pub ids: Option<FxHashSet<RequirementId>>,
}

#[derive(Debug)]
pub(super) struct Checkbox {
    pub ticked: bool,
    /// The whole list item.
    pub at: Location,
}

/// What git knows.
#[derive(Debug, Default)]
pub(super) struct Repository {
    pub tracked_trace: Option<Location>,
    /// The tag that has the name of the active version, and where that version is declared.
    pub tagged_version: Option<(String, Location)>,
}

/// What STATE.md says.
#[derive(Debug, Default)]
pub(super) struct Cursor {
    pub position: Option<Position>,
    /// Only where the status must be a lifecycle value.
    pub status: Option<(String, Location)>,
    pub updated: Option<(Date, Location)>,
    /// The day of the file's last commit.
    pub committed: Option<Date>,
    pub closing: Option<Closing>,
}

/// `Phase: N of M`.
#[derive(Debug)]
pub(super) struct Position {
    pub phase: Key,
    pub at: Location,
    pub total: Option<(u64, Location)>,
}

/// A status that calls the milestone complete.
#[derive(Debug)]
pub(super) struct Closing {
    /// Such as `v1.0`.
    pub version: Option<String>,
    pub at: Location,
}

/// A row of the traceability table.
#[derive(Debug)]
pub(super) struct Row {
    /// The first cell, as it is written.
    pub id: String,
    /// The requirements that it stands for. A cell such as `AUTH-01 to AUTH-04` names several.
    pub members: Vec<String>,
    pub phases: Vec<Key>,
    /// The Phase cell says, in a way that the dialect allows, that no phase is chosen yet.
    pub unassigned: bool,
    pub phases_at: Location,
    pub status: String,
    /// `None` when the table has no Status column.
    pub status_at: Option<Location>,
    /// `None` when the status is unknown or absent.
    pub state: Option<State>,
    /// For an open row, what its status cell should say once the work is done. `None` if the cell holds a remark.
    pub completed: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Open,
    Done,
    /// Deferred or dropped: it needs no phase and cannot drift.
    Parked,
}

/// A folder in `phases/`.
#[derive(Debug)]
pub(super) struct Directory {
    pub name: String,
    pub path: PathBuf,
    /// `None` when the name does not start with a legal number.
    pub phase: Option<PhaseId>,
    /// The phase that it is named for, which may have a label such as `K2` in place of a number.
    pub key: Option<Key>,
    /// Two directories with one slot cannot be told apart.
    pub slot: String,
    pub plans: Vec<PlanFile>,
    pub summaries: Vec<PlanFile>,
    pub verifications: Vec<PlanFile>,
}

/// A plan, summary or verification in a phase's directory.
#[derive(Debug)]
pub(super) struct PlanFile {
    pub name: String,
    pub path: PathBuf,
    /// `None` when it stands for the whole phase.
    pub number: Option<u64>,
}

impl Project {
    /// The phase's verification, if it passed and every plan has run.
    pub fn verified(&self, phase: &Phase) -> Option<&Verification> {
        self.evidence.get(&phase.key)?.verified()
    }

    /// Whether the roadmap calls the phase done, or its evidence proves that it is.
    pub fn is_done(&self, phase: &Phase) -> bool {
        phase.is_called_done() == Some(true) || self.verified(phase).is_some()
    }

    pub fn checkboxes_of(&self, id: &RequirementId) -> &[Checkbox] {
        self.definitions.checkboxes.get(id).map_or(&[], Vec::as_slice)
    }
}

impl Row {
    pub fn ids(&self) -> impl Iterator<Item = RequirementId> {
        self.members.iter().map(|id| RequirementId::new(id))
    }

    pub fn is_open(&self) -> bool {
        self.state == Some(State::Open)
    }
}

impl Cursor {
    pub fn number(&self) -> Option<&PhaseId> {
        self.position.as_ref()?.phase.id()
    }

    pub fn is_past(&self, phase: &Key) -> bool {
        self.number().zip(phase.id()).is_some_and(|(cursor, phase)| cursor > phase)
    }
}

impl State {
    pub fn is_done(self) -> Option<bool> {
        (self != Self::Parked).then_some(self == Self::Done)
    }
}
