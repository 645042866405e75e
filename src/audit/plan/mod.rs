//! The audit of a plan document.

mod overview;
mod template;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use overview::{Overview, PhaseView};
pub(crate) use template::{Template, Templates};

use super::{Audited, Citing, Context};
use crate::Error;
use crate::judge::Judge;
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
pub(crate) fn audit(source: &Arc<Source>, _context: &Context<'_>, _options: &Options<'_>) -> Result<Audited, Error> {
    Err(Error::new(format!("{} is not read yet", source.path().display()), ""))
}

/// Called for every Markdown file of a walk, so most must be turned down without a parse.
pub(crate) fn likeness(_source: &Source) -> Likeness {
    Likeness::None
}

/// Whether the plan's status is `completed` or `superseded`.
pub(crate) fn is_finished(_source: &Source) -> bool {
    false
}

/// The first place where the plan cites each of `files`, which are absolute and may have been deleted.
pub(crate) fn citing(_source: &Arc<Source>, _root: Option<&Path>, _files: &[PathBuf], _: &Workspace) -> Vec<Citing> {
    Vec::new()
}
