//! The rule about recent work that no note records.

mod areas;
mod significance;

use std::collections::BTreeMap;

use areas::{Area, Areas, Clue};
use jiff::civil::Date;
use rustc_hash::FxHashSet;

use super::Outcome;
use crate::audit::vault::COVERAGE;
use crate::audit::vault::catalogue as rule;
use crate::audit::vault::model::{Checkout, Feature, Vault};
use crate::audit::{Extent, Gap};
use crate::finding::{Finding, Location};
use crate::history::{Change, Commit, History, Status};
use crate::tree::paths;
use crate::words;

const DAY: i64 = 24 * 60 * 60;
const SHORT_HASH: usize = 7;

/// A commit that no note covers, with its changes in the area that it counts under.
struct Work<'a> {
    commit: &'a Commit,
    changes: Vec<(&'a Change, Clue)>,
}

pub(super) fn check(vault: &Vault<'_>, outcome: &mut Outcome) {
    let is_in_scope = |repo: &str, it: &Checkout| {
        it.is_in_scope || vault.features.iter().any(|it| it.is_in_scope && it.repo() == repo)
    };
    let newcomer = vault.newcomer.iter().filter(|(_, it)| it.history.is_ok()).map(|(repo, it)| (repo, it));
    let checkouts: Vec<_> = vault.checkouts.iter().filter(|(repo, it)| is_in_scope(repo, it)).chain(newcomer).collect();
    if checkouts.iter().all(|(_, it)| it.history.is_err()) {
        let failure = || Some(checkouts.first()?.1.history.as_ref().err()?.to_string());
        let reason = super::lack_of_history(vault).or_else(failure);
        let reason = reason.unwrap_or_else(|| "no checkout is in the scope (pass --repo NAME=DIR)".into());
        return outcome.gaps.push(Gap::new(COVERAGE, Extent::Whole, reason));
    }
    for (repo, checkout) in checkouts {
        let reasons = match &checkout.history {
            Ok(history) => of_repo(vault, repo, checkout, history, &mut outcome.findings),
            Err(error) => vec![error.to_string()],
        };
        outcome.gaps.extend(reasons.into_iter().map(|it| Gap::new(COVERAGE, Extent::Part, format!("`{repo}`: {it}"))));
    }
}

/// Gives the reasons why it saw only part of the work.
fn of_repo(
    vault: &Vault<'_>,
    repo: &str,
    checkout: &Checkout,
    history: &History,
    findings: &mut Vec<Finding>,
) -> Vec<String> {
    let opening = vault.limits.now.as_second() - i64::from(vault.limits.coverage_days) * DAY;
    let commits = match history.since(opening) {
        Ok(commits) => commits,
        Err(error) => return vec![error.to_string()],
    };
    let own_folder =
        vault.root().starts_with(&checkout.folder).then(|| paths::relative(vault.root(), &checkout.folder));
    let (mut significant, mut unsized_commits) = (Vec::new(), 0);
    for commit in commits.iter() {
        let changes = significance::changes(commit, own_folder.as_deref());
        match significance::is_significant(&commit.info.subject, &changes) {
            Some(true) => significant.push((commit, changes)),
            Some(false) => {}
            None => unsized_commits += 1,
        }
    }
    if !significant.is_empty() {
        let areas = Areas::new(vault, repo, checkout, history);
        let is_in_view = |area: &Area<'_>| areas.feature(*area).map_or(checkout.is_in_scope, |it| it.is_in_view);
        let gaps = undocumented(vault, &areas, significant).into_iter().filter(|(area, _)| is_in_view(area));
        findings.extend(gaps.map(|(area, work)| gap(vault, repo, &areas, area, &work)));
    }
    let cut_off = history.cut_off.filter(|cut_off| cut_off.time >= opening);
    let cut_off = cut_off.map(|it| format!("this shallow clone starts on {} (run `git fetch --unshallow`)", it.day));
    let partial = format!("this partial clone cannot tell the size of {}", words::count(unsized_commits, "commit"));
    cut_off.into_iter().chain((unsized_commits > 0).then_some(partial)).collect()
}

