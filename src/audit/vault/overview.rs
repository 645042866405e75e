//! A vault as the reports and pictures show it.

use std::path::PathBuf;

use super::model::{Feature, Vault};

#[derive(Debug, Clone, Default)]
pub(crate) struct Overview {
    pub features: Vec<FeatureView>,
    /// It is a Spine vault, and whole git history was at hand. The policy also wants a full run.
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

impl Overview {
    pub(super) fn of(vault: &Vault<'_>) -> Self {
        let view = |feature: &Feature| FeatureView {
            repo: feature.repo().into(),
            name: feature.name().into(),
            folder: vault.folder(&feature.address),
            notes: feature.hubs.len() + feature.docs.len(),
        };
        let mut histories = vault.checkouts.values().filter_map(|it| it.history.as_ref().ok()).peekable();
        Self {
            features: vault.features_in_view().map(view).collect(),
            earns_timestamp: histories.peek().is_some() && histories.all(|history| history.cut_off.is_none()),
        }
    }
}
