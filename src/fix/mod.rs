//! Everything that writes: fixes, the baseline and the vault's timestamp. It never prompts.

mod atomic;
mod baseline;
mod fixer;
mod lock;
mod splice;
mod timestamp;

pub use baseline::record_baseline;
pub use fixer::{Fixer, Proposal};
