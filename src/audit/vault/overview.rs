//! A vault as the reports and pictures show it.

use std::path::PathBuf;

#[derive(Debug, Clone, Default)]
pub(crate) struct Overview {
    pub features: Vec<FeatureView>,
    /// The audit was an unscoped one of a Spine vault, with git history at hand.
    pub earns_timestamp: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct FeatureView {
    pub repo: String,
    pub name: String,
    /// A finding at or under this folder is the feature's.
    pub folder: PathBuf,
    pub notes: usize,
}
