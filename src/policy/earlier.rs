//! Tells which of a target's findings it already had at the base of `--since`.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::{Known, Policy, fingerprint};
use crate::Finding;
use crate::since::Moves;
use crate::tree::paths;

impl Policy<'_> {
    /// A finding of the past, with the subject and fingerprint that it has now that its file may have moved.
    pub fn after_moves(&self, mut finding: Finding, moves: &Moves) -> Finding {
        let old = finding.location.path().to_owned();
        let new = moves.new_path(&old);
        if old != new {
            let (before, after) = (self.names_of(&old), self.names_of(&new));
            if let Some((_, renamed)) = before.iter().zip(after).find(|(name, _)| **name == finding.subject) {
                finding.subject = renamed;
            }
        }
        finding.fingerprint = fingerprint(finding.rule.id(), &self.portable_path(&new, self.root()), &finding.subject);
        finding
    }

    /// The ways in which a subject can name the file that its finding is in.
    fn names_of(&self, file: &Path) -> [String; 4] {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        [stem, paths::name(file).into_owned(), paths::relative(file, self.root()), paths::relative(file, self.path)]
    }
}

/// Marks the findings that the earlier ones account for. Of identical findings, one on an unchanged line is the old one.
pub(super) fn mark_preexisting(findings: &mut [Finding], earlier: &[Finding]) {
    if earlier.is_empty() {
        return;
    }
    let old_lines: FxHashSet<_> = earlier.iter().map(line_key).collect();
    let mut order: Vec<_> = (0..findings.len()).collect();
    order.sort_by_cached_key(|index| !old_lines.contains(&line_key(&findings[*index])));
    let mut known = Known::of(earlier);
    for index in order {
        findings[index].is_preexisting = !known.is_new(&findings[index]);
    }
}

fn line_key(finding: &Finding) -> (&str, Option<&str>) {
    (&finding.fingerprint, finding.location.line_text())
}
