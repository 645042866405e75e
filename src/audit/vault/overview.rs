//! A vault as the reports and pictures show it.

use std::path::PathBuf;

use super::model::{Feature, Vault};

#[derive(Debug, Clone, Default)]
pub(crate) struct Overview {
    pub features: Vec<FeatureView>,
    /// Whether the vault is sorted into features, as a Spine vault is.
    pub has_features: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct FeatureView {
    pub repo: String,
    pub name: String,
    /// A finding at or under this folder is the feature's.
    pub folder: PathBuf,
    pub notes: usize,
}

impl Overview {
    pub(super) fn of(vault: &Vault<'_>) -> Self {
        let view = |feature: &Feature| FeatureView {
            repo: feature.repo().into(),
            name: feature.name().into(),
            folder: vault.folder(&feature.address),
            notes: feature.hubs.len() + feature.docs.len(),
        };
        Self { features: vault.features_in_view().map(view).collect(), has_features: vault.dialect.has_features }
    }
}
