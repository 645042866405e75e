//! The audits. Each describes itself, and never prints, writes or imports another.

mod catalogue;
mod context;
mod description;
pub(crate) mod docs;
pub(crate) mod markers;
mod outcome;
pub(crate) mod plan;
pub(crate) mod roadmap;
mod search;
pub(crate) mod spec;
pub(crate) mod vault;

pub(crate) use context::{Cache, Configuration, Context, Options, Settings};
pub use description::Verdict;
pub(crate) use description::{Citations, Description, Shape};
pub(crate) use outcome::{Audited, Citing, Extent, Gap};
pub(crate) use search::{Discovery, Found, Origin, Search, Walked};

/// Declares the audits. Each module has a `DESCRIPTION` and an `Overview`. Reports list targets in this order.
macro_rules! audits {
    ($($(#[$doc:meta])* $variant:ident => $module:ident,)*) => {
        /// The kind of a target.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Audit {
            $($(#[$doc])* $variant,)*
        }

        /// What the reports and pictures show beside the findings.
        #[derive(Debug, Clone)]
        pub(crate) enum Overview {
            $($variant($module::Overview),)*
        }

        impl Audit {
            /// Every audit, in the order in which reports list them.
            pub fn all() -> impl Iterator<Item = Self> {
                [$(Self::$variant),*].into_iter()
            }

            pub(crate) fn description(self) -> &'static Description {
                match self {
                    $(Self::$variant => &$module::DESCRIPTION,)*
                }
            }
        }
    };
}

audits! {
    /// A `.planning/` directory.
    Roadmap => roadmap,
    /// A plan document.
    Plan => plan,
    /// An Obsidian vault.
    Vault => vault,
    /// A repository's guides, such as its READMEs and its agents' instructions.
    Docs => docs,
    /// A folder of Kiro or spec-kit features.
    Spec => spec,
}

impl Audit {
    /// The name in commands, rule ids and JSON.
    pub fn name(self) -> &'static str {
        self.description().name
    }

    /// Whether it came after the first release. An upgrade must not fail a run that passed, so such an audit only advises.
    pub(crate) fn is_advisory(self) -> bool {
        !matches!(self, Self::Roadmap | Self::Plan | Self::Vault)
    }
}
