//! The audit of a `.planning/` directory.

mod overview;

use std::path::{Path, PathBuf};

pub(crate) use overview::{Overview, PhaseView, RequirementView};

use super::{Audited, Context};
use crate::Error;
use crate::workspace::Workspace;

pub(crate) const DIALECTS: [&str; 2] = ["cadence", "gsd"];

/// `folder` is one that `targets` gave.
pub(crate) fn audit(folder: &Path, _context: &Context<'_>) -> Result<Audited, Error> {
    Err(Error::new(format!("{} is not read yet", folder.display()), ""))
}

/// The targets in a `.planning/` directory: itself and its workstreams. Never empty.
pub(crate) fn targets(planning: &Path, _workspace: &Workspace) -> Vec<PathBuf> {
    vec![planning.to_owned()]
}
