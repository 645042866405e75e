//! The roadmap audit.
