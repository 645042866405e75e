//! The vault audit.
