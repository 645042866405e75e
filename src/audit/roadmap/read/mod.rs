//! Builds the model from the files. What is absent or does not parse becomes a finding or a gap here.

mod cadence;
mod detect;
mod directories;
mod files;
mod gsd;
mod setup;
mod traceability;

use std::path::Path;
use std::sync::Arc;

pub(super) use files::workstreams;
use files::{Folder, Loaded};
use jiff::tz::TimeZone;
use rustc_hash::FxHashMap;

use super::dialect::{self, Dialect};
use super::evidence::Evidence;
use super::model::{Cursor, Definitions, Directory, Project, Repository, Row};
use super::phases::{Key, Roadmap};
use super::{CONSISTENCY, CURSOR, REQUIREMENTS, ROADMAP};
use crate::Error;
use crate::audit::{Context, Extent, Gap};
use crate::finding::{Finding, Location};
use crate::markdown::Frontmatter;
use crate::tree::Source;

/// What reading found beside the model.
#[derive(Debug, Default)]
pub(super) struct Log {
    pub findings: Vec<Finding>,
    pub gaps: Vec<Gap>,
    pub sources: Vec<Arc<Source>>,
    pub notices: Vec<String>,
}

/// A Markdown file, to be read a line at a time.
struct PlanningFile<'a> {
    source: &'a Arc<Source>,
    frontmatter: Option<&'a Frontmatter>,
    /// Outside the frontmatter, fenced code and comments.
    lines: Vec<&'a str>,
}

/// What a dialect's reader is given.
struct Inputs<'a> {
    context: &'a Context<'a>,
    folder: &'a Folder<'a>,
    config: serde_json::Value,
    /// PROJECT.md.
    brief: Option<&'a Arc<Source>>,
    state: Option<PlanningFile<'a>>,
    roadmap: Option<PlanningFile<'a>>,
    requirements: Option<PlanningFile<'a>>,
}

/// What a dialect's reader gives.
#[derive(Default)]
struct Parts {
    cursor: Cursor,
    roadmap: Option<Roadmap>,
    /// `None` when no traceability table could be read.
    rows: Option<Vec<Row>>,
    definitions: Definitions,
    directories: Vec<Directory>,
    evidence: FxHashMap<Key, Evidence>,
    repository: Repository,
    /// The core files that the dialect does without at this point of a project's life.
    excused: &'static [&'static str],
    /// The core files whose absence is only minor.
    dispensable: &'static [&'static str],
    /// The layout is of neither dialect or is not set up yet, so no file can be called missing.
    is_unknown: bool,
}

pub(super) fn project(path: &Path, context: &Context<'_>) -> Result<(Project, Log), Error> {
    let mut log = Log::default();
    let folder = Folder::open(path, context, &mut log)?;
    let only_shared_files = folder.holds_only_shared_files();
    let config = folder.config(&mut log);
    let mut load = |name, wanted: bool| if wanted { folder.load(name, &mut log) } else { Loaded::Elsewhere };
    let brief = load("PROJECT.md", folder.shared.is_none());
    let [state, roadmap, requirements] =
        ["STATE.md", "ROADMAP.md", "REQUIREMENTS.md"].map(|name| load(name, !only_shared_files));
    let inputs = Inputs {
        context,
        folder: &folder,
        config,
        brief: brief.source(),
        state: state.source().map(PlanningFile::new),
        roadmap: roadmap.source().map(PlanningFile::new),
        requirements: requirements.source().map(PlanningFile::new),
    };
    for page in [&inputs.state, &inputs.roadmap, &inputs.requirements].into_iter().flatten() {
        log.findings.extend(page.past_limit());
    }

    let (dialect, parts) = read_in_dialect(&inputs, &mut log);
    let files = [
        ("PROJECT.md", &brief, None),
        ("STATE.md", &state, Some(CURSOR)),
        ("ROADMAP.md", &roadmap, Some(ROADMAP)),
        ("REQUIREMENTS.md", &requirements, Some(REQUIREMENTS)),
    ];
    if !parts.is_unknown {
        report_absences(&inputs, &files, dialect, &parts, &mut log);
    }

    let Parts { cursor, roadmap, rows, definitions, directories, evidence, repository, .. } = parts;
    let today = TimeZone::UTC.to_datetime(context.tree.now).date();
    Ok((
        Project {
            dialect,
            strict: context.options.strict,
            today,
            only_shared_files,
            cursor,
            roadmap,
            has_table: rows.is_some(),
            rows: rows.unwrap_or_default(),
            definitions,
            directories,
            evidence,
            repository,
        },
        log,
    ))
}

