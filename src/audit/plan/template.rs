//! What a kind of plan must hold, as data.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use toml::Spanned;

use super::stepwise::Format;
use crate::markdown::outline::{Fit, Name};

macro_rules! built_in {
    ($file:literal) => {
        LazyLock::new(|| toml::from_str(include_str!(concat!("templates/", $file))).expect($file))
    };
}

pub(super) static CLASSIC: LazyLock<Template> = built_in!("classic.toml");
pub(super) static EPIC: LazyLock<Template> = built_in!("epic.toml");
/// Has no name of its own: a file is read so when `epic` applies and the file is one phase.
pub(super) static EPIC_PHASE: LazyLock<Template> = built_in!("epic-phase.toml");
pub(super) static SPEC_KIT_SPEC: LazyLock<Template> = built_in!("spec-kit-spec.toml");
pub(super) static SPEC_KIT_PLAN: LazyLock<Template> = built_in!("spec-kit-plan.toml");

static BUILT_IN: [(&str, &LazyLock<Template>); 4] =
    [("classic", &CLASSIC), ("epic", &EPIC), ("spec-kit-spec", &SPEC_KIT_SPEC), ("spec-kit-plan", &SPEC_KIT_PLAN)];

/// A plan template.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Template {
    /// The plan's `##` sections.
    pub(super) sections: Vec<SectionSpec>,
    /// The fields of the YAML frontmatter. With none, a plan needs no frontmatter.
    pub(super) frontmatter: Vec<FieldSpec>,
    /// Text of the blank template that a finished plan no longer holds, such as `[FEATURE]`. Letter case counts.
    pub(super) leftovers: Vec<String>,
    /// Do not check that the paths in the plan exist.
    pub(super) skip_references: bool,
}

/// One section of a template.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct SectionSpec {
    /// The heading's text. Letter case, numbering, emoji and a tail such as `(draft)` do not matter.
    pub(super) name: String,
    /// Other headings that stand for it, the best first.
    #[serde(default)]
    pub(super) synonyms: Vec<String>,
    /// Headings that stand for it unless `--strict` is given.
    #[serde(default)]
    pub(super) lenient_synonyms: Vec<String>,
    /// What to read from the section and check.
    pub(super) holds: Option<Holds>,
    /// For criteria: when some entries start with this text, such as `SC-`, the others are not criteria.
    pub(super) prefix: Option<String>,
    /// The section may be absent or empty. What it holds is still checked.
    #[serde(default)]
    pub(super) optional: bool,
    /// A `###` heading will do as well.
    #[serde(default)]
    pub(super) subheading: bool,
}

/// What a section holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Holds {
    /// Numbered phases, each with its own heading or list item.
    Phases,
    /// An outline of phases that the sequencing table defines.
    PhaseOutline,
    /// The steps of the one phase that the whole file describes.
    Steps,
    /// The table of phases with their sizes and dependencies.
    Sequencing,
    /// Decision forks.
    Forks,
    /// Risks, each with an impact and a mitigation.
    Risks,
    /// Validation criteria.
    Criteria,
}

/// One frontmatter field of a template.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct FieldSpec {
    /// The key.
    pub(super) name: String,
    /// The kind of value.
    #[serde(default)]
    pub(super) kind: FieldKind,
    /// The values that a text, or each item of a list, may have. With none, any will do.
    #[serde(default)]
    pub(super) values: Vec<String>,
    /// For a date: another date field that it may not be earlier than.
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    pub(super) not_before: Option<Spanned<String>>,
    /// The field may be absent.
    #[serde(default)]
    pub(super) optional: bool,
}

/// The kind of a field's value.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum FieldKind {
    /// Text that is not empty.
    #[default]
    Text,
    /// A list that is not empty.
    List,
    /// A date, as `YYYY-MM-DD`.
    Date,
}

/// A project's own templates, by name.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Templates(BTreeMap<String, Template>);

impl Template {
    pub(super) fn is_spec_kit(&self) -> bool {
        [&*SPEC_KIT_SPEC, &*SPEC_KIT_PLAN].into_iter().any(|preset| std::ptr::eq(preset, self))
    }
}

impl Templates {
    /// Every name that `--dialect` and the config may use.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let built_in = BUILT_IN.iter().map(|(name, _)| *name).chain(Format::ALL.map(Format::name));
        let built_in = built_in.filter(|name| !self.0.contains_key(*name));
        built_in.chain(self.0.keys().map(String::as_str))
    }

    /// A project's own template goes ahead of a built-in one of the same name.
    pub(super) fn get(&self, name: &str) -> Option<&Template> {
        self.0
            .get(name)
            .or_else(|| BUILT_IN.iter().find(|(known, _)| *known == name).map(|(_, it)| LazyLock::force(it)))
    }

    /// A `not-before` that names no date field, and so could never find anything.
    pub fn stray_comparison(&self) -> Option<&Spanned<String>> {
        self.0.values().find_map(|Template { frontmatter, .. }| {
            let is_date = |name: &str| frontmatter.iter().any(|it| it.name == name && it.kind == FieldKind::Date);
            frontmatter.iter().filter_map(|field| field.not_before.as_ref()).find(|name| !is_date(name.get_ref()))
        })
    }
}

impl SectionSpec {
    /// How well a heading stands for this section, lower being better. The section's own name beats any synonym.
    pub(super) fn rank(&self, heading: &Name, strict: bool) -> Option<(bool, Fit, usize)> {
        let lenient = self.lenient_synonyms.iter().filter(|_| !strict);
        let names = std::iter::once(&self.name).chain(lenient).chain(&self.synonyms).enumerate();
        names.filter_map(|(index, name)| Some((index > 0, heading.fit(name)?, index))).min()
    }
}

impl Holds {
    /// The check that reads such a section.
    pub(super) fn check(self) -> &'static str {
        match self {
            Self::Phases | Self::PhaseOutline | Self::Steps | Self::Sequencing => "phases",
            Self::Forks => "forks",
            Self::Risks => "risks",
            Self::Criteria => "validation",
        }
    }

    pub(super) fn is_work(self) -> bool {
        matches!(self, Self::Phases | Self::PhaseOutline | Self::Steps)
    }
}
