//! The vault audit's own report: a summary table, the issues with what to do, and a block for other programs.

mod issues;
mod result;

use std::fmt::Write;

use super::text::{self, BOLD, DIM, paint, safe};
use crate::audit::Overview;
use crate::{Check, Finding, Outcome, Report, Severity, Target, words};

/// How spine-health speaks of one check.
struct Wording {
    check: &'static str,
    row: &'static str,
    /// The noun that its issues are counted in.
    unit: &'static str,
    heading: &'static str,
}

const SPINE: [Wording; 6] = [
    Wording { check: "coverage", row: "Coverage", unit: "gap", heading: "Coverage Gaps" },
    Wording { check: "staleness", row: "Staleness", unit: "stale doc", heading: "Potentially Stale" },
    Wording { check: "duplicates", row: "Duplicates", unit: "candidate", heading: "Duplicate or Overlapping Docs" },
    Wording { check: "spine_integrity", row: "Spine Integrity", unit: "issue", heading: "Spine Integrity" },
    Wording { check: "tags", row: "Tags", unit: "missing or wrong", heading: "Tags" },
    Wording { check: "memory_sync", row: "Memory Sync", unit: "mismatch", heading: "Memory Sync" },
];

const PLAIN: [Wording; 2] = [
    Wording { check: "spine_integrity", row: "Links", unit: "issue", heading: "Links" },
    Wording { check: "tags", row: "Frontmatter", unit: "issue", heading: "Frontmatter" },
];

/// The target may hold an error.
pub(super) fn render(report: &Report, target: &Target) -> String {
    let is_plain = matches!(&target.overview, Some(Overview::Vault(vault)) if !vault.has_features);
    let (name, wordings) = if is_plain { ("Vault", &PLAIN[..]) } else { ("Spine", &SPINE[..]) };
    let mut out = heading(&format!("{name} Health Report — {}", report.tree.now.strftime("%Y-%m-%d")));
    _ = write!(out, "\n{}: {}", paint(BOLD, safe(&report.display_path(&target.path))), text::verdict(target));
    if let Some(error) = &target.error {
        _ = writeln!(out, ": {}\n  {}", safe(error.message()), safe(error.hint()));
    } else {
        let counts = [("features", "feature"), ("notes", "note"), ("links", "link")];
        let counts = counts.iter().filter_map(|(name, noun)| Some(words::count(target.count(name)?, noun)));
        _ = writeln!(out, " - {}\n\n{}", counts.collect::<Vec<_>>().join(", "), table(target, wordings).trim_end());
    }
    let caveats = text::caveats(target);
    if !caveats.is_empty() {
        out.push('\n');
    }
    caveats.iter().for_each(|caveat| _ = writeln!(out, "{}", paint(DIM, format!("- {caveat}"))));
    out += &issues::render(report, target, wordings);
    let fixable = target.findings.iter().filter(|finding| finding.fix.is_some()).count();
    if fixable > 0 {
        _ = writeln!(out, "\nGiven this vault's folder, `docvitals fix` can fix {}.", words::count(fixable, "finding"));
    }
    format!("{out}\n{}", result::render(target))
}

fn table(target: &Target, wordings: &[Wording]) -> String {
    let rows = wordings.iter().filter_map(|wording| {
        let check = target.checks.iter().find(|check| check.name == wording.check)?;
        let issues = match count(target, check) {
            _ if check.outcome == Outcome::Skipped => "-".into(),
            count if wording.unit.starts_with("missing") => format!("{count} {}", wording.unit),
            count => words::count(count, wording.unit),
        };
        Some([wording.row.into(), status(check).into(), issues])
    });
    let rows: Vec<[String; 3]> = [["Check", "Status", "Issues"].map(String::from)].into_iter().chain(rows).collect();
    let widths = [0, 1, 2].map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    let line = |[a, b, c]: &[String; 3]| format!("| {a:0$} | {b:1$} | {c:2$} |\n", widths[0], widths[1], widths[2]);
    let rule = format!("|{}|\n", widths.map(|width| "-".repeat(width + 2)).join("|"));
    [line(&rows[0]), rule].into_iter().chain(rows[1..].iter().map(line)).collect()
}

fn heading(words: &str) -> String {
    format!("{}\n", paint(BOLD, format!("## {words}")))
}

fn status(check: &Check) -> &'static str {
    match check.outcome {
        Outcome::Passed => "pass",
        Outcome::Failed => "warn",
        outcome => outcome.name(),
    }
}

/// A check's findings above `info`, worst first.
fn faults<'a>(target: &'a Target, check: &str) -> impl Iterator<Item = &'a Finding> {
    target.findings.iter().filter(move |finding| finding.rule.check == check && finding.severity > Severity::Info)
}

/// Staleness counts docs, and one doc may have several findings.
fn count(target: &Target, check: &Check) -> usize {
    let mut paths: Vec<_> = faults(target, check.name).map(|finding| finding.location.path()).collect();
    if check.name == "staleness" {
        paths.sort_unstable();
        paths.dedup();
    }
    paths.len()
}
