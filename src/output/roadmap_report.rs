//! An audit's own report.

use crate::{Report, Target};

/// The target may hold an error.
pub(super) fn render(_report: &Report, _target: &Target) -> String {
    String::new()
}
