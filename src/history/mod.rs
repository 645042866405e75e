//! What git knows of a checkout. It knows no audit.

pub(crate) mod changes;
pub(crate) mod checkout;
mod files;
mod git;
mod log;
mod past;

pub(crate) use files::FileHistory;
pub(crate) use git::{Git, GitError};
pub(crate) use log::{Change, Commit, Size, Status};
pub(crate) use past::History;
