//! Asks the judge about all of a plan's phases and criteria at once.

use rustc_hash::FxHashSet;

use super::model::{Detail, Phase, PhaseId, Plan};
use super::read;
use crate::judge::{Item, Judge, Judgment};
use crate::tree::{Tree, paths};

/// Far more than a real plan has, and it bounds the time that a generated one can take.
pub(super) const MOST_ITEMS: usize = 10_000;

pub(super) struct Judged {
    /// One for each of the plan's phases.
    pub phases: Vec<Judgment>,
    /// One for each criterion; `None` for one that is still the blank template's.
    pub criteria: Vec<Option<Judgment>>,
    /// The plan has more phases and criteria than were judged.
    pub is_cut_short: bool,
    /// Why a second opinion that was asked for is missing.
    pub unconfirmed: Option<String>,
}

pub(super) fn judge(plan: &Plan<'_>, judge: &dyn Judge, tree: &Tree) -> Judged {
    let files = phase_files(plan, tree);
    let is_described_here = |phase: &Phase<'_>| match phase.detail {
        Detail::Here => true,
        Detail::Linked => false,
        Detail::Beside => !files.contains(&phase.id) && !files.contains(&phase.id.parent()),
    };
    let phases =
        plan.phases.iter().filter(|it| is_described_here(it)).map(|it| Item::Phase { title: &it.name, body: &it.body });
    let criteria = plan.criteria.iter().filter(|it| !it.is_leftover).map(|it| Item::Criterion(&it.text));
    let mut items = phases.chain(criteria);
    let judgments = judge.judge(&items.by_ref().take(MOST_ITEMS).collect::<Vec<_>>());
    let mut answers = judgments.each.into_iter();
    let mut next = || answers.next().unwrap_or(Judgment::NotJudged);
    Judged {
        phases: plan.phases.iter().map(|it| if is_described_here(it) { next() } else { Judgment::Fine }).collect(),
        criteria: plan.criteria.iter().map(|it| (!it.is_leftover).then(&mut next)).collect(),
        is_cut_short: items.next().is_some(),
        unconfirmed: judgments.unconfirmed,
    }
}

impl Judged {
    pub fn concrete_phases(&self) -> usize {
        self.phases.iter().filter(|it| **it == Judgment::Fine).count()
    }

    pub fn testable_criteria(&self) -> usize {
        self.criteria.iter().flatten().filter(|it| **it == Judgment::Fine).count()
    }
}

/// The phases that have a file such as `02_endpoint.md` beside an epic's overview.
fn phase_files(plan: &Plan<'_>, tree: &Tree) -> FxHashSet<PhaseId> {
    let is_needed = plan.phases.iter().any(|phase| phase.detail == Detail::Beside);
    let folder = plan.source.path().parent().filter(|_| is_needed);
    let entries = folder.and_then(|folder| tree.list(folder).ok()).unwrap_or_default();
    let others = entries.iter().filter(|entry| paths::is_markdown(&entry.path) && entry.path != plan.source.path());
    others.filter_map(|entry| Some(read::leading_id(&entry.name)?.id)).collect()
}
