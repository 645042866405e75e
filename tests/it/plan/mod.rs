//! The plan audit.
