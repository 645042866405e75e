//! Rules about where a note's links lead.

use crate::audit::vault::catalogue as rule;
use crate::audit::vault::files::{FileId, Files, Guess, Likeness, Target};
use crate::audit::vault::fixes;
use crate::audit::vault::model::{AuditedNote, Role, Vault};
use crate::audit::vault::note::{Destination, NoteLink};
use crate::finding::Finding;
use crate::markdown::LinkSyntax;
use crate::words;

const QUOTED: usize = 100;

pub(super) fn check(vault: &Vault<'_>, audited: AuditedNote) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (link, target) in vault.files.links(audited.id) {
        match target {
            None => findings.extend(match in_outer_vault(vault, audited.id, &link.destination().path) {
                Some((outer, target)) => dead_anchor(vault, audited.id, link, outer, target),
                None => dead(vault, audited, link),
            }),
            Some(target) => {
                findings.extend(dead_anchor(vault, audited.id, link, &vault.files, target.file));
                findings.extend(ambiguous(vault, audited.id, link, target));
            }
        }
    }
    findings
}

fn dead(vault: &Vault<'_>, audited: AuditedNote, link: &NoteLink) -> Option<Finding> {
    let Destination { path, .. } = link.destination();
    if link.syntax == LinkSyntax::Markdown && vault.files.works_outside_obsidian(&path, audited.id) {
        return None;
    }
    let files = &vault.files;
    let quoted = words::file_name(&path, QUOTED);
    let (rule, message, remedy) = if audited.role == Role::Hub {
        (&rule::GHOST_LINK, format!("the hub links to `{quoted}`, but no file has that name"), "Restore the doc")
    } else {
        (&rule::DEAD_LINK, format!("no file is called `{quoted}`"), "Create the file")
    };
    let guess = files.guess(&path);
    let help = match &guess {
        _ if let Some(cut) = cut_at_a_hash(vault, audited.id, link) => {
            format!("A link ends at `#`, so none can reach {}. Rename that file.", super::title(vault, cut))
        }
        Some(guess) => suggestion(vault, guess),
        None => format!("{remedy}, or correct or remove the link."),
    };
    let home = match audited.role {
        Role::Hub => files.file(audited.id).folder(),
        Role::Doc => files.file(audited.id).top_folder().unwrap_or(""),
        Role::Loose => "",
    };
    let fix = guess.and_then(|guess| fixes::link::repoint(files, audited.id, link, home, &guess));
    Some(Finding::new(rule, files.at(audited.id, &link.span), path, message, help).with_fix(fix))
}

pub(super) fn in_outer_vault<'v>(vault: &'v Vault<'v>, from: FileId, path: &str) -> Option<(&'v Files<'v>, FileId)> {
    let outer = vault.outer.as_ref().filter(|_| path.contains('/'))?;
    Some((outer, outer.resolve(path, outer.listing().at(&vault.files.file(from).path)?)?.file))
}

/// The file whose name holds the link's `#`.
fn cut_at_a_hash(vault: &Vault<'_>, from: FileId, link: &NoteLink) -> Option<FileId> {
    link.written.contains('#').then(|| Some(vault.files.resolve(&link.written, from)?.file))?
}

fn suggestion(vault: &Vault<'_>, guess: &Guess) -> String {
    let names: Vec<_> = guess.files.iter().map(|id| format!("`{}`", vault.files.shortest_link(*id))).collect();
    match guess.likeness {
        Likeness::Alias => format!("That is an alias, which Obsidian does not follow. Link to {}.", names.join(" or ")),
        _ => format!("Did you mean {}?", names.join(" or ")),
    }
}

fn dead_anchor(vault: &Vault<'_>, from: FileId, link: &NoteLink, among: &Files<'_>, target: FileId) -> Option<Finding> {
    let Destination { path, fragment } = link.destination();
    let anchors = &Some(target).filter(|_| !fragment.is_empty()).and_then(|it| among.note(it))?.anchors;
    if anchors.has(&fragment) || is_part_of_drawing(among, target, &fragment) {
        return None;
    }
    let target = among.file(target);
    let holder =
        if target.path == vault.files.file(from).path { "this note".into() } else { format!("`{}`", target.title()) };
    let (noun, help) = if fragment.contains('^') {
        ("block", "Put the id back at the end of its block, or link to the note alone.".into())
    } else {
        let nearest = anchors.nearest_heading(&fragment);
        let otherwise = || "Name a heading that it has, or link to the note alone.".into();
        ("heading", nearest.map_or_else(otherwise, |heading| format!("Did you mean `#{heading}`?")))
    };
    let message = format!("{holder} has no {noun} `{}`", words::excerpt(&fragment, QUOTED));
    let subject = format!("{path}#{fragment}");
    Some(Finding::new(&rule::DEAD_ANCHOR, vault.files.at(from, &link.span), subject, message, help))
}

/// The Excalidraw plugin resolves these fragments itself: `^frame=ID` and its like, and the id of any shape. The ids
/// are in the drawing's data, which is often compressed.
fn is_part_of_drawing(files: &Files<'_>, target: FileId, fragment: &str) -> bool {
    const PARTS: [&str; 5] = ["group=", "area=", "frame=", "clippedframe=", "taskbone"];
    let is_drawing =
        files.file(target).title().ends_with(".excalidraw") || files.note(target).is_some_and(|note| note.is_drawing);
    let has_shape = |id: &str| {
        let data = files.source(target).map_or("", |source| source.text());
        data.contains("```compressed-json") || data.contains(&format!("\"{id}\""))
    };
    let names_a_part = PARTS.iter().any(|part| fragment.trim_start_matches('^').starts_with(part));
    is_drawing && (names_a_part || fragment.strip_prefix('^').is_some_and(has_shape))
}

/// A link to a namesake in the linking note's own folder means what it seems to.
fn ambiguous(vault: &Vault<'_>, from: FileId, link: &NoteLink, target: Target) -> Option<Finding> {
    let chosen = vault.files.file(target.file);
    if target.candidates == 1
        || !vault.dialect.reports_ambiguous_links
        || chosen.folder() == vault.files.file(from).folder()
    {
        return None;
    }
    let path = link.destination().path;
    let message = format!("`{path}` fits {} files, and Obsidian opens {}", target.candidates, chosen.address);
    let help = "Put the folder before the name, so that it fits one file.";
    Some(Finding::new(&rule::AMBIGUOUS_LINK, vault.files.at(from, &link.span), path, message, help))
}
