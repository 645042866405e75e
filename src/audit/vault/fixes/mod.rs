//! The edits that fix a finding. Each is offered only where one edit is plainly right, and none deletes anything.

pub(super) mod hub;
pub(super) mod link;
pub(super) mod listed_path;
pub(super) mod tag;
