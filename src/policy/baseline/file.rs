//! The format of `docvitals-baseline.json`: sorted, one finding a line, with nothing of the machine or of line numbers.

use serde::{Deserialize, Serialize};

use super::entry::BaselineEntry;
use crate::tree::conflict;
use crate::{Error, ErrorKind};

/// Version 2 added `faults` and `audit`. Both may be left out, so it reads as version 1 does.
const VERSION: u64 = 2;

#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: u64,
    findings: Vec<Line>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Line {
    target: String,
    /// Only for a `general/` rule. Any other rule starts with its audit's name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    audit: Option<String>,
    path: String,
    rule: String,
    subject: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    faults: Vec<String>,
    count: usize,
}

pub(super) fn parse(text: &str, shown: &str) -> Result<Vec<BaselineEntry>, Error> {
    let explain = |error: serde_json::Error| {
        if let Some(marker) = text.lines().position(conflict::is_marker) {
            return unresolved_merge(shown, marker + 1);
        }
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let hint = "Restore the baseline from git, or delete it and run `docvitals baseline`.";
        Error::new(ErrorKind::Baseline, format!("{shown}:{}:{}: {cause}", error.line(), error.column().max(1)), hint)
    };
    let Versioned { version } = serde_json::from_str(text).map_err(explain)?;
    if !(1..=VERSION).contains(&version) {
        let before = &text[..text.find("\"version\"").unwrap_or(0)];
        let (line, column) =
            (before.matches('\n').count() + 1, before.chars().rev().take_while(|c| *c != '\n').count() + 1);
        let cause = format!("this baseline has version {version}, and this docvitals reads versions 1 to {VERSION}");
        return Err(Error::new(ErrorKind::Baseline, format!("{shown}:{line}:{column}: {cause}"), "Upgrade docvitals."));
    }
    let lines = serde_json::from_str::<File>(text).map_err(explain)?.findings;
    Ok(lines.into_iter().map(Line::into_entry).collect())
}

pub(super) fn render(mut entries: Vec<BaselineEntry>) -> String {
    entries.sort();
    let lines: Vec<_> =
        entries.into_iter().map(|entry| format!("\n    {}", serde_json::json!(Line::of(entry)))).collect();
    format!("{{\n  \"version\": {VERSION},\n  \"findings\": [{}\n  ]\n}}\n", lines.join(","))
}

fn unresolved_merge(shown: &str, line: usize) -> Error {
    let message = format!("{shown}:{line}:1: the baseline holds an unresolved merge conflict");
    let hint = format!(
        "Take one side with `git checkout --ours -- {shown}`, then run `docvitals baseline` to record the merged findings."
    );
    Error::new(ErrorKind::Baseline, message, hint)
}

impl Line {
    fn of(entry: BaselineEntry) -> Self {
        let BaselineEntry { target, audit, path, rule, subject, faults, count } = entry;
        let audit = (family(&rule) != audit).then_some(audit);
        Self { target, audit, path, rule, subject, faults, count }
    }

    fn into_entry(self) -> BaselineEntry {
        let audit = self.audit.clone().unwrap_or_else(|| self.implied_audit().to_owned());
        let Self { target, path, rule, subject, faults, count, .. } = self;
        BaselineEntry { target, audit, path, rule, subject, faults, count }.composed()
    }

    /// Version 1 knew three audits, and the name of the target tells them apart.
    fn implied_audit(&self) -> &str {
        match family(&self.rule) {
            "general" if self.path.split('/').any(|name| name == ".planning") && self.target.contains(".planning") => {
                "roadmap"
            }
            "general" if self.path != "." && self.target.ends_with(&self.path) => "plan",
            "general" => "vault",
            audit => audit,
        }
    }
}

fn family(rule: &str) -> &str {
    rule.split_once('/').map_or(rule, |(family, _)| family)
}
