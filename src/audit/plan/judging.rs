//! Asks the judge about all of a plan's phases and criteria at once.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::model::{Criterion, Detail, Phase, PhaseId, Plan};
use super::read;
use crate::audit::Context;
use crate::judge::{Embedded, Item, Judge, Judgment, SecondOpinion};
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

pub(super) fn judge(plan: &Plan<'_>, context: &Context<'_>) -> Judged {
    let is_needed = plan.phases.iter().any(|phase| phase.detail == Detail::Beside);
    let folder = plan.source.path().parent().filter(|_| is_needed);
    let files = folder.map(|folder| context.tree.remembered(folder, || PhaseFiles::list(folder, context.tree)));
    let has_file = |id: &PhaseId| {
        let named = files.as_ref().and_then(|files| files.0.get(id));
        named.is_some_and(|files| files.iter().any(|file| file != plan.source.path()))
    };
    let is_described_here = |phase: &Phase<'_>| match phase.detail {
        Detail::Here => true,
        Detail::Linked => false,
        Detail::Beside => !has_file(&phase.id) && !has_file(&phase.id.parent()),
    };
    let phases =
        plan.phases.iter().map(|it| is_described_here(it).then_some(Item::Phase { title: &it.name, body: &it.body }));
    ask(&phases.collect::<Vec<_>>(), &plan.criteria, context)
}

pub(super) fn judge_criteria(criteria: &[Criterion<'_>], context: &Context<'_>) -> Judged {
    ask(&[], criteria, context)
}

/// A phase is `None` if it is described elsewhere.
fn ask(phases: &[Option<Item<'_>>], criteria: &[Criterion<'_>], context: &Context<'_>) -> Judged {
    let second_opinion = context.options.plan.second_opinion.as_ref().map(SecondOpinion);
    let judge: &dyn Judge = second_opinion.as_ref().map_or(&Embedded, |judge| judge);
    let texts = criteria.iter().filter(|it| !it.is_leftover).map(|it| Item::Criterion(&it.text));
    let mut items = phases.iter().flatten().copied().chain(texts);
    let judgments = judge.judge(&items.by_ref().take(MOST_ITEMS).collect::<Vec<_>>());
    let mut answers = judgments.each.into_iter();
    let mut next = || answers.next().unwrap_or(Judgment::NotJudged);
    Judged {
        phases: phases.iter().map(|it| if it.is_some() { next() } else { Judgment::Fine }).collect(),
        criteria: criteria.iter().map(|it| (!it.is_leftover).then(&mut next)).collect(),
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

/// The files of a folder that are named for a phase, such as `02_endpoint.md` beside an epic's overview.
struct PhaseFiles(FxHashMap<PhaseId, Vec<PathBuf>>);

impl PhaseFiles {
    fn list(folder: &Path, tree: &Tree) -> Self {
        let mut files: FxHashMap<PhaseId, Vec<PathBuf>> = FxHashMap::default();
        for entry in tree.list(folder).unwrap_or_default().into_iter().filter(|entry| paths::is_markdown(&entry.path)) {
            if let Some(lead) = read::leading_id(&entry.name) {
                files.entry(lead.id).or_default().push(entry.path);
            }
        }
        Self(files)
    }
}
