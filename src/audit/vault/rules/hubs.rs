//! Rules about a feature's hub, and whether it lists the feature's docs.

use rustc_hash::FxHashMap;

use super::title;
use crate::audit::vault::catalogue as rule;
use crate::audit::vault::files::FileId;
use crate::audit::vault::fixes;
use crate::audit::vault::kind::Kind;
use crate::audit::vault::model::{Feature, Vault};
use crate::audit::vault::note::NoteLink;
use crate::audit::vault::sections::Sections;
use crate::finding::{Finding, Location};
use crate::words;

pub(super) fn check(vault: &Vault<'_>, feature: &Feature) -> Vec<Finding> {
    let Some((&hub, others)) = feature.hubs.split_first() else { return vec![missing_hub(vault, feature)] };
    let mut findings = Vec::from_iter(duplicate_hub(vault, feature, hub, others));
    let Some(sections) = Sections::of(&vault.files, feature, hub) else { return findings };

    let mut listings = FxHashMap::<FileId, Vec<(FileId, &NoteLink)>>::default();
    for &hub in &feature.hubs {
        for (link, target) in vault.files.links(hub) {
            target.into_iter().for_each(|target| listings.entry(target.file).or_default().push((hub, link)));
        }
    }
    let mut hub_edits = fixes::hub::Editor::new(&vault.files, hub, &sections);
    for &doc in &feature.docs {
        match listings.get(&doc) {
            None => findings.push(unlinked(vault, hub, &sections, doc).with_fix(hub_edits.list(doc, vault.kind(doc)))),
            Some(links) => findings.extend(wrong_section(vault, hub, &sections, doc, links)),
        }
    }
    for kind in Kind::ALL.into_iter().filter(|kind| sections.heading(*kind).is_none()) {
        findings.extend(missing_section(vault, feature, hub, kind).map(|it| it.with_fix(hub_edits.add_section(kind))));
    }
    findings
}

fn missing_hub(vault: &Vault<'_>, feature: &Feature) -> Finding {
    let message = format!("`{}` has {} and no hub", feature.address, words::count(feature.docs.len(), "doc"));
    let help = "Add a note named after the folder and tagged `type/spine`, which links to each doc.";
    let at = Location::whole(vault.folder(&feature.address));
    Finding::new(&rule::MISSING_SPINE_NOTE, at, &feature.address, message, help)
        .with_fix(fixes::hub::create(vault, feature))
}

fn duplicate_hub(vault: &Vault<'_>, feature: &Feature, hub: FileId, others: &[FileId]) -> Option<Finding> {
    let at = vault.files.head(*others.first()?);
    let all = words::list(feature.hubs.iter().map(|id| title(vault, *id)), 4);
    let message = format!("{all} are each a hub of `{}`, which should have one", feature.address);
    let help = "Merge them, or give the other note a name and a `type/*` tag of its own.";
    let finding = Finding::new(&rule::DUPLICATE_HUB, at, &feature.address, message, help)
        .with_faults(others.iter().map(|id| vault.files.file(*id).title()));
    Some(finding.with_related(vault.files.head(hub), "taken as the hub"))
}

fn unlinked(vault: &Vault<'_>, hub: FileId, sections: &Sections<'_>, doc: FileId) -> Finding {
    let (files, kind) = (&vault.files, vault.kind(doc));
    let message = format!("the hub {} does not link to {}", title(vault, hub), title(vault, doc));
    let help = match kind {
        _ if !fixes::link::can_spell(files.file(doc).title()) => "Rename the doc: a link cannot hold its name.".into(),
        Some(kind) => format!("Link to it under `## {}` in the hub.", kind.section()),
        None => "Link to it in the hub.".into(),
    };
    let place =
        kind.and_then(|kind| sections.heading(kind)).map_or_else(|| files.head(hub), |it| files.at(hub, &it.span));
    Finding::new(&rule::UNLINKED_DOC, files.head(doc), files.file(doc).title(), message, help)
        .with_related(place, "not listed here")
}

fn wrong_section(
    vault: &Vault<'_>,
    hub: FileId,
    sections: &Sections<'_>,
    doc: FileId,
    links: &[(FileId, &NoteLink)],
) -> Option<Finding> {
    let kind = vault.kind(doc)?;
    let mut placed =
        links.iter().filter(|(it, _)| *it == hub).filter_map(|(_, it)| Some((it, sections.at(it.span.start)?)));
    let (link, section) = placed.clone().next().filter(|_| placed.all(|(_, section)| section != kind))?;
    let message =
        format!("{} is listed under {}, but its type is {}", title(vault, doc), section.section(), kind.word());
    let (at, help) = (vault.files.at(hub, &link.span), format!("Move the link under `## {}`.", kind.section()));
    Some(Finding::new(&rule::WRONG_SECTION, at, vault.files.file(doc).title(), message, help))
}

fn missing_section(vault: &Vault<'_>, feature: &Feature, hub: FileId, kind: Kind) -> Option<Finding> {
    let docs: Vec<_> = feature.docs.iter().filter(|doc| vault.kind(**doc) == Some(kind)).collect();
    let example = vault.files.head(**docs.first()?);
    let (count, section) = (words::count(docs.len(), &format!("{} doc", kind.word())), kind.section());
    let message = format!("`{}` has {count}, but its hub has no {section} section", feature.address);
    let help = format!("Add `## {section}` to the hub, and list them there.");
    let finding = Finding::new(&rule::MISSING_SECTION, vault.files.head(hub), section, message, help);
    Some(finding.with_related(example, "a doc of that type"))
}
