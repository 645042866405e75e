//! A document's mention of a file, and what has become of that file. It knows no audit.

pub(crate) mod forms;
mod group;
pub(crate) mod list;
mod lookup;
pub(crate) mod mentions;
mod path;
mod status;
pub(crate) mod tracked;

pub(crate) use group::Groups;
pub(crate) use list::{Firmness, ListedFile};
pub(crate) use lookup::Lookup;
pub(crate) use path::{Certainty, CitedPath, is_code};
pub(crate) use status::FileStatus;
