//! Chooses the documents of a repository to audit, reads them, and counts those that are left out.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::kind::{self, DocumentKind};
use super::model::Document;
use super::present::Present;
use super::{CHECKS, read};
use crate::audit::{Context, Extent, Found, Gap, Origin};
use crate::config_value::any_matches;
use crate::tree::{ReadError, paths};
use crate::{Error, ErrorKind, Finding, Location, Severity, words};

#[derive(Default)]
pub(super) struct Documents {
    pub audited: Vec<Document>,
    unreadable: Vec<(PathBuf, ReadError)>,
    /// Living pages that `--all` would take in.
    pub other_pages: usize,
    pub records: usize,
}

enum Outcome {
    Audited(Document),
    Unreadable(PathBuf, ReadError),
    OtherPage,
    Record,
    Excluded,
}

impl Documents {
    pub fn read(found: &Found, present: &Present<'_>, context: &Context<'_>) -> Result<Self, Error> {
        let outcomes: Vec<_> = candidates(found, present, context)
            .into_par_iter()
            .map(|(file, kind)| read_one(file, kind, found, context))
            .collect();
        let mut documents = Self::default();
        for outcome in outcomes {
            match outcome {
                Outcome::Audited(document) => documents.audited.push(document),
                Outcome::Unreadable(file, cause) => documents.unreadable.push((file, cause)),
                Outcome::OtherPage => documents.other_pages += 1,
                Outcome::Record => documents.records += 1,
                Outcome::Excluded => {}
            }
        }
        let is_empty = documents.audited.is_empty() && documents.unreadable.is_empty();
        if is_empty && found.origin == Origin::Command && context.focus.is_none() {
            let places = words::list(found.asked_for.iter().map(|path| context.tree.display(path)), 3);
            let hint = "Guides are files such as README.md and AGENTS.md. Name another page, or pass --all.";
            return Err(Error::new(ErrorKind::Target, format!("found no guide to audit in {places}"), hint));
        }
        Ok(documents)
    }

    pub fn unreadable_findings(&self) -> impl Iterator<Item = Finding> {
        let findings = self.unreadable.iter().map(|(file, cause)| Finding::unreadable(Location::whole(file), cause));
        findings.map(|finding| finding.with_severity(Severity::Minor))
    }

    pub fn gaps(&self, present: &Present<'_>) -> Vec<Gap> {
        let files = self.unreadable.iter().map(|(file, _)| file);
        let unread: Vec<_> = files.chain(&present.listing().unlisted).map(|path| present.tree.display(path)).collect();
        if unread.is_empty() {
            return Vec::new();
        }
        let reason = format!("{} could not be read", words::list(unread, 3));
        CHECKS.map(|check| Gap::new(check, Extent::Part, &reason)).into()
    }

    pub fn notice(&self) -> String {
        let mut left_out = Vec::new();
        if self.other_pages > 0 {
            left_out
                .push(format!("{} (`docvitals docs --all` adds them)", words::count(self.other_pages, "other page")));
        }
        if self.records > 0 {
            left_out.push(words::count(self.records, "historical or vendored page"));
        }
        let audited = format!("audited {}", words::count(self.audited.len(), "document"));
        if left_out.is_empty() { audited } else { format!("{audited}; left out {}", words::list(left_out, 2)) }
    }
}

/// The real files that may be audited, each once, with the kind that its path gives it. A file that was asked for by
/// name has no kind.
fn candidates(found: &Found, present: &Present<'_>, context: &Context<'_>) -> Vec<(PathBuf, Option<DocumentKind>)> {
    let (tree, root, settings) = (context.tree, &found.path, context.settings);
    let (folders, named): (Vec<_>, Vec<_>) = found.asked_for.iter().partition(|path| tree.is_dir(path));
    let mut candidates: Vec<_> = named.into_iter().map(|file| (file.clone(), None)).collect();
    let listing = present.listing();
    for path in listing.files.iter().filter(|_| !folders.is_empty()) {
        let Some(mut kind) = DocumentKind::by_path(path) else { continue };
        let file = root.join(path);
        if !folders.iter().any(|folder| file.starts_with(folder)) || (context.excludes)(&file) {
            continue;
        }
        if listing.is_in_vault(path) {
            kind = DocumentKind::Record;
        } else if kind == DocumentKind::Page && listing.is_in_skill(path) {
            kind = DocumentKind::Guide;
        }
        let is_included = any_matches(&settings.docs.include, &file, &settings.folder, false);
        let real = if listing.symlinks.contains(path) { tree.real(&file) } else { file };
        if real.starts_with(root) {
            candidates.push((real, Some(kind).filter(|_| !is_included)));
        }
    }
    // A file with several names counts under the one that gives the most reason to audit it.
    candidates.sort_by_key(|(file, kind)| (file.clone(), kind.map(|kind| kind as u8)));
    candidates.dedup_by(|later, earlier| later.0 == earlier.0);
    if let Some(focus) = context.focus {
        let focus: BTreeSet<&Path> = focus.iter().map(PathBuf::as_path).collect();
        candidates.retain(|(file, _)| focus.contains(file.as_path()));
    }
    candidates
}

fn read_one(file: PathBuf, kind: Option<DocumentKind>, found: &Found, context: &Context<'_>) -> Outcome {
    let pass_over = |outcome, why: &str| {
        log::debug!("passed over {}: {why}", context.tree.display(&file));
        outcome
    };
    if context.configs.excludes(&file, false).unwrap_or(false) {
        return pass_over(Outcome::Excluded, "docvitals.toml excludes it");
    }
    match kind {
        Some(DocumentKind::Record) => {
            return pass_over(Outcome::Record, "its path marks it as a record or as vendored");
        }
        Some(DocumentKind::Page) if !context.options.docs.all => {
            return pass_over(Outcome::OtherPage, "it is not a guide");
        }
        _ => {}
    }
    let path = paths::relative(&file, &found.path);
    match context.read(&file) {
        Ok(source) if kind.is_some() && kind::reads_as_record(&path, &source) => {
            pass_over(Outcome::Record, "its date, status or list of work marks it as a record")
        }
        Ok(source) => Outcome::Audited(Document { references: read::references(&source), source, path }),
        Err(ReadError::Missing) => pass_over(Outcome::Excluded, "it is a symbolic link that leads nowhere"),
        Err(cause) => Outcome::Unreadable(file, cause),
    }
}
