//! The judge that ships in the binary.

use super::{Item, Judge, Judgment, Judgments};

pub(crate) struct Embedded;

impl Judge for Embedded {
    fn judge(&self, items: &[Item<'_>]) -> Judgments {
        Judgments { each: vec![Judgment::NotJudged; items.len()], unconfirmed: None }
    }
}
