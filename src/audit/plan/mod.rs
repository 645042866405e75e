//! The audit of a plan document: read it into a model, look up its paths, ask the judge, then run the rules.

pub(crate) mod catalogue;
mod coverage;
mod dialect;
mod find;
mod graph;
mod handover;
mod judging;
mod model;
mod overview;
mod read;
mod references;
mod rules;
mod settings;
mod state;
mod stepwise;
mod template;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use dialect::Reading;
pub(crate) use overview::{Overview, PhaseView};
use settings::Declaration;
pub(crate) use settings::{Options, Settings};
use template::Template;

use super::{Audited, Citations, Citing, Context, Description, Found, Gap, Origin, Shape, Verdict, markers};
use crate::cite::Lookup;
use crate::markdown::page::Page;
use crate::tree::{Source, checkout};
use crate::{Error, ErrorKind, Location, Severity};

pub(super) static DESCRIPTION: Description = Description {
    name: "plan",
    noun: "plan",
    shape: Shape::File,
    checks: &[
        "frontmatter",
        "sections",
        "phases",
        "forks",
        "risks",
        "validation",
        "references",
        "placeholders",
        "goal",
        "steps",
        "verification",
        "portability",
        "waves",
    ],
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
    match audit(found, context) {
        Err(error) if found.is_incidental => Ok(stepwise::unreadable(&found.path, &error)),
        result => result,
    }
}

fn audit(found: &Found, context: &Context<'_>) -> Result<Audited, Error> {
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
    match dialect::choose(&source, found, &declaration, context)? {
        Reading::Steps(format) => Ok(stepwise::run(&source, format, root.as_deref(), context)),
        Reading::Template(dialect, template) => {
            Ok(by_template(&source, dialect, template, root.as_deref(), found, context))
        }
    }
}

fn by_template(
    source: &Arc<Source>,
    dialect: &str,
    template: &Template,
    root: Option<&Path>,
    found: &Found,
    context: &Context<'_>,
) -> Audited {
    let page = Page::new(source.document());
    let plan = read::plan(source, &page, template, context.options.strict);
    let references = root_to_check(source, root, found, context).map(|root| {
        (!template.skip_references)
            .then(|| references::look_up(&read::mentions(&page, root), &Lookup::new(context.tree, source.path(), root)))
    });
    let (references, unchecked) = match references {
        Ok(references) => (references, None),
        Err(gap) => (None, Some(gap).filter(|_| !template.skip_references)),
    };
    let judged = judging::judge(&plan, context);
    let findings = rules::all(&plan, &judged, references.as_ref());
    let overview = super::Overview::Plan(Overview::new(&plan, &judged, &findings));
    let mut gaps = coverage::gaps(&plan, &judged, context.wants);
    gaps.extend(unchecked.or_else(|| coverage::unsettled_paths(references.as_ref()?)));
    Audited {
        inapplicable_checks: coverage::inapplicable_checks(&plan),
        counts: coverage::counts(&plan, &judged, references.as_ref()),
        sources: vec![Arc::clone(source)],
        findings,
        gaps,
        ..Audited::new(dialect, overview)
    }
}

/// A finished plan describes the files as they were, so only a gate still holds it against today's.
fn root_to_check<'r>(
    source: &Source,
    root: Option<&'r Path>,
    found: &Found,
    context: &Context<'_>,
) -> Result<&'r Path, Gap> {
    let root = root.ok_or_else(coverage::no_root)?;
    match state::sign_of_finish(source, root, context.tree) {
        Some(sign) if !dialect::is_gate(found, context) => Err(coverage::finished(sign)),
        _ => Ok(root),
    }
}

/// The first place where the plan cites each of `files`.
fn citing(found: &Found, files: &[PathBuf], context: &Context<'_>) -> Result<Vec<Citing>, Error> {
    let source = read_source(found, context)?;
    let root = root_of(found, context).unwrap_or_else(|| context.tree.cwd.clone());
    let mentions = match stepwise::Format::by_sign(&source) {
        Some(format) => stepwise::mentions(&source, format, &root),
        None => read::mentions(&Page::new(source.document()), &root),
    };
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
