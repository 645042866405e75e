//! Builds the model from the vault, the checkouts and Claude Code's memory. It judges nothing.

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

use super::files::{Files, Standing};
use super::model::{Checkout, Limits, Vault};
use super::{COVERAGE, Cache, MEMORY, Options, SPINE, STALENESS};
use crate::audit::Context;
use crate::workspace::paths;
use crate::{Error, Rule, words};

pub(super) fn vault<'a>(
    root: &'a Path,
    context: &Context<'a>,
    options: &Options<'_>,
    cache: &Cache,
) -> Result<Vault<'a>, Error> {
    let files = Files::open(root, context, options, cache)?;
    files.read_all();
    let is_spine = context.dialect.map_or_else(|| layout::is_spine(&files), |dialect| dialect == SPINE);
    let repos = if is_spine { Repos::find(&files.listing().top, context, options, cache) } else { Repos::default() };
    let mut layout = if is_spine { Layout::spine(&files, &repos, context) } else { Layout::plain(&files, context) };

    let mut notices = [&files.listing().notices[..], &repos.notices].concat();
    notices.extend(left_out(&files, &layout, context.strict).filter(|_| options.scope.is_none()));
    let view = View::new(&files, &layout, options)?;
    view.narrow(&files, &mut layout);

    let wants = |checks: &[&str]| Rule::all().any(|rule| checks.contains(&rule.check) && (context.wants)(rule));
    let wants_history = wants(&[COVERAGE, STALENESS]);
    let load = |(repo, folder): (&String, &PathBuf)| {
        let is_in_scope = view.takes_in(repo);
        (repo.clone(), Checkout { folder: folder.clone(), history: cache.history(folder), is_in_scope })
    };
    let checkouts = repos.checkouts.par_iter().filter(|_| wants_history).map(load);
    let newcomer = repos.newcomer.as_ref().filter(|_| wants(&[COVERAGE]) && options.scope.is_none());
    let unmapped = layout.repos.iter().filter(|repo| view.touches(repo) && !repos.checkouts.contains_key(*repo));
    let unmapped = words::list(unmapped.map(|repo| format!("`{repo}`")), 4);
    if !unmapped.is_empty() && (newcomer.is_some() || !repos.checkouts.is_empty()) && wants(&[COVERAGE]) {
        notices.push(format!("coverage is that of the checkouts at hand, which leaves out {unmapped}"));
    }
    let memory = if is_spine && wants(&[MEMORY]) {
        memory::read(&files, &layout, &repos, &view, context, options)
    } else {
        Err(String::new())
    };
    Ok(Vault {
        outer: outer(root, context, options, cache),
        is_spine,
        notes: layout.notes,
        strays: if context.strict { layout.strays } else { Vec::new() },
        features: layout.features,
        checkouts: checkouts.collect(),
        newcomer: newcomer.map(|(repo, folder)| load((repo, folder))),
        unknown_repo: repos.current.err(),
        memory,
        limits: Limits {
            is_strict: context.strict,
            now: context.workspace.now,
            stale_commits: options.stale_commits,
            coverage_days: options.coverage_days,
        },
        notices,
        files,
    })
}

fn outer<'a>(root: &'a Path, context: &Context<'a>, options: &Options<'_>, cache: &Cache) -> Option<Files<'a>> {
    let mut above = paths::upward_in_repository(context.boundary.and(Some(root))?).skip(1);
    let outer = above.find(|it| it.join(".obsidian").is_dir() && context.workspace.home.as_deref() != Some(it))?;
    Files::open(outer, &Context { boundary: Some(outer), ..*context }, options, cache).ok()
}

/// Says how many notes are link targets only, and why.
fn left_out(files: &Files<'_>, layout: &Layout, is_strict: bool) -> Option<String> {
    let mut counts = BTreeMap::<Standing, usize>::new();
    for file in files.listing().files.iter().filter(|file| file.standing != Standing::Own && file.is_note()) {
        *counts.entry(file.standing).or_default() += 1;
    }
    let reason = |standing| match standing {
        Standing::Own if is_strict => "outside the repo folders (but for their tags)",
        Standing::Own => "outside the repo folders (--strict checks their tags)",
        Standing::Twin => "audited under another name",
        Standing::Excluded => "excluded in Obsidian",
        Standing::Template => "in the template folder",
        Standing::Nested => "in a vault within this one",
        Standing::Outside => "behind a symbolic link that leaves the vault",
    };
    counts.insert(Standing::Own, layout.strays.len());
    let parts = counts.into_iter().map(|(standing, count)| (count, reason(standing)));
    let parts = parts.chain([(layout.excluded, "excluded by docvitals.toml")]).filter(|(count, _)| *count > 0);
    let parts: Vec<_> = parts.map(|(count, reason)| format!("{} {reason}", words::count(count, "note"))).collect();
    (!parts.is_empty()).then(|| format!("link targets only: {}", words::list(parts, 8)))
}
