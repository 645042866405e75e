//! The rule about a canvas card whose file is gone.

use std::sync::Arc;

use serde::Deserialize;

use super::Outcome;
use crate::audit::vault::INTEGRITY;
use crate::audit::vault::catalogue as rule;
use crate::audit::vault::files::FileId;
use crate::audit::vault::model::Vault;
use crate::audit::{Extent, Gap};
use crate::finding::{Finding, Location};
use crate::text::Span;
use crate::tree::Source;
use crate::words;

#[derive(Deserialize, Default)]
struct Canvas<'a> {
    #[serde(borrow, default)]
    nodes: Vec<Card<'a>>,
}

#[derive(Deserialize)]
struct Card<'a> {
    #[serde(borrow)]
    file: Option<FilePath<'a>>,
}

/// A path that is written without escapes is a slice of the text, which gives its place.
#[derive(Deserialize)]
#[serde(untagged)]
enum FilePath<'a> {
    Literal(&'a str),
    Escaped(String),
}

pub(super) fn check(vault: &Vault<'_>, outcome: &mut Outcome) {
    let mut unread = Vec::new();
    for &id in &vault.canvases {
        let file = vault.files.file(id);
        match vault.files.tree.read(&file.path).ok().and_then(|source| dead_cards(vault, id, &source)) {
            Some(findings) => outcome.findings.extend(findings),
            None => unread.push(&file.address),
        }
    }
    if !unread.is_empty() {
        let reason = format!("{} cannot be read as a canvas", words::list(unread, 3));
        outcome.gaps.push(Gap::new(INTEGRITY, Extent::Part, reason));
    }
}

/// `None` if the text is not a canvas. Obsidian leaves a new one empty.
fn dead_cards(vault: &Vault<'_>, id: FileId, source: &Arc<Source>) -> Option<Vec<Finding>> {
    let text = source.text();
    let canvas: Canvas<'_> =
        if text.trim().is_empty() { Canvas::default() } else { serde_json::from_str(text).ok()? };
    let mut findings = Vec::new();
    for file in canvas.nodes.iter().filter_map(|card| card.file.as_ref()) {
        let (path, span): (&str, Option<Span>) = match file {
            FilePath::Literal(path) => (path, Some(source.span_of(path))),
            FilePath::Escaped(path) => (path, None),
        };
        if vault.files.resolve(path, id).is_some() || super::links::in_outer_vault(vault, id, path).is_some() {
            continue;
        }
        let at = span.map_or_else(|| Location::whole(source.path()), |span| Location::new(source, span));
        let message = format!("a card shows `{}`, but no file has that name", words::file_name(path, 100));
        let help = "Restore the file, or swap or remove the card in Obsidian.";
        findings.push(Finding::new(&rule::DEAD_LINK, at, path, message, help));
    }
    Some(findings)
}
