//! The rules of all audits as one list.

use super::Audit;
use crate::finding::general;
use crate::{Error, ErrorKind, Rule, words};

impl Rule {
    /// Every rule, audit by audit.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        Audit::all().flat_map(|audit| audit.description().rules).chain(general::ALL).copied()
    }

    /// The rule with this id, or with this name if only one audit has it.
    ///
    /// # Errors
    /// No rule is called so; the hint suggests the nearest.
    pub fn find(id: &str) -> Result<&'static Self, Error> {
        let id = id.trim().to_lowercase();
        let mut meant: Vec<_> = Self::all().filter(|rule| rule.id == id || rule.name() == id).collect();
        // A short name keeps its meaning when a later audit has a rule of the same name.
        let is_later = |rule: &Self| Audit::all().any(|audit| audit.is_advisory() && audit.name() == rule.family());
        if !meant.iter().all(|rule| is_later(rule)) {
            meant.retain(|rule| !is_later(rule));
        }
        if let [rule] = meant[..] {
            return Ok(rule);
        }
        if meant.is_empty() {
            let nearest = words::nearest(id.rsplit('/').next().unwrap_or(&id), Self::all().map(Self::name));
            meant.extend(Self::all().filter(|rule| Some(rule.name()) == nearest));
        }
        let meant: Vec<_> = meant.iter().map(|rule| format!("`{}`", rule.id)).collect();
        let guess = if meant.is_empty() { String::new() } else { format!("Did you mean {}? ", meant.join(" or ")) };
        let hint = format!("{guess}`docvitals explain` lists the rules.");
        Err(Error::new(ErrorKind::Usage, format!("unknown rule `{id}`"), hint))
    }

    /// Whether time and commits can set it off although no document has changed.
    pub fn depends_on_time(&self) -> bool {
        Audit::all().any(|audit| audit.description().rules_of_time.contains(&self))
    }
}
