//! Reads a feature's files into the model, and notes what could not be read.

mod kiro;
mod references;
mod spec_kit;
mod tasks;

use std::path::Path;
use std::sync::Arc;

use super::find::Folder;
use super::id::Id;
use super::model::{Dialect, Feature, Requirement};
use super::{IDS, PRESENCE, PROGRESS, TRACING};
use crate::audit::{Context, Extent, Gap};
use crate::markdown::{as_written, line, plain};
use crate::text::{before, has_word, head, skip_marks};
use crate::tree::Source;
use crate::{Finding, Location, Severity, words};

const NAMED_AT_MOST: usize = 10;
/// A section with one of these words in its heading lists things again.
const RECAP_WORDS: [&str; 10] = [
    "remaining",
    "summary",
    "status",
    "progress",
    "traceability",
    "coverage",
    "mapping",
    "clarifications",
    "changelog",
    "checklist",
];
const PARKING_WORDS: [&str; 11] = [
    "deferred",
    "skipped",
    "cancelled",
    "canceled",
    "postponed",
    "dropped",
    "removed",
    "obsolete",
    "superseded",
    "n/a",
    "optional",
];

#[derive(Default)]
pub(super) struct Log {
    pub findings: Vec<Finding>,
    pub sources: Vec<Arc<Source>>,
    /// What went wrong, the file that it went wrong in, and the checks that needed the file.
    pub unread: Vec<(&'static str, String, &'static [&'static str])>,
}

pub(super) fn feature(folder: &Folder, dialect: Dialect, context: &Context<'_>) -> (Feature, Log) {
    let (requirements_file, tasks_file) = (folder.requirements_file(dialect), folder.file("tasks.md"));
    let mut log = Log::default();
    let mut feature = Feature {
        name: folder.name.clone(),
        path: folder.path.clone(),
        has_requirements_file: requirements_file.is_some(),
        tasks_file: tasks_file.map(Path::to_owned),
        requirements: Vec::new(),
        tasks: Vec::new(),
        links: Vec::new(),
    };
    if let Err(cause) = &folder.entries {
        log.findings.push(Finding::unreadable(Location::whole(&folder.path), cause).with_severity(Severity::Minor));
        log.unread.push(("could not list", folder.name.clone(), &[PRESENCE, IDS, TRACING, PROGRESS]));
    }
    let shown = |file: &Path| format!("{}/{}", folder.name, crate::tree::paths::name(file));

    let mut heading_word = String::new();
    if let Some(file) = requirements_file {
        let checks: &[&str] = if tasks_file.is_some() { &[IDS, TRACING] } else { &[IDS] };
        if let Some(source) = log.open(file, shown(file), checks, context) {
            feature.requirements = match dialect {
                Dialect::Kiro => kiro::requirements(&source, &mut heading_word),
                Dialect::SpecKit => spec_kit::requirements(&source),
            };
            if feature.requirements.is_empty() {
                log.unread.push(("found no numbered requirement in", shown(file), checks));
            }
        }
    } else if tasks_file.is_some() {
        log.unread.push(("found no requirements file in", folder.name.clone(), &[TRACING]));
    }

    let checks = &[IDS, TRACING, PROGRESS];
    if let Some(file) = tasks_file
        && let Some(source) = log.open(file, shown(file), checks, context)
    {
        (feature.tasks, feature.links) = tasks::read(&source, |line| match dialect {
            Dialect::Kiro => kiro::references(line, &heading_word),
            Dialect::SpecKit => spec_kit::references(line),
        });
        if feature.numbered_tasks().next().is_none() {
            log.unread.push(("found no checkbox with a task number in", shown(file), checks));
        }
    }
    (feature, log)
}

impl Log {
    fn open(&mut self, file: &Path, name: String, checks: &'static [&str], context: &Context) -> Option<Arc<Source>> {
        match context.read(file) {
            Ok(source) => {
                self.sources.push(Arc::clone(&source));
                Some(source)
            }
            Err(cause) => {
                self.findings.push(Finding::unreadable(Location::whole(file), cause).with_severity(Severity::Minor));
                self.unread.push(("could not read", name, checks));
                None
            }
        }
    }

    /// One gap for each check and each kind of problem, which names the files.
    pub fn gaps(&self) -> Vec<Gap> {
        let mut files = std::collections::BTreeMap::<_, Vec<_>>::new();
        for (problem, file, checks) in &self.unread {
            for check in *checks {
                files.entry((*check, problem)).or_default().push(file);
            }
        }
        let reason = |problem, files| format!("{problem} {}", words::list(files, NAMED_AT_MOST));
        files
            .into_iter()
            .map(|((check, problem), files)| Gap::new(check, Extent::Part, reason(problem, files)))
            .collect()
    }
}

/// A heading of the shape "Requirement 3: Title", in any language.
struct NumberedHeading<'t> {
    /// The words before the number, in lower case. There may be none.
    label: String,
    id: Id,
    name: &'t str,
    title: &'t str,
}

impl<'t> NumberedHeading<'t> {
    fn parse(title: &'t str) -> Option<Self> {
        let text = skip_marks(title);
        let digit = head(text, 60).find(|c: char| c.is_ascii_digit())?;
        // Capitals that touch the number are part of the id, as in "FR-1", unless they are a whole word.
        let label = text[..digit].trim_end_matches(|c: char| c.is_ascii_uppercase() || c == '-');
        let has_family = !label.ends_with(|c: char| c.is_ascii_alphabetic()) && !text[label.len()..].starts_with('-');
        let (label, number) = text.split_at(if has_family { label.len() } else { digit });
        let label = label.trim_end_matches([' ', '\u{3000}', '#', '-', '*', '[']);
        let (id, rest) = Id::parse(number, &['.', '-'])?;
        let is_label = label.chars().all(|c| c.is_alphabetic() || matches!(c, ' ' | '-' | '.'));
        is_label.then(|| Self { label: label.to_lowercase(), id, name: before(number, rest), title })
    }

