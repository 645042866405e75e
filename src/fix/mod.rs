//! Everything that writes: fixes, the baseline and the vault's timestamp. It never prompts.

mod atomic;
mod baseline;
mod batch;
mod fixer;
mod lock;
mod splice;
mod timestamp;
mod write;

pub use baseline::record_baseline;
pub use batch::Batch;
pub use fixer::{Applied, Fixer, Proposal};
