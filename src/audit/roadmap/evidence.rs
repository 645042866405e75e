//! What the files in a phase's directory prove about the work, whatever the roadmap and the table claim.

use std::collections::BTreeMap;

use crate::finding::Location;

#[derive(Debug)]
pub(super) struct Evidence {
    /// The name of the directory.
    pub directory: String,
    /// In the order of their ids.
    pub plans: Vec<Plan>,
    /// A numbered summary belongs to none of the plans, so the files do not show how many there were.
    pub has_stray_summary: bool,
    pub verification: Option<Verification>,
}

#[derive(Debug)]
pub(super) struct Plan {
    pub id: PlanId,
    pub name: String,
    pub at: Location,
    pub outcome: Outcome,
}

/// The numbers in a plan's name, with its phase's first: `02-01` is `["2", "1"]`.
pub(super) type PlanId = Vec<String>;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    /// It has a summary, of this name.
    Run(String),
    NotRun,
    /// Its summary cannot be read, says that the work stopped early, or is one summary for several plans.
    Unclear,
}

#[derive(Debug)]
pub(super) struct Verification {
    pub name: String,
    /// The `status` in its frontmatter.
    pub status: String,
    pub at: Location,
    /// Each requirement in its tables, with whether it is called satisfied without reservation.
    pub requirements: BTreeMap<RequirementId, bool>,
}

/// A requirement's id in the form that is compared, in which `auth-1` equals `AUTH-01`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct RequirementId(String);

impl Evidence {
    pub fn plan(&self, id: &PlanId) -> Option<&Plan> {
        self.plans.binary_search_by(|plan| plan.id.cmp(id)).ok().map(|index| &self.plans[index])
    }

    pub fn plans_run(&self) -> usize {
        self.plans.iter().filter(|plan| plan.summary().is_some()).count()
    }

    pub fn all_plans_ran(&self) -> bool {
        !self.plans.is_empty() && self.plans_run() == self.plans.len()
    }

    pub fn passed(&self) -> Option<&Verification> {
        self.verification.as_ref().filter(|verification| verification.says("passed"))
    }

    /// Whether the verification shows that the phase is done, or that it is not.
    pub fn is_conclusive(&self) -> bool {
        self.verified().is_some() || self.verification.as_ref().is_some_and(|result| result.says("gaps_found"))
    }

    /// The verification, if it passed and every plan has run.
    pub fn verified(&self) -> Option<&Verification> {
        self.passed().filter(|_| self.all_plans_ran())
    }
}

impl Plan {
    pub fn summary(&self) -> Option<&str> {
        if let Outcome::Run(summary) = &self.outcome { Some(summary) } else { None }
    }
}

impl Verification {
    pub fn says(&self, status: &str) -> bool {
        self.status.eq_ignore_ascii_case(status)
    }

    pub fn satisfies(&self, id: &RequirementId) -> bool {
        self.requirements.get(id) == Some(&true)
    }
}

impl RequirementId {
    /// A title after the id, as in `AUTH-01: Sign in`, is dropped.
    pub fn new(text: &str) -> Self {
        let id = text.split([' ', ':']).next().unwrap_or_default();
        let mut folded = String::with_capacity(id.len());
        for c in id.chars() {
            let is_padding = c == '0' && (folded.is_empty() || folded.ends_with('-'));
            if !is_padding {
                folded.push(c.to_ascii_uppercase());
            }
        }
        Self(folded)
    }

    /// The `AUTH` of `AUTH-01`.
    pub fn family(&self) -> &str {
        self.0.rsplit_once('-').map_or(&self.0, |(family, _)| family)
    }
}
