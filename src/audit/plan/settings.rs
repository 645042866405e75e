//! What the request and the config say about plans.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use super::template::Templates;
use crate::Endpoint;
use crate::config_value::{Pattern, any_matches};

#[derive(Debug, Clone, Default)]
pub(crate) struct Options {
    /// Where the paths in plans start, in place of each plan's repository.
    pub root: Option<PathBuf>,
    /// A file outside any repository may be an orchestrator's scratch file, with other text around the plan.
    pub accepts_scratch_file: bool,
    pub second_opinion: Option<Endpoint>,
    /// A plan that has changed since this revision is live.
    pub since: Option<String>,
}

/// Which files are plans, and what each must hold.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(test, schemars(rename = "Plan"))]
pub(crate) struct Settings {
    /// Files that are plans, whatever they hold.
    pub include: Vec<Pattern>,
    /// The template for the files that match a pattern. They are plans too. The longest pattern wins.
    #[cfg_attr(test, schemars(with = "BTreeMap<String, String>"))]
    pub files: BTreeMap<Pattern, Spanned<String>>,
    pub templates: Templates,
}

/// What the config says about one file.
#[derive(Default)]
pub(super) struct Declaration<'a> {
    /// The file is a plan, whatever it holds.
    pub is_plan: bool,
    pub template: Option<&'a str>,
}

impl<'a> Declaration<'a> {
    pub fn of(file: &Path, settings: &'a crate::audit::Settings) -> Self {
        let (plans, base) = (&settings.plan, &settings.folder);
        let fitting = plans.files.iter().rev().filter(|(pattern, _)| pattern.matches(file, base));
        let template = fitting.max_by_key(|(pattern, _)| pattern.text.len()).map(|(_, name)| name.get_ref().as_str());
        Self { is_plan: template.is_some() || any_matches(&plans.include, file, base, false), template }
    }
}
