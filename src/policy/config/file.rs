//! The keys of `docvitals.toml`. The doc comments here are the JSON Schema's descriptions.

use std::collections::BTreeMap;
use std::num::{NonZeroU16, NonZeroUsize};

use ignore::gitignore::GitignoreBuilder;
use serde::Deserialize;
use toml::Spanned;

use crate::audit::plan::Templates;
use crate::policy::selection::Selector;
use crate::{Error, Severity};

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
    /// Files and folders that are not audited. A note among them can still be a link's target.
    pub exclude: Vec<Pattern>,
    /// Another severity for a rule, or for all rules of an audit.
    pub severity: BTreeMap<Selector, Level>,
    /// Rules to leave out in the files that match a pattern.
    pub per_path_ignores: BTreeMap<Pattern, Vec<Selector>>,
    pub plan: Plan,
    pub vault: Vault,
}

/// Which files are plans, and what each must hold.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct Plan {
    /// Files that are plans, whatever they hold.
    pub include: Vec<Pattern>,
    /// The template for the files that match a pattern. They are plans too. The longest pattern wins.
    #[cfg_attr(test, schemars(with = "BTreeMap<String, String>"))]
    pub files: BTreeMap<Pattern, Spanned<String>>,
    pub templates: Templates,
}

/// The project's vault.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Vault {
    /// The vault's folder; `~` is the home directory. `check` then audits it too.
    pub path: Option<String>,
    /// A doc is stale when one of its files has this many later commits. The default is 3.
    pub stale_commits: Option<NonZeroUsize>,
    /// How many days of commits need a doc. The default is 14.
    pub coverage_days: Option<NonZeroU16>,
    /// The checkout for each of the vault's repo folders, beside the current one.
    pub repos: BTreeMap<String, String>,
}

#[derive(Deserialize)]
pub(super) struct Versioned {
    pub version: Option<Spanned<i64>>,
}

/// A pattern, written as in .gitignore.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
pub(super) struct Pattern(pub String);

#[derive(Debug, Clone, Copy)]
pub(super) struct Level(pub Severity);

impl Pattern {
    pub fn parse(pattern: &str) -> Result<Self, Error> {
        let pattern = pattern.strip_prefix("./").map_or_else(|| pattern.to_owned(), |rest| format!("/{rest}"));
        match GitignoreBuilder::new("").allow_unclosed_class(false).add_line(None, &pattern) {
            Ok(_) => Ok(Self(pattern)),
            Err(error) => {
                Err(Error::new(error.to_string(), "Write patterns as in .gitignore, with `/` between names."))
            }
        }
    }
}
