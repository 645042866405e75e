//! What git knows of a checkout, as of any revision. It knows no audit.

mod cache;
pub(crate) mod changes;
mod files;
mod last_commit;
mod log;
mod mass_renames;
mod moves;
mod past;
mod renames;
mod timeline;
mod window;

pub(crate) use cache::{Histories, LoadedHistory};
pub(crate) use files::FileHistory;
pub(crate) use last_commit::last_commit;
pub(crate) use log::{Change, Commit, CommitInfo, Size, Status};
pub(crate) use moves::Moves;
pub(crate) use past::History;
pub(crate) use timeline::{Content, PathChange, Timeline};
