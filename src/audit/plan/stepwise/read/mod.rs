//! Reads a step plan into its model. It finds no fault and touches no file.

mod commands;
mod files;
mod gsd;
mod markdown;
mod steps;
mod tags;

pub(super) use files::{Files, files};
pub(super) use gsd::has_gsd_tags;

use super::Format;
use super::model::StepPlan;
use crate::tree::Source;

pub(super) fn plan(source: &Source, format: Format) -> StepPlan<'_> {
    match format {
        Format::Gsd => gsd::read(source),
        _ => markdown::read(source, format),
    }
}
