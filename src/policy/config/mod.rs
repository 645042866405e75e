//! One `docvitals.toml`, ready to answer questions.

mod file;
mod lookup;
mod parse;
#[cfg(test)]
mod schema;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use file::{File, Level};
pub(crate) use lookup::{ConfigChoice, Configs};

use super::selection::{Selector, Selectors};
use crate::audit::Settings;
use crate::config_value::{Pattern, any_matches};
use crate::{Rule, Severity};

/// The default is what applies when there is no file.
#[derive(Debug, Default)]
pub(crate) struct Config {
    pub settings: Arc<Settings>,
    pub(super) selectors: Selectors,
    pub(super) fail_on: Option<Severity>,
    exclude: Vec<Pattern>,
    severity: BTreeMap<Selector, Level>,
    per_path_ignores: BTreeMap<Pattern, Vec<Selector>>,
}

impl Config {
    fn new(folder: &Path, file: File) -> Self {
        Self {
            settings: Arc::new(Settings {
                folder: folder.to_owned(),
                plan: file.plan,
                vault: file.vault,
                docs: file.docs,
            }),
            selectors: Selectors { select: file.select, ignore: file.ignore },
            fail_on: file.fail_on.map(|level| level.0),
            exclude: file.exclude,
            severity: file.severity,
            per_path_ignores: file.per_path_ignores,
        }
    }

    /// A rule's own entry wins over its audit's.
    pub(super) fn severity(&self, rule: &Rule) -> Option<Severity> {
        self.severity.iter().rfind(|(selector, _)| selector.matches(rule)).map(|(_, level)| level.0)
    }

    pub(super) fn excludes_within(&self, file: &Path, target: &Path) -> bool {
        !self.exclude.is_empty() && any_matches(&self.exclude, file, self.base(file, target), false)
    }

    pub(super) fn ignores_at(&self, rule: &Rule, file: &Path, target: &Path) -> bool {
        self.per_path_ignores.iter().any(|(pattern, selectors)| {
            selectors.iter().any(|selector| selector.matches(rule)) && pattern.matches(file, self.base(file, target))
        })
    }

    fn excludes(&self, path: &Path, is_folder: bool) -> bool {
        any_matches(&self.exclude, path, &self.settings.folder, is_folder)
    }

    /// Patterns start at the config's folder. For a target outside that folder, as a vault often is, they start at
    /// the target.
    fn base<'a>(&'a self, file: &Path, target: &'a Path) -> &'a Path {
        if file.starts_with(&self.settings.folder) { &self.settings.folder } else { target }
    }
}
