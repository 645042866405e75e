//! The audit of a plan document: read it into a model, look up its paths, ask the judge, then run the rules.

mod coverage;
mod dialect;
mod judging;
mod locate;
mod model;
mod overview;
mod read;
mod rules;
mod template;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use dialect::likeness;
pub(crate) use overview::{Overview, PhaseView};
pub(crate) use template::Templates;

use super::{Audited, Citing, Context};
use crate::Error;
use crate::finding::Location;
use crate::judge::Judge;
use crate::markdown::Document;
use crate::workspace::{Source, Workspace};

pub(crate) struct Options<'a> {
    /// Where paths in the plan start. With none, references are not checked.
    pub root: Option<&'a Path>,
    /// The config's own templates. `Context::dialect` may name one of them or a built-in one.
    pub templates: &'a Templates,
    /// A glob in the config calls this file a plan, so it is one whatever it holds.
    pub declared: bool,
    pub judge: &'a dyn Judge,
}

/// How surely a file is a plan.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Likeness {
    None,
    /// Enough for a file that the user named.
    Loose,
    /// Enough for a file met by walking.
    Plain,
}

/// The error is for a text that is not a plan, or is past a limit.
pub(crate) fn audit(source: &Arc<Source>, context: &Context<'_>, options: &Options<'_>) -> Result<Audited, Error> {
    let document = Document::parse(source.text());
    let (dialect, template) = dialect::choose(source, &document, context, options)?;
    let page = read::Page::new(&document);
    let plan = read::plan(source, &page, template, context.strict);
    let references = options
        .root
        .filter(|_| !template.skip_references)
        .map(|root| locate::references(read::mentions(&page, root), source.path(), root, context.workspace));
    let judged = judging::judge(&plan, options.judge, context.workspace);
    let findings = rules::all(&plan, &judged, references.as_ref());
    Ok(Audited {
        dialect: dialect.to_owned(),
        checks: coverage::checks(&plan),
        gaps: coverage::gaps(&plan, &judged, references.as_ref(), context.wants),
        counts: coverage::counts(&plan, &judged, references.as_ref()),
        sources: vec![Arc::clone(source)],
        notices: Vec::new(),
        overview: super::Overview::Plan(Overview::new(&plan, &judged, &findings)),
        findings,
    })
}

/// Whether the plan's status is `completed` or `superseded`.
pub(crate) fn is_finished(source: &Source) -> bool {
    read::is_finished(&Document::parse(source.text()))
}

/// The first place where the plan cites each of `files`, which are absolute and may have been deleted.
pub(crate) fn citing(
    source: &Arc<Source>,
    root: Option<&Path>,
    files: &[PathBuf],
    workspace: &Workspace,
) -> Vec<Citing> {
    let document = Document::parse(source.text());
    let page = read::Page::new(&document);
    let root = root.or(source.path().parent()).unwrap_or(source.path());
    let mentions = read::mentions(&page, root);
    let cited = locate::cited(&mentions, source.path(), root, files, workspace);
    let citing = |(file, at): (&PathBuf, &str)| Citing {
        file: file.clone(),
        location: Location::of(source, at),
        commits_behind: None,
    };
    cited.into_iter().map(citing).collect()
}