fn undocumented<'a>(
    vault: &Vault<'_>,
    areas: &Areas<'_>,
    commits: Vec<(&'a Commit, Vec<&'a Change>)>,
) -> BTreeMap<Area<'a>, Vec<Work<'a>>> {
    let notes = vault.files.own_notes().filter_map(|id| vault.files.note(id));
    let quoted: FxHashSet<&str> = notes.flat_map(|note| &note.hashes).map(String::as_str).collect();
    let is_quoted = |hash: &str| (SHORT_HASH..=hash.len()).any(|length| quoted.contains(&hash[..length]));
    let last_days: Vec<_> = vault.features.iter().map(|feature| last_day(vault, feature)).collect();
    let mut gaps = BTreeMap::<_, Vec<_>>::new();
    for (commit, changes) in commits.into_iter().filter(|(commit, _)| !is_quoted(&commit.info.hash)) {
        let mut touched = BTreeMap::<Area<'_>, Vec<_>>::new();
        for change in changes {
            let (owners, clue) = areas.of(&change.path, commit.info.day);
            owners.into_iter().for_each(|area| touched.entry(area).or_default().push((change, clue)));
        }
        if touched.keys().any(|area| matches!(area, Area::Feature(index) if last_days[*index] >= Some(commit.info.day)))
        {
            continue;
        }
        let weight = |changes: &[(&Change, Clue)]| changes.iter().map(|(it, _)| significance::lines(it)).sum::<usize>();
        if let Some((area, changes)) = touched.into_iter().rev().max_by_key(|(_, it)| (weight(it), it.len())) {
            gaps.entry(area).or_default().push(Work { commit, changes });
        }
    }
    gaps
}

fn last_day(vault: &Vault<'_>, feature: &Feature) -> Option<Date> {
    feature.notes().filter_map(|id| vault.files.note(id)?.dating.day()).max()
}

fn gap(vault: &Vault<'_>, repo: &str, areas: &Areas<'_>, area: Area<'_>, work: &[Work<'_>]) -> Finding {
    let (folder, subject, lack) = match (areas.feature(area), area) {
        (Some(feature), _) => {
            let lack = last_day(vault, feature).map_or("no dated doc".into(), |day| format!("no doc since {day}"));
            (&*feature.address, feature.address.clone(), lack)
        }
        (None, area) => (repo, format!("{repo}/{}", area.folder_name()), "no feature in the vault".into()),
    };
    let changes = || work.iter().flat_map(|it| &it.changes);
    let mut seen = FxHashSet::default();
    let mut list = |is_wanted: fn(&Status) -> bool| {
        let paths = changes().filter(|(it, _)| is_wanted(&it.status) && seen.insert(&it.path));
        words::list(paths.map(|(change, _)| format!("`{}`", change.path)), 2)
    };
    let lists = [("adding", list(|status| *status == Status::Added)), ("changing", list(|_| true))];
    let what: Vec<_> = lists.iter().filter(|(_, it)| !it.is_empty()).map(|(verb, it)| format!("{verb} {it}")).collect();
    let clue = changes().map(|(_, clue)| *clue).min().and_then(Clue::words).map(|it| format!(" (matched {it})"));
    let commits = words::count(work.len(), "commit");
    let message = format!("[{subject}] {commits} {}: {lack}{}", what.join(", "), clue.unwrap_or_default());
    let help = "Record the work with /spine-capture, or quote a commit's hash in the note that already covers it.";
    let at = Location::whole(vault.folder(folder));
    let finding = Finding::new(&rule::COVERAGE_GAP, at.clone(), subject, message, help);
    work.iter().rev().fold(finding, |finding, Work { commit, .. }| {
        let hash = commit.info.hash.get(..SHORT_HASH).unwrap_or_default();
        finding.with_related(
            at.clone(),
            format!("{hash} {} {}", commit.info.day, words::excerpt(&commit.info.subject, 72)),
        )
    })
}
