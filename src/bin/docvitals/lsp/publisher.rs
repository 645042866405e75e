//! Tells the editor what has changed since it was last told.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde_json::{Value, json};

use super::diagnostics;
use super::documents::Documents;
use super::marks::Pages;
use super::wire::notification;

const ERROR_MESSAGE: u8 = 1;

#[derive(Default)]
pub struct Publisher {
    /// The diagnostics that the editor has, by URI.
    shown: BTreeMap<String, Vec<Value>>,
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
        let tell = |cause| json!({"type": ERROR_MESSAGE, "message": format!("docvitals could not check: {cause}")});
        let mut messages: Vec<_> =
            failures.difference(&self.told).map(|cause| notification("window/showMessage", tell(cause))).collect();
        self.told = failures;

        let shown =
            pages.iter().map(|(file, page)| (documents.uri_of(file), diagnostics::of_page(file, page, documents)));
        let shown: BTreeMap<_, _> = shown.filter(|(_, diagnostics)| !diagnostics.is_empty()).collect();
        let edited: BTreeSet<_> = std::mem::take(&mut self.edited).iter().map(|file| documents.uri_of(file)).collect();
        // Clearing comes first: a file that was just opened may have gone by another spelling of its URI.
        let cleared: BTreeSet<_> = self.shown.keys().chain(&edited).filter(|uri| !shown.contains_key(*uri)).collect();
        let changed = shown.iter().filter(|(uri, it)| edited.contains(*uri) || self.shown.get(*uri) != Some(it));
        for uri in cleared.into_iter().chain(changed.map(|(uri, _)| uri)) {
            let mut params = json!({"uri": uri, "diagnostics": shown.get(uri).map_or(&[][..], Vec::as_slice)});
            if let Some(version) = documents.path_of(uri).and_then(|file| documents.get(file)?.version) {
                params["version"] = version.into();
            }
            messages.push(notification("textDocument/publishDiagnostics", params));
        }
        self.shown = shown;
        messages
    }
}
