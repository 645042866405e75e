//! Tells the pages that describe the code as it is from those that are right to name what is gone.

use crate::markdown::{self, line};
use crate::text::{has_phrase, has_word, is_one_of, skip_marks, strip_word, words};
use crate::tree::{Source, paths};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum DocumentKind {
    /// A page that people or agents follow when they work on the code.
    Guide,
    /// Any other page that is meant to be kept true.
    Page,
    /// A page about its own day, such as a changelog, or one that belongs to another project.
    Record,
}

#[rustfmt::skip]
const AGENT_FILES: &[&str] = &[
    "AGENTS.md", "AGENT.md", "CLAUDE.md", "CLAUDE.local.md", "GEMINI.md", "SKILL.md", "copilot-instructions.md",
    ".cursorrules", ".windsurfrules", ".clinerules",
];
/// Every page in these folders instructs an agent, even one called `plan.md`.
#[rustfmt::skip]
const INSTRUCTION_FOLDERS: &[&str] = &[
    ".github/instructions", ".github/prompts", ".github/agents", ".github/skills", ".cursor/rules", ".cursor/commands",
    ".cursor/skills", ".claude/rules", ".claude/commands", ".claude/agents", ".claude/skills", ".agents/skills",
    ".codex/skills", ".windsurf/rules", ".clinerules",
];
/// Agents read these folders too, but people also keep records in them.
const CONTEXT_FOLDERS: &[&str] = &[".kiro/steering", "memory-bank", ".planning/codebase"];
const GUIDE_NAMES: &[&str] = &["readme", "contributing", "development", "developing", "architecture"];

#[rustfmt::skip]
const FOREIGN_FOLDERS: &[&str] = &[
    "vendor", "vendors", "vendored", "third_party", "third-party", "thirdparty", "3rdparty", "external", "extern",
    "deps", "node_modules", "Pods", "site-packages", "fixture", "fixtures", "__fixtures__", "testdata", "test-data",
    "test_data", "testsuite", "snapshots", "__snapshots__", "golden", "corpus", "template", "templates",
];
/// Even instructions are history in one of these.
const RETIRED_FOLDERS: &[&str] = &["archive", "archives", "archived", "deprecated"];
/// A folder is one of records if one of these is the last word of its name.
#[rustfmt::skip]
const RECORD_FOLDERS: &[&str] = &[
    "adr", "adrs", "decisions", "rfc", "rfcs", "proposals", "plan", "plans", "planning", "specs", "openspec", "prd",
    "prds", "prps", "reports", "reviews", "audits", "research", "investigations", "journal", "journals", "handoff",
    "handoffs", "changelog", "changelogs", "changes", "changeset", "releases", "notes", "history", "archive",
    "archives", "archived", "completed", "done", "deprecated", "legacy", "old", "blog", "posts", "postmortems",
    "retrospectives", "stories", "epics", "tickets", "backlog", "issues", "todos", "devlog", "worklog", "specstory",
    "thoughts",
];
#[rustfmt::skip]
const RECORD_WORDS: &[&str] = &[
    "changelog", "changes", "history", "news", "releases", "migration", "migrating", "upgrade", "upgrading", "adr",
    "rfc", "decision", "decisions", "decisionlog", "proposal", "plan", "plans", "prd", "roadmap", "todo", "tasks",
    "backlog", "report", "audit", "review", "analysis", "investigation", "research", "postmortem", "retrospective",
    "journal", "handoff", "handover", "progress", "summary", "complete", "completed", "completion", "status", "log",
    "mapping", "findings", "lessons", "learnings", "activecontext",
];
const RECORD_PHRASES: &[&str] = &["release notes", "active context", "whats new"];
#[rustfmt::skip]
const RECORD_STATUSES: &[&str] = &[
    "done", "complete", "completed", "implemented", "shipped", "accepted", "approved", "superseded", "deprecated",
    "archived", "resolved", "closed", "rejected", "historical", "obsolete", "draft", "proposed", "planned",
];
const RECORD_HEADINGS: &[&str] =
    &["files modified", "files changed", "files created", "modified files", "changes made"];
/// How many lines at the top of a page may give its date or status.
const TOP_LINES: usize = 12;
/// A page with this many ticked boxes tracks a piece of work.
const TICKS_OF_A_RECORD: usize = 5;

