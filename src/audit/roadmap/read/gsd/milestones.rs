//! What a GSD roadmap says of its milestones, and the totals that follow from that.

use std::collections::{BTreeMap, BTreeSet};

use super::numbering::Run;
use super::outline::Outline;
use crate::audit::roadmap::id::PhaseId;
use crate::audit::roadmap::phases::{Numbers, Roadmap, Totals};
use crate::text::starts_with_digit;

const SHIPPED: [&str; 7] = ["shipped", "complete", "completed", "archived", "released", "done", "closed"];
const UNSHIPPED: [&str; 8] = ["progress", "planned", "active", "current", "next", "upcoming", "future", "not"];

/// The phases that one line gives a milestone.
pub(super) struct Range {
    pub numbers: Numbers,
    pub shipped: bool,
}

impl Range {
    pub fn new(runs: &[Run], shipped: bool) -> Self {
        Self { numbers: Numbers::of(runs.iter().map(|run| (run.first.number(), run.last.number()))), shipped }
    }
}

/// Whether a line calls its milestone shipped, if it says either way. A mark outranks a word, which may be of a name.
pub(super) fn says_shipped(text: &str) -> Option<bool> {
    let has_word = |words: &[&str]| {
        text.split(|c: char| !c.is_alphanumeric()).any(|word| words.iter().any(|it| it.eq_ignore_ascii_case(word)))
    };
    let signs = [
        (text.contains(['🚧', '📋', '🔄']), false),
        (text.contains(['✅', '✓', '✔', '☑']) || text.contains("[x]"), true),
        (has_word(&["shipped"]) && !has_word(&["not"]), true),
        (has_word(&UNSHIPPED), false),
        (has_word(&SHIPPED), true),
    ];
    signs.into_iter().find_map(|(is_there, shipped)| is_there.then_some(shipped))
}

/// The first word such as `v1.2`.
pub(super) fn version(text: &str) -> Option<&str> {
    let mut words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '.');
    words.find(|word| word.strip_prefix(['v', 'V']).is_some_and(starts_with_digit)).map(|it| it.trim_end_matches('.'))
}

/// GSD writes a milestone's count, the overall count or the highest number, with or without insertions.
pub(super) fn totals(roadmap: &Roadmap, outline: &Outline<'_>, shipped: &Numbers) -> Totals {
    let mut totals = Totals { entries: roadmap.live().count() as u64, ..Totals::default() };
    let declared = || roadmap.all().iter().filter_map(|phase| phase.key.id());
    let in_sequence = || declared().filter(|id| !id.is_outside_sequence());
    let live = || roadmap.live().filter_map(|phase| phase.key.id());
    let named = totals.entries - live().count() as u64;
    let zeroth = declared().filter(|id| id.number() == 0).count() as u64;

    let whole = |id: &PhaseId| (id.number(), id.number());
    let ranged = || roadmap.ranged.runs().iter().copied();
    let overall = Numbers::of(in_sequence().map(whole).chain(ranged()));
    let insertions: Vec<u64> = in_sequence().filter(|id| id.depth() > 0).map(PhaseId::number).collect();
    let listed = || in_sequence().filter(|id| id.depth() == 0).map(whole);
    let unlisted = Numbers::of(listed().chain(ranged())).count() - Numbers::of(listed()).count();
    let overall_counts = [overall.count(), in_sequence().count() as u64, in_sequence().count() as u64 + unlisted];
    let live_counts = counts(live()).into_iter().chain(counts(live().filter(|id| !shipped.contains(id.number()))));
    for count in live_counts.chain(overall_counts).filter(|count| *count > 0) {
        totals.others.extend([count, count + named, count + zeroth]);
    }
    let summaries = counts(live()).into_iter().chain(overall_counts).chain(live().map(PhaseId::number).max());
    totals.overall.extend(summaries.chain([totals.entries]).filter(|count| *count > 0));
    totals.others.extend(overall.last().into_iter().chain(live().map(PhaseId::number).max()));

    for range in &outline.ranges {
        let within = |(first, last): &(u64, u64)| {
            insertions.partition_point(|it| it <= last).saturating_sub(insertions.partition_point(|it| it < first))
                as u64
        };
        let count = range.numbers.count();
        totals.others.extend([count, count + range.numbers.runs().iter().map(within).sum::<u64>()]);
        totals.milestone_ends.extend(range.numbers.last());
    }
    let mut groups = BTreeMap::<_, BTreeSet<&PhaseId>>::new();
    for declaration in &outline.declarations {
        let Some(id) = declaration.key.id().filter(|id| !id.is_outside_sequence()) else { continue };
        if declaration.group.is_some() || id.milestone.is_some() {
            groups.entry((id.milestone, declaration.group)).or_default().insert(id);
        }
    }
    for ids in groups.values() {
        totals.others.extend(counts(ids.iter().copied()));
        totals.milestone_ends.extend(ids.last().map(|id| id.number()));
    }
    totals
}

/// With insertions, and without.
fn counts<'a>(ids: impl Iterator<Item = &'a PhaseId>) -> [u64; 2] {
    ids.fold([0, 0], |[all, whole], id| [all + 1, whole + u64::from(id.depth() == 0)])
}
