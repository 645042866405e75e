//! Keeps users' text as text, and holds the pieces that the text formats share.

use std::borrow::Cow;
use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::{Location, Report, Severity, Target, Verdict, words};

/// The formats for people show this many findings of one rule in a target, and count the rest.
pub(super) const SHOWN_FOR_EACH_RULE: usize = 25;

pub(super) const BOLD: Style = Style::new().bold();
pub(super) const DIM: Style = Style::new().dimmed();

/// One line that cannot move the cursor, set a colour or reorder what follows it.
pub(super) fn safe(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let shown = |c: char| match c {
        '\n' | '\t' => " ".into(),
        _ if is_unsafe(c) => c.escape_unicode().to_string(),
        _ => c.to_string(),
    };
    text.chars().map(shown).collect()
}

pub(super) fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// A double-quoted YAML scalar.
pub(super) fn yaml(text: &str) -> String {
    escape_unsafe(&serde_json::Value::from(text).to_string())
}

/// JSON leaves DEL, the C1 controls and the direction marks raw, and a terminal would obey them.
pub(super) fn escape_unsafe(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        if c != '\n' && is_unsafe(c) { escaped += &format!("\\u{:04x}", u32::from(c)) } else { escaped.push(c) }
    }
    escaped
}

/// `path:line:column`, or the path alone.
pub(super) fn place(report: &Report, location: &Location) -> String {
    let path = safe(&report.display_path(location.path())).into_owned();
    location.range().map_or_else(|| path.clone(), |(start, _)| format!("{path}:{}:{}", start.line, start.column))
}

pub(super) fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub(super) fn severity_style(severity: Severity) -> Style {
    let color = match severity {
        Severity::Critical | Severity::Major => AnsiColor::Red,
        Severity::Minor => AnsiColor::Yellow,
        Severity::Info => AnsiColor::Blue,
    };
    color.on_default().bold()
}

/// The verdict in its colour, with the count of checks that did not run.
pub(super) fn verdict(target: &Target) -> String {
    let color = match target.verdict {
        Verdict::Healthy | Verdict::Ready => AnsiColor::Green,
        _ if target.worst() == Some(Severity::Minor) => AnsiColor::Yellow,
        _ => AnsiColor::Red,
    };
    paint(color.on_default().bold(), target.qualified_verdict())
}

/// What every format owes the reader beside the findings, a safe line each: gaps, hidden findings, notices.
pub(super) fn caveats(target: &Target) -> Vec<String> {
    let mut gaps: Vec<(&str, &str, Vec<&str>)> = Vec::new();
    for check in &target.checks {
        let Some(reason) = check.reason() else { continue };
        let state = if check.outcome == crate::Outcome::Skipped { "not run" } else { "incomplete" };
        match gaps.iter_mut().find(|gap| (gap.0, gap.1) == (state, reason)) {
            Some(gap) => gap.2.push(check.name),
            None => gaps.push((state, reason, vec![check.name])),
        }
    }
    let gaps = gaps.into_iter().map(|(state, reason, names)| format!("{} {state}: {reason}", words::list(names, 8)));
    let hidden = [
        (target.suppressed, "suppressed"),
        (target.baselined, "hidden by the baseline"),
        (target.preexisting, "from before this change, hidden by --since"),
    ];
    let hidden =
        hidden.into_iter().filter(|(n, _)| *n > 0).map(|(n, how)| format!("{} {how}", words::count(n, "finding")));
    gaps.chain(hidden).chain(target.notices.iter().cloned()).map(|line| safe(&line).into_owned()).collect()
}

/// A safe line for a Markdown page: its inline code stays, and nothing else in it can be a tag, a link or emphasis.
pub(super) fn inert(text: &str) -> String {
    let line = safe(text);
    let (mut inert, mut rest) = (String::new(), &*line);
    while let Some(c) = rest.chars().next() {
        let code = rest.strip_prefix('`').and_then(|after| after.split_once('`'));
        let code = code.filter(|(code, after)| !code.is_empty() && !after.starts_with('`') && !inert.ends_with('`'));
        let taken = code.map_or(c.len_utf8(), |(code, _)| code.len() + 2);
        let opens_tag = c == '<' && !rest[1..].starts_with([' ', '=']);
        if code.is_none() && (opens_tag || matches!(c, '\\' | '`' | '*' | '[')) {
            inert.push('\\');
        }
        inert += &rest[..taken];
        rest = &rest[taken..];
    }
    inert
}
