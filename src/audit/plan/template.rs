//! What a kind of plan must hold, as data.

use std::collections::BTreeMap;

use serde::Deserialize;

/// The names of the templates that ship in the binary.
const BUILT_IN: [&str; 4] = ["classic", "epic", "spec-kit-spec", "spec-kit-plan"];

/// A plan template.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Template {}

/// A project's own templates, by name.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Templates(BTreeMap<String, Template>);

impl Templates {
    /// Every name that `--dialect` and the config may use.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        BUILT_IN.into_iter().chain(self.0.keys().map(String::as_str))
    }
}
