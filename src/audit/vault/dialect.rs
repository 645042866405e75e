//! What a Spine vault and a plain Obsidian vault are each held to.

use crate::Severity;

use super::{COVERAGE, DUPLICATES, INTEGRITY, MEMORY, STALENESS, TAGS};

#[derive(Debug)]
pub(super) struct Dialect {
    pub name: &'static str,
    pub checks: &'static [&'static str],
    /// Notes are sorted into repo folders and features, and each feature has a hub.
    pub has_features: bool,
    pub needs_type_tags: bool,
    pub reports_ambiguous_links: bool,
    pub invalid_frontmatter: Severity,
}

pub(super) static SPINE: Dialect = Dialect {
    name: "spine",
    checks: &[COVERAGE, STALENESS, DUPLICATES, INTEGRITY, TAGS, MEMORY],
    has_features: true,
    needs_type_tags: true,
    reports_ambiguous_links: true,
    invalid_frontmatter: Severity::Major,
};

pub(super) static OBSIDIAN: Dialect = Dialect {
    name: "obsidian",
    checks: &[INTEGRITY, TAGS],
    has_features: false,
    needs_type_tags: false,
    reports_ambiguous_links: false,
    invalid_frontmatter: Severity::Minor,
};
