//! The `github` format.

use crate::Report;

pub(super) fn render(_report: &Report) -> String {
    String::new()
}
