//! The keys of `docvitals.toml`. The doc comments here are the JSON Schema's descriptions.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};
use toml::Spanned;

use crate::Severity;
use crate::audit::{docs, plan, vault};
use crate::config_value::{Pattern, parse_text};
use crate::policy::selection::Selector;

/// Settings for docvitals. Patterns are written as in .gitignore; they and all paths start at this file's folder.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(title = "docvitals.toml"))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct File {
    /// The version of this format. It is 1 when left out.
    #[cfg_attr(test, schemars(range(min = 1, max = 1)))]
    version: Option<u32>,
    /// Report only these rules, each a rule id or an audit's name.
    pub select: Vec<Selector>,
    /// Leave out these rules, each a rule id or an audit's name.
    pub ignore: Vec<Selector>,
    /// The least severity that gives exit status 1. It is `major` when left out, and `--fail-on` wins over it.
    pub fail_on: Option<Level>,
    /// Files and folders that are not audited. A note among them can still be a link's target.
    pub exclude: Vec<Pattern>,
    /// Another severity for a rule, or for all rules of an audit.
    pub severity: BTreeMap<Selector, Level>,
    /// Rules to leave out in the files that match a pattern.
    #[cfg_attr(test, schemars(with = "BTreeMap<String, Vec<Selector>>"))]
    pub per_path_ignores: BTreeMap<Pattern, Vec<Selector>>,
    pub plan: plan::Settings,
    pub vault: vault::Settings,
    pub docs: docs::Settings,
}

#[derive(Deserialize)]
pub(super) struct Versioned {
    pub version: Option<Spanned<i64>>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Level(pub Severity);

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        parse_text(deserializer, |name| name.parse().map(Self))
    }
}

impl<'de> Deserialize<'de> for Selector {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        parse_text(deserializer, Self::parse)
    }
}
