//! The phases that a roadmap declares, and the questions that rules ask of them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use rustc_hash::FxHashMap;

use super::evidence::PlanId;
use super::id::PhaseId;
use super::model::Checkbox;
use crate::finding::{Location, Part};
use crate::words;

#[derive(Debug, Default)]
pub(super) struct Roadmap {
    /// One for each key, in order.
    phases: Vec<Phase>,
    by_number: FxHashMap<PhaseId, usize>,
    by_name: FxHashMap<String, usize>,
    /// Numbers that milestones list as ranges.
    pub ranged: Numbers,
    pub totals: Totals,
    pub has_shipped: bool,
    pub progress: BTreeMap<Key, ProgressRow>,
    /// The first live phase or, with none, the last phase of all.
    floor: Option<PhaseId>,
    outline: String,
}

#[derive(Debug)]
pub(super) struct Phase {
    pub key: Key,
    pub name: String,
    pub at: Location,
    /// Later declarations of the same kind, each a duplicate.
    pub repeats: Vec<Location>,
    /// `None` with no checkbox.
    pub ticked: Option<bool>,
    /// Ticked or, with no checkbox, called complete in some other way.
    pub finished: bool,
    pub live: bool,
    /// A shipped milestone lists it. It is live too if its heading was left outside the fold.
    pub shipped: bool,
    /// The milestone that it is listed under, such as `v1.1`.
    pub version: Option<String>,
    pub details: Details,
}

/// What the roadmap says of a phase besides its entry.
#[derive(Debug, Default)]
pub(super) struct Details {
    /// Each Status line or cell that plainly calls it done or open.
    pub stated: Vec<StatusCell>,
    /// The ids on its `Requirements` line.
    pub requirements: Vec<(String, Location)>,
    pub plans: Vec<(PlanId, Checkbox)>,
    pub counts: Vec<PlanCount>,
}

/// A row in a table of phases.
#[derive(Debug)]
pub(super) struct ProgressRow {
    /// `None` unless it is plainly done or open.
    pub status: Option<StatusCell>,
    pub count: Option<PlanCount>,
}

/// A phase's status, in a cell or on a line.
#[derive(Debug, Clone)]
pub(super) struct StatusCell {
    pub is_done: bool,
    pub at: Location,
    /// What it should say once the phase is done. `None` if it is done already, or holds a remark.
    pub completed: Option<String>,
}

/// Such as `1/3`.
#[derive(Debug)]
pub(super) struct PlanCount {
    pub done: u64,
    pub total: Option<u64>,
    pub at: Location,
}

impl Phase {
    /// What its checkbox says or, with none, its statuses if they agree.
    pub fn is_called_done(&self) -> Option<bool> {
        let stated = &self.details.stated;
        let first = stated.first().map(|status| status.is_done);
        self.ticked.or(first.filter(|first| stated.iter().all(|status| status.is_done == *first)))
    }
}

/// How a phase is referred to.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Key {
    Number(PhaseId),
    Name(String),
}

/// What the M of `N of M` may be.
#[derive(Debug, Default)]
pub(super) struct Totals {
    /// The count to suggest.
    pub entries: u64,
    pub others: BTreeSet<u64>,
    /// The totals that describe the roadmap as a whole: its counts and its highest number.
    pub overall: BTreeSet<u64>,
    /// A milestone's last number, which is a total only until the cursor passes it.
    pub milestone_ends: BTreeSet<u64>,
}

/// A set of whole numbers as sorted, separate, inclusive runs, so that a range costs the same at any width.
#[derive(Debug, Default)]
pub(super) struct Numbers(Vec<(u64, u64)>);

impl Roadmap {
    /// No two phases may share a key.
    pub fn new(mut phases: Vec<Phase>, ranged: Numbers) -> Self {
        phases.sort_by(|a, b| a.key.cmp(&b.key));
        let live: Vec<_> = phases.iter().filter(|phase| phase.live).filter_map(|phase| phase.key.id()).collect();
        let folded = phases.iter().filter_map(|phase| phase.key.id()).filter(|id| !id.is_outside_sequence());
        let last = folded.cloned().chain(ranged.last().map(PhaseId::whole)).max();
        let floor = live.first().copied().cloned().or(last);
        let outline = match live[..] {
            [] => "the roadmap has no live phase".into(),
            [only] => format!("the roadmap has only phase {only}"),
            [first, .., last] if live.len() > 6 => format!("the roadmap runs from phase {first} to {last}"),
            _ => format!("the roadmap has phases {}", words::list(live.iter().map(ToString::to_string), 6)),
        };
        let by_number =
            phases.iter().enumerate().filter_map(|(index, phase)| Some((phase.key.id()?.clone(), index))).collect();
        Self { phases, by_number, ranged, floor, outline, ..Self::default() }
    }

