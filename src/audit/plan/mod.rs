//! The audit of a plan document: read it into a model, look up its paths, ask the judge, then run the rules.

pub(crate) mod catalogue;
mod coverage;
mod dialect;
mod find;
mod handover;
mod judging;
mod model;
mod overview;
mod read;
mod references;
mod rules;
mod settings;
mod template;

use std::path::PathBuf;
use std::sync::Arc;

pub(crate) use overview::{Overview, PhaseView};
use settings::Declaration;
pub(crate) use settings::{Options, Settings};

use super::{Audited, Citations, Citing, Context, Description, Found, Origin, Shape, Verdict, markers};
use crate::cite::Lookup;
use crate::judge::{Embedded, Judge, SecondOpinion};
use crate::markdown::page::Page;
use crate::tree::{Source, checkout};
use crate::{Error, ErrorKind, Location, Severity};

pub(super) static DESCRIPTION: Description = Description {
    name: "plan",
    noun: "plan",
    shape: Shape::File,
    checks: &["frontmatter", "sections", "phases", "forks", "risks", "validation", "references", "placeholders"],
    rules: catalogue::ALL,
    rules_of_time: &[],
    verdicts: &[
        (Severity::Minor, Verdict::Ready),
        (Severity::Major, Verdict::NeedsWork),
        (Severity::Critical, Verdict::Blocked),
    ],
    dialects: |settings| settings.plan.templates.names().collect(),
    is_large: false,
    find_named: find::named,
    find_in_folder: find::in_folder,
    find_for_file: find::for_file,
    find_elsewhere: None,
    project_folder: markers::folder_around,
    includes: |plan, file| plan == file,
    run: handover::run,
    citations: Some(Citations { kind: "plan", find: citing }),
};

fn run(found: &Found, context: &Context<'_>) -> Result<Audited, Error> {
    let tree = context.tree;
    let source = read_source(found, context)?;
    let root = root_of(found, context);
    if let Some(root) = root.as_ref().filter(|root| !tree.is_dir(root)) {
        let message = format!("the root {} is not a folder", tree.display(root));
        return Err(Error::new(ErrorKind::Target, message, "Give --root the folder where the plan's paths start."));
    }
    let declaration = match found.origin {
        Origin::Text => Declaration::default(),
        _ => Declaration::of(&found.path, context.settings),
    };
    let (dialect, template) = dialect::choose(&source, &declaration, context)?;
    let page = Page::new(source.document());
    let plan = read::plan(&source, &page, template, context.options.strict);
    let references = root
        .filter(|_| !template.skip_references)
        .map(|root| references::look_up(&read::mentions(&page, &root), &Lookup::new(tree, source.path(), &root)));
    let second_opinion = context.options.plan.second_opinion.as_ref().map(SecondOpinion);
    let judge: &dyn Judge = second_opinion.as_ref().map_or(&Embedded, |judge| judge);
    let judged = judging::judge(&plan, judge, tree);
    let findings = rules::all(&plan, &judged, references.as_ref());
    let overview = super::Overview::Plan(Overview::new(&plan, &judged, &findings));
    Ok(Audited {
        inapplicable_checks: coverage::inapplicable_checks(&plan),
        gaps: coverage::gaps(&plan, &judged, references.as_ref(), context.wants),
        counts: coverage::counts(&plan, &judged, references.as_ref()),
        sources: vec![Arc::clone(&source)],
        findings,
        ..Audited::new(dialect, overview)
    })
}

/// The first place where the plan cites each of `files`.
fn citing(found: &Found, files: &[PathBuf], context: &Context<'_>) -> Result<Vec<Citing>, Error> {
    let source = read_source(found, context)?;
    let root = root_of(found, context).unwrap_or_else(|| context.tree.cwd.clone());
    let mentions = read::mentions(&Page::new(source.document()), &root);
    let cited = references::cited(&mentions, files, &Lookup::new(context.tree, source.path(), &root));
    let citing = |(file, at): (&PathBuf, &str)| Citing {
        file: file.clone(),
        location: Location::of(&source, at),
        commits_behind: None,
    };
    Ok(cited.into_iter().map(citing).collect())
}

fn read_source(found: &Found, context: &Context<'_>) -> Result<Arc<Source>, Error> {
    context.tree.read_with_conflicts(&found.path).map_err(|cause| {
        let message = format!("{} cannot be read: {cause}", context.tree.display(&found.path));
        Error::new(ErrorKind::Target, message, "Give the path of a plan in Markdown.")
    })
}

/// Where the paths in the plan start. With no root, they are not checked.
fn root_of(found: &Found, context: &Context<'_>) -> Option<PathBuf> {
    match (&context.options.plan.root, found.origin) {
        (Some(root), _) => Some(context.tree.locate_folder(root)),
        (None, Origin::Text) => None,
        (None, _) => checkout::repository(found.path.parent()?).map(Into::into),
    }
}
