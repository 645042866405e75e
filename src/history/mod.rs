//! What git knows of a checkout. It knows no audit.

pub(crate) mod changes;
mod git;

pub(crate) use git::{Git, GitError};
