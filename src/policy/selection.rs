//! Which rules are on.

use crate::ErrorKind;
use crate::{Audit, Error, Rule, words};

const GENERAL: &str = "general";

/// The names that stand for a group of rules.
pub(super) fn families() -> impl Iterator<Item = &'static str> {
    Audit::all().map(Audit::name).chain([GENERAL])
}

/// A rule's id, or an audit's name for all of its rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Selector {
    Family(&'static str),
    Rule(&'static str),
}

#[derive(Debug, Default)]
pub(crate) struct Selectors {
    /// Empty means every rule.
    pub(super) select: Vec<Selector>,
    pub(super) ignore: Vec<Selector>,
}

impl Selector {
    pub fn parse(name: &str) -> Result<Self, Error> {
        match families().find(|family| family.eq_ignore_ascii_case(name.trim())) {
            Some(family) => Ok(Self::Family(family)),
            None => Rule::find(name).map(|rule| Self::Rule(rule.id())).map_err(|error| {
                match words::nearest(name, families()).filter(|_| !name.contains(['/', '-'])) {
                    Some(family) => Error::new(ErrorKind::Usage, error.message(), format!("Did you mean `{family}`?")),
                    None => error,
                }
            }),
        }
    }

    pub fn matches(self, rule: &Rule) -> bool {
        match self {
            Self::Family(family) => rule.family() == family,
            Self::Rule(id) => rule.id() == id,
        }
    }

    /// Selecting an audit keeps the general rules, or a file that cannot be read would pass in silence.
    fn selects(self, rule: &Rule) -> bool {
        self.matches(rule) || matches!(self, Self::Family(_)) && rule.family() == GENERAL
    }
}

impl Selectors {
    pub fn parse(select: &[String], ignore: &[String]) -> Result<Self, Error> {
        let parse = |names: &[String]| names.iter().map(|name| Selector::parse(name)).collect::<Result<_, _>>();
        Ok(Self { select: parse(select)?, ignore: parse(ignore)? })
    }

    /// Whether a rule is on, with these flags laid over a config. A flag that selects it by id beats the config's `ignore`.
    pub fn over(&self, config: &Self, rule: &Rule) -> bool {
        let select = if self.select.is_empty() { &config.select } else { &self.select };
        let ignores = |selectors: &Self| selectors.ignore.iter().any(|selector| selector.matches(rule));
        (select.is_empty() || select.iter().any(|selector| selector.selects(rule)))
            && !ignores(self)
            && (!ignores(config) || self.select.contains(&Selector::Rule(rule.id())))
    }

    pub fn selects_general(&self) -> bool {
        Rule::all().filter(|rule| rule.family() == GENERAL).any(|rule| self.select.iter().any(|it| it.matches(rule)))
    }
}
