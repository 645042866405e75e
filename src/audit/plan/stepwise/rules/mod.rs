//! The rules for step plans: plain functions from the model to findings.

pub(super) mod commands;
pub(super) mod parts;
pub(super) mod waves;
