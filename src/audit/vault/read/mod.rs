//! Builds the model from the vault, the checkouts and Claude Code's memory. It judges nothing.

mod history;
mod layout;
mod memory;
mod repos;
mod view;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use layout::Layout;
use rayon::prelude::*;
pub(super) use repos::Repos;
use view::View;

use super::dialect::{OBSIDIAN, SPINE};
use super::files::{Files, Treatment};
use super::model::{Checkout, Limits, Vault};
use super::{COVERAGE, MEMORY, STALENESS};
use crate::audit::{Context, Found};
use crate::cite::Groups;
use crate::tree::checkout;
use crate::{Error, Rule, words};

pub(super) fn vault<'a>(found: &'a Found, context: &Context<'a>) -> Result<Vault<'a>, Error> {
    let files = Files::open(&found.path, found.origin, context)?;
    let is_scoped = context.options.vault.scope.is_some();
    files.read_all();
    let is_spine =
        context.options.dialect.as_deref().map_or_else(|| layout::is_spine(&files), |dialect| dialect == SPINE.name);
    let repos = if is_spine { Repos::find(&files.listing().top, context) } else { Repos::default() };

    let wants = |checks: &[&str]| Rule::all().any(|rule| checks.contains(&rule.check) && (context.wants)(rule));
    let wants_history = wants(&[COVERAGE, STALENESS]);
    let coverage_days = context.settings.vault.coverage_days.map_or(14, Into::into);
    let load = |(repo, folder): (&String, &PathBuf)| {
        let history = history::load(repo, folder, &files, coverage_days, context);
        (repo.clone(), Checkout { folder: folder.clone(), history, groups: Groups::default(), is_in_scope: true })
    };
    let (mut checkouts, mut layout): (BTreeMap<_, _>, _) = rayon::join(
        || repos.checkouts.par_iter().filter(|_| wants_history).map(load).collect(),
        || if is_spine { Layout::spine(&files, &repos, context) } else { Layout::plain(&files, context) },
    );

    let mut notices = [&files.listing().notices[..], &repos.notices].concat();
    notices.extend(left_out(&files, &layout, context.options.strict).filter(|_| !is_scoped));
    let view = View::new(&files, &layout, context)?;
    view.narrow(&files, &mut layout);
    for (repo, checkout) in &mut checkouts {
        checkout.is_in_scope = view.takes_in(repo);
    }

    let newcomer = repos.newcomer.as_ref().filter(|_| wants(&[COVERAGE]) && !is_scoped);
    let unmapped = layout.repos.iter().filter(|repo| view.touches(repo) && !repos.checkouts.contains_key(*repo));
    let unmapped = words::list(unmapped.map(|repo| format!("`{repo}`")), 4);
    if !unmapped.is_empty() && (newcomer.is_some() || !repos.checkouts.is_empty()) && wants(&[COVERAGE]) {
        notices.push(format!("coverage is that of the checkouts at hand, which leaves out {unmapped}"));
    }
    let memory = if is_spine && wants(&[MEMORY]) {
        memory::read(&files, &layout, &repos, &view, context)
    } else {
        Err(String::new())
    };
    Ok(Vault {
        outer: outer(found, context),
        dialect: if is_spine { &SPINE } else { &OBSIDIAN },
        notes: layout.notes,
        canvases: layout.canvases,
        strays: if context.options.strict { layout.strays } else { Vec::new() },
        features: layout.features,
        checkouts,
        wants_coverage: wants(&[COVERAGE]),
        newcomer: newcomer.map(|(repo, folder)| load((repo, folder))),
        unknown_repo: repos.current.err(),
        memory,
        limits: Limits {
            is_strict: context.options.strict,
            now: context.tree.now,
            stale_commits: context.settings.vault.stale_commits.map_or(3, Into::into),
            coverage_days,
        },
        notices,
        files,
    })
}

fn outer<'a>(found: &'a Found, context: &Context<'a>) -> Option<Files<'a>> {
    let tree = context.tree;
    let is_vault = |folder: &&Path| tree.is_dir(&folder.join(".obsidian")) && tree.home.as_deref() != Some(*folder);
    let outer = checkout::upward(found.boundary.as_ref().and(Some(&found.path))?).skip(1).find(is_vault)?;
    Files::open(outer, found.origin, &Context { boundary: Some(outer), ..*context }).ok()
}

/// Says how many notes are link targets only, and why.
fn left_out(files: &Files<'_>, layout: &Layout, is_strict: bool) -> Option<String> {
    let mut counts = BTreeMap::<Treatment, usize>::new();
    for file in files.listing().files.iter().filter(|file| file.treatment != Treatment::Audited && file.is_note()) {
        *counts.entry(file.treatment).or_default() += 1;
    }
    let reason = |treatment| match treatment {
        Treatment::Audited if is_strict => "outside the repo folders (but for their tags)",
        Treatment::Audited => "outside the repo folders (--strict checks their tags)",
        Treatment::Twin => "audited under another name",
        Treatment::Excluded => "excluded in Obsidian",
        Treatment::Template => "in the template folder",
        Treatment::Nested => "in a vault within this one",
        Treatment::Outside => "behind a symbolic link that leaves the vault",
    };
    counts.insert(Treatment::Audited, layout.strays.len());
    let parts = counts.into_iter().map(|(treatment, count)| (count, reason(treatment)));
    let parts = parts.chain([(layout.excluded, "excluded by docvitals.toml")]).filter(|(count, _)| *count > 0);
    let parts: Vec<_> = parts.map(|(count, reason)| format!("{} {reason}", words::count(count, "note"))).collect();
    (!parts.is_empty()).then(|| format!("link targets only: {}", words::list(parts, 8)))
}
