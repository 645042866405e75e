//! The id that links to a finding use. It stays the same in a new run, so that a link can be sent.

use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use crate::Report;
use crate::text::head;

/// For each target, the id of each finding: `finding-FINGERPRINT-DETAIL`. The detail tells apart the findings that
/// share a fingerprint. If it has changed, the script falls back on the fingerprint and says so.
pub(super) fn finding_ids(report: &Report) -> Vec<Vec<String>> {
    let mut uses = FxHashMap::<String, usize>::default();
    let mut ids = Vec::new();
    for target in &report.targets {
        let mut own = Vec::new();
        for finding in &target.findings {
            let line = head(finding.location.line_text().unwrap_or_default().trim(), 1000);
            let parts = [&report.display_path(&target.path), &finding.faults.join("\n"), line];
            let detail = Sha256::digest(parts.join("\n"));
            let id = format!("finding-{}-{:02x}{:02x}", finding.fingerprint, detail[0], detail[1]);
            let count = uses.entry(id.clone()).or_default();
            *count += 1;
            own.push(if *count == 1 { id } else { format!("{id}-{count}") });
        }
        ids.push(own);
    }
    ids
}