    fn requirement(&self, source: &Arc<Source>) -> Requirement {
        let heading = (!is_parked(self.title)).then(|| as_written(&plain(head(self.title, 400)), self.title));
        Requirement { heading, ..definition(source, self.id.clone(), self.name, self.title) }
    }
}

fn definition(source: &Arc<Source>, id: Id, name: &str, text: &str) -> Requirement {
    Requirement { id, name: name.into(), place: Location::of(source, text.trim()), heading: None, may_repeat: false }
}

/// Each line outside code and comments, with whether it is in a section that lists things again.
fn lines(source: &Source) -> impl Iterator<Item = (&str, bool)> {
    let mut recap_level = None;
    source.document().lines().map(move |text| {
        if let Some((level, title)) = line::heading(text)
            && recap_level.is_none_or(|recap| level <= recap)
        {
            // "Phase 3: Show progress" and the document's title name the work itself.
            let names_work = level == 1 || NumberedHeading::parse(title).is_some_and(|it| !it.label.is_empty());
            recap_level = (has_word(title, &RECAP_WORDS) && !names_work).then_some(level);
            return (text, false);
        }
        (text, recap_level.is_some())
    })
}

/// Whether the text is struck through or has a remark such as "(deferred)". "Count skipped rows" has none.
fn is_parked(text: &str) -> bool {
    let lower = text.to_ascii_lowercase();
    let is_remark = |(start, word): (usize, &str)| {
        let (before, after) = (text[..start].trim_end(), text[start + word.len()..].trim_start());
        let in_capitals = !text[start..start + word.len()].contains(char::is_lowercase);
        in_capitals || !before.ends_with(char::is_alphabetic) || !after.starts_with(char::is_alphabetic)
    };
    text.contains("~~") || PARKING_WORDS.iter().any(|word| lower.match_indices(word).any(is_remark))
}
