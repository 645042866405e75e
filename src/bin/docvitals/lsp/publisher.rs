//! Tells the editor what has changed since it was last told.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use gen_lsp_types::{Diagnostic, MessageType, PublishDiagnosticsParams, ShowMessageParams, Uri};
use serde_json::Value;

use super::diagnostics;
use super::documents::Documents;
use super::marks::Pages;
use super::wire::notification;

#[derive(Default)]
pub struct Publisher {
    /// The diagnostics that the editor has, by URI.
    shown: BTreeMap<String, Vec<Diagnostic>>,
    /// Failures that the user has been told of, and that still hold.
    told: BTreeSet<String>,
    /// Editors move diagnostics along with the text, so an edited file's are sent even when they are the same.
    edited: BTreeSet<PathBuf>,
}

impl Publisher {
    pub fn edited(&mut self, file: PathBuf) {
        self.edited.insert(file);
    }

    pub fn publish(&mut self, pages: &Pages, documents: &Documents) -> Vec<Value> {
        let failures: BTreeSet<_> = pages.values().flat_map(|page| page.failures.iter().cloned()).collect();
        let mut messages = Vec::new();
        for cause in failures.difference(&self.told) {
            let params =
                ShowMessageParams { kind: MessageType::Error, message: format!("docvitals could not check: {cause}") };
            messages.push(notification("window/showMessage", params));
        }
        self.told = failures;

        let shown =
            pages.iter().map(|(file, page)| (documents.uri_of(file).0, diagnostics::of_page(file, page, documents)));
        let shown: BTreeMap<_, _> = shown.filter(|(_, diagnostics)| !diagnostics.is_empty()).collect();
        let edited: BTreeSet<_> =
            std::mem::take(&mut self.edited).iter().map(|file| documents.uri_of(file).0).collect();
        // Clearing comes first: a file that was just opened may have gone by another spelling of its URI.
        let cleared: BTreeSet<_> = self.shown.keys().chain(&edited).filter(|uri| !shown.contains_key(*uri)).collect();
        let changed = shown.iter().filter(|(uri, it)| edited.contains(*uri) || self.shown.get(*uri) != Some(it));
        for uri in cleared.into_iter().chain(changed.map(|(uri, _)| uri)) {
            let params = PublishDiagnosticsParams {
                uri: Uri(uri.clone()),
                version: documents.path_of(uri).and_then(|file| documents.get(file)?.version),
                diagnostics: shown.get(uri).cloned().unwrap_or_default(),
            };
            messages.push(notification("textDocument/publishDiagnostics", params));
        }
        self.shown = shown;
        messages
    }
}
