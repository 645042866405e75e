//! The format of `docvitals-baseline.json`: sorted, one finding a line, with nothing of the machine or of line numbers.

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::ErrorKind;

const VERSION: u64 = 1;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BaselineEntry {
    /// From the baseline's folder.
    pub target: String,
    /// From the same root as the fingerprint's path.
    pub path: String,
    pub rule: String,
    pub subject: String,
    pub count: usize,
}

#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: u64,
    findings: Vec<BaselineEntry>,
}

pub(super) fn parse(text: &str, shown: &str) -> Result<Vec<BaselineEntry>, Error> {
    let explain = |error: serde_json::Error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let hint = "Restore the baseline from git, or delete it and run `docvitals baseline`.";
        Error::new(ErrorKind::Baseline, format!("{shown}:{}:{}: {cause}", error.line(), error.column().max(1)), hint)
    };
    let Versioned { version } = serde_json::from_str(text).map_err(explain)?;
    if version != VERSION {
        let before = &text[..text.find("\"version\"").unwrap_or(0)];
        let (line, column) =
            (before.matches('\n').count() + 1, before.chars().rev().take_while(|c| *c != '\n').count() + 1);
        let cause = format!("this baseline has version {version}, and this docvitals reads version {VERSION}");
        return Err(Error::new(ErrorKind::Baseline, format!("{shown}:{line}:{column}: {cause}"), "Upgrade docvitals."));
    }
    Ok(serde_json::from_str::<File>(text).map_err(explain)?.findings)
}

pub(super) fn render(mut entries: Vec<BaselineEntry>) -> String {
    entries.sort();
    let lines: Vec<_> = entries.iter().map(|entry| format!("\n    {}", serde_json::json!(entry))).collect();
    format!("{{\n  \"version\": {VERSION},\n  \"findings\": [{}\n  ]\n}}\n", lines.join(","))
}
