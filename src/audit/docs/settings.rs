//! What the request and the config say about a repository's docs.

use std::path::PathBuf;

use serde::Deserialize;

use crate::config_value::Pattern;

#[derive(Debug, Clone, Default)]
pub(crate) struct Options {
    /// The files and folders that were named to the audit's own command.
    pub paths: Vec<PathBuf>,
    /// Audit every living page, and not only the guides.
    pub all: bool,
}

/// Which of a repository's pages are compared with its code.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(test, schemars(rename = "Docs"))]
pub(crate) struct Settings {
    /// Pages to audit beside the guides, even if they look like records.
    pub include: Vec<Pattern>,
}