    /// Lets a phase be found by its name too.
    pub fn with_names(mut self) -> Self {
        let names = self.phases.iter().enumerate().flat_map(|(index, phase)| {
            let label = if phase.key.id().is_none() { fold_name(&phase.key.bare()) } else { String::new() };
            let name = fold_name(&phase.name);
            [label.clone() + &name, label, name].map(|name| (name, index))
        });
        self.by_name = names.filter(|(name, _)| !name.is_empty()).collect();
        self
    }

    pub fn all(&self) -> &[Phase] {
        &self.phases
    }

    pub fn live(&self) -> impl Iterator<Item = &Phase> {
        self.phases.iter().filter(|phase| phase.live)
    }

    pub fn is_empty(&self) -> bool {
        self.totals.entries == 0
    }

    /// Whether it gives no phase at all, not even a shipped one.
    pub fn is_blank(&self) -> bool {
        self.phases.is_empty() && self.ranged.last().is_none()
    }

    /// Whether a milestone has shipped and the next has no phases yet.
    pub fn is_between_milestones(&self) -> bool {
        self.has_shipped && !self.has_open_phase()
    }

    pub fn has_open_phase(&self) -> bool {
        self.live().any(|phase| !phase.finished)
    }

    pub fn find(&self, key: &Key) -> Option<&Phase> {
        let index = match key {
            Key::Number(id) => self.by_number.get(id),
            Key::Name(name) => self.by_name.get(&fold_name(name)),
        };
        index.map(|index| &self.phases[*index])
    }

    /// Whether the phase is declared anywhere: live, folded, or within a milestone's range.
    pub fn knows(&self, key: &Key) -> bool {
        let is_ranged = |id: &PhaseId| {
            // A range says nothing of the insertions in a milestone whose phases are still being listed one by one.
            let base = self.find(&Key::Number(PhaseId::whole(id.number())));
            id.milestone.is_none() && self.ranged.contains(id.number()) && base.is_none_or(|base| !base.live)
        };
        self.find(key).is_some() || key.id().is_some_and(is_ranged)
    }

    /// Whether the number is below the live range, where a roadmap may have dropped it.
    pub fn is_earlier(&self, id: &PhaseId) -> bool {
        self.floor.as_ref().is_none_or(|floor| id < floor)
    }

    /// The live phases in a clause, such as "the roadmap has phases 1, 2 and 3".
    pub fn outline(&self) -> &str {
        &self.outline
    }
}

/// A name without its case, spacing and punctuation.
pub(super) fn fold_name(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Key {
    pub fn id(&self) -> Option<&PhaseId> {
        match self {
            Self::Number(id) => Some(id),
            Self::Name(_) => None,
        }
    }

    pub fn part(&self) -> Part {
        Part::Phase(self.bare())
    }

    /// Without the word "Phase".
    pub fn bare(&self) -> String {
        match self {
            Self::Number(id) => id.to_string(),
            Self::Name(name) => name.clone(),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Phase {}", words::excerpt(&self.bare(), 60))
    }
}

impl Totals {
    /// What a wrong total may have been meant to be. A total that reaches the cursor's number is on the same scale.
    pub fn meant_by(&self, total: u64, cursor: u64) -> BTreeSet<u64> {
        let least = if total >= cursor { cursor } else { 0 };
        let ends = self.milestone_ends.iter().filter(|end| **end >= cursor);
        self.overall.iter().filter(|count| **count >= least).chain(ends).copied().collect()
    }

    pub fn allow(&self, total: u64, cursor: u64) -> bool {
        total == self.entries || self.others.contains(&total) || cursor <= total && self.milestone_ends.contains(&total)
    }
}

impl Numbers {
    pub fn of(runs: impl IntoIterator<Item = (u64, u64)>) -> Self {
        let mut runs: Vec<_> = runs.into_iter().collect();
        runs.sort_unstable();
        runs.dedup_by(|next, kept| {
            let joins = next.0 <= kept.1 + 1;
            if joins {
                kept.1 = kept.1.max(next.1);
            }
            joins
        });
        Self(runs)
    }

    pub fn runs(&self) -> &[(u64, u64)] {
        &self.0
    }

    pub fn contains(&self, number: u64) -> bool {
        self.0.get(self.0.partition_point(|run| run.1 < number)).is_some_and(|run| run.0 <= number)
    }

    pub fn count(&self) -> u64 {
        self.0.iter().map(|(first, last)| last - first + 1).sum()
    }

    pub fn last(&self) -> Option<u64> {
        self.0.last().map(|run| run.1)
    }

    /// The runs of numbers that are missing between its first and its last.
    pub fn holes(&self) -> impl Iterator<Item = (u64, u64)> {
        self.0.windows(2).map(|pair| (pair[0].1 + 1, pair[1].0 - 1))
    }
}
