//! One `docvitals.toml`, ready to answer questions.

mod file;
mod lookup;
mod parse;
mod parsed;
#[cfg(test)]
mod schema;

use std::path::{Path, PathBuf};

use file::{File, Pattern};
use ignore::gitignore::{Gitignore, GitignoreBuilder};
pub(crate) use lookup::Configs;

use super::selection::{Selector, Selectors};
use crate::audit::plan::Templates;
use crate::workspace::{Workspace, paths};
use crate::{Rule, Severity};

/// The default is what applies with no file.
#[derive(Debug, Default)]
pub(crate) struct Config {
    folder: PathBuf,
    file: File,
    selectors: Selectors,
    exclude: Patterns,
    plans: Patterns,
    per_path_ignores: Vec<(Patterns, Vec<Selector>)>,
    /// The longest pattern first.
    plan_templates: Vec<(Patterns, String)>,
}

#[derive(Debug, Default)]
struct Patterns(Option<Gitignore>);

impl Config {
    fn new(folder: &Path, mut file: File) -> Result<Self, ignore::Error> {
        let mut templates: Vec<_> = file.plan.files.iter().collect();
        templates.sort_by_key(|(pattern, _)| std::cmp::Reverse(pattern.0.len()));
        let templates =
            templates.into_iter().map(|(pattern, name)| Ok((Patterns::new([pattern])?, name.get_ref().clone())));
        let ignores =
            file.per_path_ignores.iter().map(|(pattern, rules)| Ok((Patterns::new([pattern])?, rules.clone())));
        Ok(Self {
            folder: folder.to_owned(),
            exclude: Patterns::new(&file.exclude)?,
            plans: Patterns::new(&file.plan.include)?,
            per_path_ignores: ignores.collect::<Result<_, ignore::Error>>()?,
            plan_templates: templates.collect::<Result<_, ignore::Error>>()?,
            selectors: Selectors { select: std::mem::take(&mut file.select), ignore: std::mem::take(&mut file.ignore) },
            file,
        })
    }

    pub(super) fn selectors(&self) -> &Selectors {
        &self.selectors
    }

    /// A rule's own entry wins over its audit's.
    pub(super) fn severity(&self, rule: &Rule) -> Option<Severity> {
        self.file.severity.iter().rfind(|(selector, _)| selector.matches(rule)).map(|(_, level)| level.0)
    }

    pub(super) fn excludes_within(&self, file: &Path, target: &Path) -> bool {
        self.matches(&self.exclude, file, target)
    }

    pub(super) fn ignores_at(&self, rule: &Rule, file: &Path, target: &Path) -> bool {
        let mut entries = self.per_path_ignores.iter();
        entries.any(|(patterns, rules)| rules.iter().any(|it| it.matches(rule)) && self.matches(patterns, file, target))
    }

    pub fn includes_plan(&self, file: &Path) -> bool {
        self.matches(&self.plans, file, &self.folder)
    }

    pub fn template_of(&self, file: &Path) -> Option<&str> {
        let entry = self.plan_templates.iter().find(|(patterns, _)| self.matches(patterns, file, &self.folder));
        entry.map(|(_, name)| name.as_str())
    }

    pub fn templates(&self) -> &Templates {
        &self.file.plan.templates
    }

    pub fn vault(&self, workspace: &Workspace) -> Option<PathBuf> {
        self.file.vault.path.as_ref().map(|path| workspace.expand(path, &self.folder))
    }

    /// A check of the whole project takes in its vault; a check of one corner does not.
    pub fn names_vault_for(&self, checked: &Path) -> bool {
        self.file.vault.path.is_some() && self.folder.starts_with(checked)
    }

    pub fn repos<'a>(&'a self, workspace: &'a Workspace) -> impl Iterator<Item = (String, PathBuf)> + 'a {
        self.file
            .vault
            .repos
            .iter()
            .map(|(name, path)| (name.clone(), paths::real(&workspace.expand(path, &self.folder))))
    }

    pub fn stale_commits(&self) -> usize {
        self.file.vault.stale_commits.map_or(3, Into::into)
    }

    pub fn coverage_days(&self) -> u16 {
        self.file.vault.coverage_days.map_or(14, Into::into)
    }

    /// For a target outside the config's folder, as a vault often is, patterns start at the target.
    fn matches(&self, patterns: &Patterns, file: &Path, target: &Path) -> bool {
        patterns.0.is_some()
            && file
                .strip_prefix(&self.folder)
                .or(file.strip_prefix(target))
                .is_ok_and(|path| patterns.matches(path, false))
    }
}

impl Patterns {
    fn new<'a>(patterns: impl IntoIterator<Item = &'a Pattern>) -> Result<Self, ignore::Error> {
        let mut builder = None;
        for pattern in patterns {
            builder.get_or_insert_with(|| GitignoreBuilder::new("")).add_line(None, &pattern.0)?;
        }
        builder.map(|builder| builder.build()).transpose().map(Self)
    }

    fn matches(&self, relative: &Path, is_folder: bool) -> bool {
        let is_below = !relative.as_os_str().is_empty() && !relative.has_root();
        is_below && self.0.as_ref().is_some_and(|it| it.matched_path_or_any_parents(relative, is_folder).is_ignore())
    }
}
