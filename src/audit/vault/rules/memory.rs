//! Rules about the signposts in Claude Code's memory.

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Outcome;
use crate::audit::vault::MEMORY;
use crate::audit::vault::catalogue as rule;
use crate::audit::vault::fold;
use crate::audit::vault::model::{Feature, Memory, Signpost, Vault};
use crate::audit::{Extent, Gap};
use crate::finding::{Finding, Fix, Location};
use crate::tree::paths;

pub(super) fn check(vault: &Vault<'_>, outcome: &mut Outcome) {
    let memory = match &vault.memory {
        Ok(memory) => memory,
        Err(reason) => return outcome.gaps.push(Gap::new(MEMORY, Extent::Whole, reason)),
    };
    let by_name: FxHashMap<_, _> =
        vault.features.iter().rev().map(|it| ((fold::letters(it.repo()), fold::letters(it.name())), it)).collect();
    let mut signposted = FxHashSet::default();
    for signpost in &memory.signposts {
        match feature_of(vault, memory, &by_name, &signpost.target) {
            Some(feature) => {
                signposted.insert(&feature.address);
                let finding = wrong(vault, feature, signpost).or_else(|| unloaded(feature, signpost));
                outcome.findings.extend(finding.filter(|_| feature.is_in_scope));
            }
            None if !memory.is_in_scope || vault.files.listing().at(&signpost.target).is_some() => {}
            None => outcome.findings.push(dead(signpost)),
        }
    }
    // A file that cannot be read may hold any signpost.
    for (path, cause) in &memory.unreadable {
        outcome.findings.push(Finding::unreadable(Location::whole(path), cause));
        outcome.gaps.push(Gap::new(MEMORY, Extent::Part, format!("{} cannot be read", paths::name(path))));
    }
    let own = vault.features.iter().filter(|it| it.is_in_scope && it.repo() == memory.repo && !it.is_nested());
    let lacking = own.filter(|feature| memory.unreadable.is_empty() && !signposted.contains(&feature.address));
    outcome.findings.extend(lacking.map(|feature| missing(vault, memory, feature)));
}

/// The feature whose folder holds the path or, for a path into another vault, the one that it names.
fn feature_of<'a>(
    vault: &'a Vault<'_>,
    memory: &Memory,
    by_name: &FxHashMap<(String, String), &'a Feature>,
    target: &Path,
) -> Option<&'a Feature> {
    let at = |folder: &str| vault.features.binary_search_by(|it| it.address.as_str().cmp(folder)).ok();
    let address = vault.files.listing().address_of(target).unwrap_or_default();
    if let Some(index) = paths::folders(&address).find_map(at) {
        return Some(&vault.features[index]);
    }
    let path = target.with_extension("").to_string_lossy().into_owned();
    let mut names = path.rsplit(['/', '\\']).map(fold::letters);
    let (name, folder, repo) = (names.next()?, names.next()?, names.next().unwrap_or_default());
    let current = fold::letters(&memory.repo);
    [(repo, folder.clone()), (current.clone(), folder), (current, name)].iter().find_map(|it| by_name.get(it).copied())
}

fn wrong(vault: &Vault<'_>, feature: &Feature, signpost: &Signpost) -> Option<Finding> {
    let (hub, listing) = (hub_address(vault, feature), vault.files.listing());
    let is_a_hub = listing.at(&signpost.target).is_some_and(|id| feature.hubs.contains(&id));
    if is_a_hub || listing.address_of(&signpost.target).as_ref() == Some(&hub) {
        return None;
    }
    let right = spell(&vault.folder(&hub), signpost.home.as_deref());
    let message =
        format!("the signpost for `{}` leads to `{}`, which is not its hub", feature.address, written(signpost));
    let finding = Finding::new(
        &rule::WRONG_SIGNPOST,
        at(signpost),
        &feature.address,
        message,
        format!("Change it to `{right}`."),
    );
    let is_certain = !feature.hubs.is_empty() && surely_means(vault, feature, signpost);
    Some(finding.with_fix(is_certain.then(|| repoint(signpost, &right))))
}

