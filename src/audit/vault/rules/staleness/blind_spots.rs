//! Counts the docs whose staleness could not be judged in full, and says why.

use std::collections::BTreeMap;

use crate::audit::vault::model::Vault;
use crate::words;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum BlindSpot<'a> {
    NoDate,
    NoList,
    /// With the repo's folder, unless the note is in none.
    NoCheckout(Option<&'a str>),
    CutOff,
    NoContents,
    Submodule,
}

#[derive(Default)]
pub(super) struct BlindSpots<'a>(BTreeMap<BlindSpot<'a>, usize>);

impl<'a> BlindSpots<'a> {
    /// Adds those of one doc.
    pub fn add(&mut self, mut spots: Vec<BlindSpot<'a>>) {
        spots.sort_unstable();
        spots.dedup();
        spots.into_iter().for_each(|spot| *self.0.entry(spot).or_default() += 1);
    }

    pub fn reasons(&self, vault: &Vault<'_>) -> Vec<String> {
        let (mut reasons, mut unmapped) = (Vec::new(), Vec::new());
        for (spot, count) in &self.0 {
            let docs = words::count(*count, "doc");
            reasons.push(match spot {
                BlindSpot::NoDate => format!("{docs} with no date"),
                BlindSpot::NoList => format!("{docs} with no list of files"),
                BlindSpot::NoCheckout(None) => format!("{docs} in no repo folder"),
                BlindSpot::NoCheckout(Some(repo)) => match vault.checkouts.get(*repo).map(|it| &it.history) {
                    Some(Err(error)) => format!("{docs} about `{repo}`, where {error}"),
                    _ => {
                        unmapped.push(format!("`{repo}` ({docs})"));
                        continue;
                    }
                },
                BlindSpot::CutOff => format!("{docs} older than this shallow clone (run `git fetch --unshallow`)"),
                BlindSpot::NoContents => format!("{docs} with a file that this partial clone cannot follow"),
                BlindSpot::Submodule => format!("{docs} with a file in a submodule"),
            });
        }
        if !unmapped.is_empty() {
            reasons.push(format!("no --repo NAME=DIR gives a checkout for {}", words::list(unmapped, 4)));
        }
        reasons
    }
}
