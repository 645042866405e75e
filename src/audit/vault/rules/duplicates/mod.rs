//! Rules about docs of one feature that could be one doc.

mod cycles;
mod overlap;
mod similar;

use crate::audit::vault::model::{Feature, Vault};
use crate::finding::Finding;

pub(super) fn check(vault: &Vault<'_>, feature: &Feature) -> Vec<Finding> {
    let mut findings = overlap::check(vault, feature);
    findings.extend(cycles::check(vault, feature));
    findings
}