/// A path into another vault means this feature only if it names the repo too, and that vault no longer has the note.
fn surely_means(vault: &Vault<'_>, feature: &Feature, signpost: &Signpost) -> bool {
    if signpost.target.starts_with(vault.folder(&feature.address)) {
        return true;
    }
    let names: Vec<_> = signpost.target.with_extension("").iter().map(|it| it.to_string_lossy().into_owned()).collect();
    let names_the_feature = names
        .windows(2)
        .any(|pair| fold::has_same_words(&pair[0], feature.repo()) && fold::has_same_words(&pair[1], feature.name()));
    names_the_feature && !signpost.leads_to_a_file
}

fn repoint(signpost: &Signpost, right: &str) -> Fix {
    let (before, old) = (&signpost.source.text()[..signpost.span.start], written(signpost));
    let address = match old.starts_with("file:") {
        true => format!("file:///{}", right.replace('\\', "/").trim_start_matches('/').replace(' ', "%20")),
        false if before.ends_with('(') => right.replace(' ', "%20"),
        false => right.to_owned(),
    };
    let mut edits = vec![(signpost.span.clone(), address)];
    // A link may show its address as its label.
    if let Some(start) = before.strip_suffix("](").and_then(|label| label.trim_end_matches('`').strip_suffix(old)) {
        edits.push((start.len()..start.len() + old.len(), right.to_owned()));
    }
    Fix::edit("Point the signpost at the hub", &signpost.source, edits)
}

fn dead(signpost: &Signpost) -> Finding {
    let folder = written(signpost).trim_end_matches('/').rsplit(['/', '\\']).find(|name| !name.ends_with(".md"));
    let name = folder.unwrap_or_default();
    let message = format!("the signpost leads to `{}`, but the vault has no feature `{name}`", written(signpost));
    let help = "Remove the signpost or, if the feature was renamed, point it at the new hub.";
    Finding::new(&rule::DEAD_SIGNPOST, at(signpost), name, message, help)
}

fn unloaded(feature: &Feature, signpost: &Signpost) -> Option<Finding> {
    let line = signpost.unloaded_line?;
    let message =
        format!("the signpost for `{}` depends on line {line} of MEMORY.md, which does not load", feature.address);
    let help = "Move that line up, or shorten MEMORY.md: Claude Code reads its first 200 lines or 25 KB.";
    Some(Finding::new(&rule::UNLOADED_SIGNPOST, at(signpost), &feature.address, message, help))
}

fn missing(vault: &Vault<'_>, memory: &Memory, feature: &Feature) -> Finding {
    let home = memory.signposts.iter().find_map(|signpost| signpost.home.as_deref());
    let hub = spell(&vault.folder(&hub_address(vault, feature)), home);
    let message = format!("Claude's memory has no signpost to `{}`", feature.address);
    let help = format!("Add this line to the memory: **Spine note:** `{hub}`");
    Finding::new(
        &rule::MISSING_SIGNPOST,
        Location::whole(vault.folder(&feature.address)),
        &feature.address,
        message,
        help,
    )
    .with_related(Location::whole(memory.folder.join("MEMORY.md")), "the memory's index")
}

fn hub_address(vault: &Vault<'_>, feature: &Feature) -> String {
    feature.hubs.first().map_or_else(|| feature.hub_address(), |hub| vault.files.file(*hub).address.clone())
}

fn spell(path: &Path, home: Option<&Path>) -> String {
    let from_home = home.filter(|home| path.starts_with(home)).map(|home| format!("~/{}", paths::relative(path, home)));
    from_home.unwrap_or_else(|| path.to_string_lossy().into_owned())
}

fn written(signpost: &Signpost) -> &str {
    &signpost.source.text()[signpost.span.clone()]
}

fn at(signpost: &Signpost) -> Location {
    Location::new(&signpost.source, signpost.span.clone())
}
