//! What git knows about a Cadence project: whether its run record is tracked, and whether its version is tagged.

use std::path::Path;
use std::sync::Arc;

use super::{Inputs, Log};
use crate::audit::Extent;
use crate::audit::roadmap::catalogue as rule;
use crate::audit::roadmap::model::Repository;
use crate::audit::roadmap::{CONSISTENCY, PRESENCE};
use crate::finding::Location;
use crate::git::{Git, GitError};
use crate::markdown::outline;
use crate::text;
use crate::tree::{Source, Tree, checkout};

const TRACE: &str = "trace.jsonl";

/// Between cycles, `### Active` rightly speaks of the release that has just shipped.
pub(super) fn read(inputs: &Inputs<'_>, has_open_cycle: bool, log: &mut Log) -> Repository {
    let (context, folder) = (inputs.context, inputs.folder.path);
    let mut repository = Repository::default();
    if checkout::repository(folder).is_none() {
        return repository;
    }
    let trace = folder.join(TRACE);
    if inputs.folder.has(TRACE) && (context.wants)(&rule::TRACKED_TRACE) && !(context.excludes)(&trace) {
        match is_tracked(folder, context.tree) {
            Ok(is_tracked) => repository.tracked_trace = is_tracked.then(|| Location::whole(trace)),
            Err(error) => {
                log.gap(PRESENCE, Extent::Part, format!("git could not say if {TRACE} is tracked: {}", error.0))
            }
        }
    }
    let brief = inputs.brief.filter(|_| has_open_cycle && (context.wants)(&rule::SHIPPED_VERSION));
    if let Some((version, at)) = brief.and_then(active_version) {
        match tag_of(version, folder) {
            Ok(tag) => repository.tagged_version = tag.map(|tag| (tag, at)),
            Err(error) => log.gap(CONSISTENCY, Extent::Part, format!("git could not list the tags: {}", error.0)),
        }
    }
    repository
}

fn is_tracked(folder: &Path, tree: &Tree) -> Result<bool, GitError> {
    let arguments: &[&str] = match tree.head(folder) {
        "HEAD" => &["ls-files", "--", TRACE],
        commit => &["ls-tree", commit, "--", TRACE],
    };
    Ok(!Git::output(&mut Git::new(folder).command(arguments))?.is_empty())
}

fn tag_of(version: &str, folder: &Path) -> Result<Option<String>, GitError> {
    let number = version.trim_start_matches('v');
    let tags =
        Git::output(&mut Git::new(folder).command(&["tag", "--list", "--no-column", number, &format!("v{number}")]))?;
    Ok(tags.lines().next().map(str::to_owned))
}

/// The version that opens a paragraph under `### Active` or, with none, the first that the section mentions.
fn active_version(brief: &Arc<Source>) -> Option<(&str, Location)> {
    let lines: Vec<_> = brief.document().lines().collect();
    let (_, body) =
        outline::sections(&lines, |level, title| level == 3 && text::strip_word(title, "active").is_some()).next()?;
    let mut openings = body.split(|line| line.trim().is_empty()).filter_map(|paragraph| paragraph.first());
    let declared = openings.find_map(|line| tokens(line).next().filter(|token| is_version(token)));
    let version = declared.or_else(|| body.iter().flat_map(|line| tokens(line)).find(|token| is_version(token)))?;
    Some((version, Location::of(brief, version)))
}

fn tokens(line: &str) -> impl Iterator<Item = &str> {
    let tokens = line.split(|c: char| !c.is_alphanumeric() && !matches!(c, '.' | '-'));
    tokens.map(|token| token.trim_matches(['.', '-'])).filter(|token| !token.is_empty())
}

/// Such as `v1.2.0` or `1.2.0-rc.1`.
fn is_version(token: &str) -> bool {
    let numbers = token.strip_prefix('v').unwrap_or(token).split('-').next().unwrap_or_default();
    numbers.split('.').count() == 3 && numbers.split('.').all(|number| number.parse::<u64>().is_ok())
}