impl DocumentKind {
    /// Judges a path from the repository's root. `None` if the file is no document.
    pub fn by_path(path: &str) -> Option<Self> {
        let (folder, name) = paths::split(path);
        if !is_document(name) {
            return None;
        }
        if is_foreign(path) {
            return Some(Self::Record);
        }
        if is_instruction(path) {
            // A skill's own folder is its name, which may be `archive`.
            let place = if name == "SKILL.md" { paths::split(folder).0 } else { folder };
            let is_retired = place.split('/').any(|name| is_one_of(skip_marks(name), RETIRED_FOLDERS));
            return Some(if has_date(path) || is_retired { Self::Record } else { Self::Guide });
        }
        let stem = name.split('.').next().unwrap_or(name);
        let is_context = CONTEXT_FOLDERS.iter().any(|known| lies_in(path, known));
        let holds_records = |name: &str| words(name).next_back().is_some_and(|word| is_one_of(word, RECORD_FOLDERS));
        let mut own_folders = folder.split('/').filter(|name| !(is_context && *name == ".planning"));
        Some(if has_date(path) || is_record_name(stem) || own_folders.any(holds_records) {
            Self::Record
        } else if is_context || is_one_of(stem, GUIDE_NAMES) || strip_word(stem, "readme").is_some() {
            Self::Guide
        } else {
            Self::Page
        })
    }
}

pub(super) fn is_document(name: &str) -> bool {
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
    is_one_of(ending, &["md", "markdown", "mdc", "mdx"]) || AGENT_FILES.contains(&name)
}

/// Whether a path lies in vendored code, a fixture or a template, which describe some other project.
pub(super) fn is_foreign(path: &str) -> bool {
    let is_foreign_name = |name: &str| is_one_of(name, FOREIGN_FOLDERS) || name.ends_with("-fixtures");
    paths::split(path).0.split('/').any(is_foreign_name)
}

/// Whether a page lies beside the `SKILL.md` of a skill in an agent's own folder. Such pages are mostly copied in from
/// elsewhere, or are templates, so their links were written for another place.
pub(super) fn is_part_of_installed_skill(path: &str) -> bool {
    path.starts_with('.') && path.contains("/skills/") && paths::split(path).1 != "SKILL.md"
}

/// Whether a page that its path does not give away shows by its text that it is a record.
pub(super) fn reads_as_record(path: &str, source: &Source) -> bool {
    // Instructions hold the forms of the reports that they ask for.
    if is_instruction(path) {
        return false;
    }
    let document = source.document();
    let frontmatter = source.text()[..document.body_start()].lines();
    if frontmatter.chain(document.lines().take(TOP_LINES)).any(gives_date_or_status) {
        return true;
    }
    // A README may list what is done beside what is planned.
    if strip_word(paths::split(path).1, "readme").is_some() {
        return false;
    }
    let ticks = document.all_blocks().filter(|block| block.kind() == markdown::Kind::Item { checked: Some(true) });
    ticks.count() >= TICKS_OF_A_RECORD
        || document.lines().filter_map(line::heading).any(|(_, title)| has_phrase(title, RECORD_HEADINGS))
}

/// Whether the text holds a date such as `2026-05-04`, `2026_05` or `20260504`.
pub(super) fn has_date(text: &str) -> bool {
    let is_year = |digits: &str| digits.starts_with("20") && digits.len() == 4;
    let is_month = |digits: &str| digits.len() == 2 && ("01"..="12").contains(&digits);
    let numbers: Vec<_> = text.split(|c: char| !c.is_ascii_digit()).collect();
    numbers.windows(2).any(|pair| is_year(pair[0]) && is_month(pair[1]))
        || numbers.iter().any(|digits| digits.len() == 8 && is_year(&digits[..4]) && is_month(&digits[4..6]))
}

fn is_instruction(path: &str) -> bool {
    AGENT_FILES.contains(&paths::split(path).1) || INSTRUCTION_FOLDERS.iter().any(|folder| lies_in(path, folder))
}

fn lies_in(path: &str, folder: &str) -> bool {
    paths::tails(path).any(|tail| tail != folder && paths::is_within(tail, folder))
}

fn is_record_name(stem: &str) -> bool {
    let is_phase = |word| crate::text::after_word(word, "phase").is_some_and(|rest| rest.len() < 3);
    let is_overview = has_phrase(stem, &["project summary"]);
    has_word(stem, RECORD_WORDS) && !is_overview || has_phrase(stem, RECORD_PHRASES) || words(stem).any(is_phase)
}

fn gives_date_or_status(line: &str) -> bool {
    let Some((label, value)) = skip_marks(line).split_once(':') else { return false };
    let label = label.trim_end_matches(['*', '_', ' ']);
    let first_word = words(value).next().unwrap_or_default();
    is_one_of(label, &["date"]) && value.contains(|c: char| c.is_ascii_digit())
        || is_one_of(label, &["status"]) && is_one_of(first_word, RECORD_STATUSES)
}
