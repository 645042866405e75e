//! The report's list of issues: by check, then by rule, worst first, each with what to do.

use std::cmp::Reverse;
use std::fmt::Write;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{Wording, heading};
use crate::audit::vault::catalogue::DEAD_LINK;
use crate::output::text::{self, BOLD, DIM, SHOWN_FOR_EACH_RULE, paint, safe};
use crate::{Finding, Report, Target, words};

const SHOWN_RELATED: usize = 3;

pub(super) fn render(report: &Report, target: &Target, wordings: &[Wording]) -> String {
    let place = |findings: &[&Finding]| wordings.iter().position(|wording| wording.check == findings[0].rule.check);
    let mut checks = grouped(&target.findings, |finding| finding.rule.check);
    checks.sort_by_key(|findings| (Reverse(findings[0].severity), place(findings)));
    let mut out = String::new();
    for findings in checks {
        out += &format!("\n{}", heading(place(&findings).map_or("Other", |index| wordings[index].heading)));
        for findings in grouped(findings, |finding| (finding.rule.id(), finding.severity)) {
            rule(&mut out, report, findings);
        }
    }
    out
}

fn rule(out: &mut String, report: &Report, findings: Vec<&Finding>) {
    let (first, total) = (findings[0], findings.len());
    let severity = paint(text::severity_style(first.severity), first.severity);
    _ = writeln!(out, "\n{severity} {} ({total})", first.rule.id());
    // One missing note is one thing to do, however many links await it. Those with a fix come first.
    let mut issues = if first.rule == &DEAD_LINK {
        grouped(findings, |finding| &finding.subject)
    } else {
        findings.into_iter().map(|finding| vec![finding]).collect()
    };
    issues.sort_by_key(|issue| (issue[0].fix.is_none(), Reverse(issue.len())));
    issues.truncate(SHOWN_FOR_EACH_RULE);
    for issues in grouped(&issues, |issue| &issue[0].help) {
        issues.iter().for_each(|findings| issue(out, report, findings));
        _ = writeln!(out, "  {} {}", paint(BOLD, "action:"), safe(&issues[0][0].help));
    }
    let hidden = total - issues.iter().map(Vec::len).sum::<usize>();
    if hidden > 0 {
        _ = writeln!(out, "{}", paint(DIM, format!("- and {hidden} more; `--format concise` lists all")));
    }
}

fn issue(out: &mut String, report: &Report, findings: &[&Finding]) {
    let first = findings[0];
    let place = text::place(report, &first.location);
    let fixable = if first.fix.is_some() { " (fixable)" } else { "" };
    _ = writeln!(out, "- {}: {}{fixable}", paint(BOLD, &place), safe(&first.message));
    let related = first.related.iter().map(|(location, message)| match text::place(report, location) {
        same if same == place => safe(message).into_owned(),
        other => format!("{other}: {}", safe(message)),
    });
    let mut lines: Vec<_> = related.take(SHOWN_RELATED).collect();
    lines.extend(first.related.len().checked_sub(SHOWN_RELATED + 1).map(|more| format!("and {} more", more + 1)));
    if let [_, second, rest @ ..] = findings {
        let more =
            if rest.is_empty() { String::new() } else { format!(" and {}", words::count(rest.len(), "other place")) };
        lines.push(format!("also {}{more}", text::place(report, &second.location)));
    }
    lines.iter().for_each(|line| _ = writeln!(out, "    {}", paint(DIM, line)));
}

/// Groups come in the order of their first items, and none is empty.
fn grouped<'a, T: 'a, Key: Hash + Eq>(
    items: impl IntoIterator<Item = &'a T>,
    key: impl Fn(&'a T) -> Key,
) -> Vec<Vec<&'a T>> {
    let (mut groups, mut indices) = (Vec::<Vec<_>>::new(), FxHashMap::default());
    for item in items {
        let index = *indices.entry(key(item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(index + 1), Vec::new);
        groups[index].push(item);
    }
    groups
}