fn read_in_dialect(inputs: &Inputs<'_>, log: &mut Log) -> (&'static Dialect, Parts) {
    let forced = inputs.context.options.dialect.as_deref().map(|name| name == dialect::GSD.name);
    let is_gsd = forced.or_else(|| detect::is_gsd(inputs));
    let unread = || Parts { is_unknown: true, ..Parts::default() };
    if forced.is_none() && setup::is_another_tools(inputs) {
        setup::report_another_tool(inputs, log);
        return (if is_gsd == Some(true) { &dialect::GSD } else { &dialect::CADENCE }, unread());
    }
    if forced != Some(false) && !inputs.folder.has_workstreams && setup::is_unfinished(inputs, forced == Some(true)) {
        setup::report_unfinished(inputs, log);
        return (&dialect::GSD, unread());
    }
    let dialect = if is_gsd == Some(true) { &dialect::GSD } else { &dialect::CADENCE };
    let parts = match is_gsd {
        _ if inputs.folder.holds_only_shared_files() => {
            log.notices.push("its roadmaps are in workstreams/, each a target of its own".into());
            Parts::default()
        }
        Some(true) => gsd::read(inputs, log),
        None if inputs.roadmap.as_ref().is_some_and(|page| !cadence::has_list(page)) => unknown_layout(inputs, log),
        _ => cadence::read(inputs, log),
    };
    (dialect, parts)
}

/// Holding what may be another tool's files to Cadence's rules would only repeat that they are not Cadence's.
fn unknown_layout(inputs: &Inputs<'_>, log: &mut Log) -> Parts {
    log.findings.extend(inputs.roadmap.as_ref().map(cadence::no_list));
    log.skip_every_check("the layout is not known");
    Parts { is_unknown: true, ..Parts::default() }
}

/// Each file comes with the check that cannot run without it.
fn report_absences(
    inputs: &Inputs<'_>,
    files: &[(&str, &Loaded, Option<&'static str>)],
    dialect: &Dialect,
    parts: &Parts,
    log: &mut Log,
) {
    let mut lacking = Vec::new();
    for (name, loaded, check) in files {
        if matches!(loaded, Loaded::Missing) {
            if parts.excused.contains(name) {
                continue;
            }
            log.findings.push(inputs.folder.missing(name, dialect, parts.dispensable.contains(name)));
        }
        lacking.extend(check.zip(loaded.absence()).map(|(check, absence)| (check, format!("{name} {absence}"))));
    }
    if inputs.roadmap.is_some() && parts.roadmap.is_none() {
        lacking.push((ROADMAP, "the phases in ROADMAP.md could not be read".into()));
    }
    for (check, reason) in lacking {
        log.gap(check, Extent::Whole, &reason);
        log.gap(CONSISTENCY, if check == ROADMAP { Extent::Whole } else { Extent::Part }, &reason);
        if check == ROADMAP && inputs.requirements.is_some() {
            log.gap(REQUIREMENTS, Extent::Part, reason);
        }
    }
}

impl Log {
    fn skip_every_check(&mut self, reason: &str) {
        for check in super::DESCRIPTION.checks {
            self.gap(check, Extent::Whole, reason);
        }
    }

    fn gap(&mut self, check: &'static str, extent: Extent, reason: impl Into<String>) {
        self.gaps.push(Gap::new(check, extent, reason));
    }
}

impl<'a> PlanningFile<'a> {
    fn new(source: &'a Arc<Source>) -> Self {
        let document = source.document();
        let lines = document.lines().collect();
        Self { source, frontmatter: document.frontmatter, lines }
    }

    /// The place of a slice of the page, without the blank space around it.
    fn at(&self, part: &str) -> Location {
        Location::of(self.source, part.trim())
    }

    /// The first line, for a fault that has no better place and still needs one where a comment can suppress it.
    fn top(&self) -> Location {
        let first = self.lines.iter().find(|line| !line.trim().is_empty());
        first.map_or_else(|| Location::whole(self.source.path()), |line| self.at(line))
    }

    fn past_limit(&self) -> Option<Finding> {
        let error = self.frontmatter?.error.as_ref().filter(|error| error.past_limit)?;
        Some(Finding::unreadable(Location::new(self.source, error.span.clone()), &error.message))
    }
}
