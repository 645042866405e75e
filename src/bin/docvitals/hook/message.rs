//! Text for the agent: within Claude Code's cap, and with users' text kept to one harmless line.

use std::path::Path;

use docvitals::{Error, Finding, Location, Outcome, Report, Target, printable};

/// Claude Code swaps a longer string for a file path and a preview.
const CAP: usize = 10_000;
const KEPT_FOR_CLOSING: usize = 500;
const CHARACTERS_OF_A_TEXT: usize = 400;
const RELATED_SHOWN: usize = 3;

/// Lines that stop growing at the cap.
#[derive(Default)]
pub struct Message {
    text: String,
    used: usize,
}

impl Message {
    /// Adds the line if it fits.
    pub fn push(&mut self, line: &str) -> bool {
        let fits = size(line) <= self.room();
        if fits {
            self.used += size(line);
            self.text.extend([line, "\n"]);
        }
        fits
    }

    pub fn room(&self) -> usize {
        CAP - KEPT_FOR_CLOSING - self.used
    }

    /// The closing line is the program's own, and short.
    pub fn close(self, closing: &str) -> String {
        debug_assert!(size(closing) <= KEPT_FOR_CLOSING);
        (self.text + closing).trim_end().into()
    }
}

/// As many whole messages as fit under the cap together.
pub fn join(messages: Vec<String>) -> Option<String> {
    messages
        .into_iter()
        .reduce(|joined, next| if size(&joined) + size(&next) <= CAP { joined + "\n" + &next } else { joined })
}

/// A line's share of the cap, as JavaScript measures a string.
pub fn size(line: &str) -> usize {
    line.encode_utf16().count() + 1
}

/// `show` spells a path for the agent.
pub fn finding(finding: &Finding, show: impl Fn(&Path) -> String) -> String {
    let at = |location: &Location| place(&show(location.path()), location);
    let (severity, rule) = (finding.severity(), finding.rule().id());
    let mut line = format!("- {}: {severity} [{rule}] {}", at(finding.location()), text(finding.message()));
    for (location, message) in finding.related().take(RELATED_SHOWN) {
        line += &format!("\n  {}: {}", at(location), text(message));
    }
    line + &format!("\n  help: {}", text(finding.help()))
}

/// The target's verdict, and a line for each check that it does not cover.
pub fn verdict(report: &Report, target: &Target) -> String {
    let path = text(&report.display_path(target.path()));
    let mut lines = vec![format!("{} {path}: {}", target.audit().name(), target.qualified_verdict())];
    lines.extend(target.error().map(|error| format!("  {}", failure(error))));
    for check in target.checks() {
        let state = if check.outcome() == Outcome::Skipped { "not run" } else { "incomplete" };
        lines.extend(check.reason().map(|reason| format!("  {} {state}: {}", check.name(), text(reason))));
    }
    lines.join("\n")
}

pub fn failure(error: &Error) -> String {
    format!("docvitals could not check: {}. {}", text(error.message()), text(error.hint()))
}

pub fn place(path: &str, location: &Location) -> String {
    location.range().map_or_else(|| text(path), |(start, _)| format!("{}:{}", text(path), start.line))
}

/// Every file that takes part in a finding.
pub fn places(finding: &Finding) -> impl Iterator<Item = &Path> {
    [finding.location()].into_iter().chain(finding.related().map(|(location, _)| location)).map(Location::path)
}

pub fn text(text: &str) -> String {
    let text = printable(text);
    text.char_indices().nth(CHARACTERS_OF_A_TEXT).map_or_else(|| text.clone(), |(end, _)| format!("{}…", &text[..end]))
}

pub fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
