//! What git knows of a checkout. It knows no audit.

mod git;

pub(crate) use git::{Git, GitError};
