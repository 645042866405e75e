//! Matches checkouts to the vault's repo folders.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::audit::Context;
use crate::audit::vault::files::TopLevel;
use crate::audit::vault::settings;
use crate::tree::{checkout, paths};

pub(crate) struct Repos {
    /// By the name of the repo's folder in the vault.
    pub checkouts: BTreeMap<String, PathBuf>,
    /// The folder for the working directory's repository, or why there is none.
    pub current: Result<String, String>,
    /// The working directory's repository by its name, when the vault has no folder for it and lies outside it.
    pub newcomer: Option<(String, PathBuf)>,
    pub notices: Vec<String>,
}

impl Default for Repos {
    fn default() -> Self {
        Self { checkouts: BTreeMap::new(), current: Err(String::new()), newcomer: None, notices: Vec::new() }
    }
}

impl Repos {
    pub fn find(top: &TopLevel, context: &Context<'_>) -> Self {
        let mut repos = Self::default();
        for (name, checkout) in &settings::checkouts(context) {
            if top.folder(name).is_none() {
                repos.notices.push(format!("a checkout is given for `{name}`, but the vault has no such folder"));
            }
            repos.checkouts.insert(top.folder(name).unwrap_or(name).into(), checkout.clone());
        }
        let cwd = &context.tree.cwd;
        let repository = checkout::repository(cwd);
        let is_here = |checkout: &PathBuf| cwd.starts_with(checkout) && checkout::repository(checkout) == repository;
        let mapped = repos.checkouts.iter().filter(|(_, it)| is_here(it)).max_by_key(|(_, it)| it.as_os_str().len());
        if let Some((repo, _)) = mapped {
            return Self { current: Ok(repo.clone()), ..repos };
        }
        let root = repository.unwrap_or(cwd);
        let name = repository
            .and_then(|root| context.cache.histories.origin_name(root))
            .unwrap_or_else(|| paths::name(root).into());
        repos.current = match top.folder(&name).or_else(|| top.folder(&paths::name(&checkout::main(root)))) {
            Some(repo) => {
                repos.checkouts.entry(repo.into()).or_insert_with(|| root.to_owned());
                Ok(repo.into())
            }
            None if repository.is_some() => {
                repos.newcomer = (!top.root.starts_with(root)).then(|| (name.clone(), root.to_owned()));
                Err(format!("the vault has no folder for this repository, `{name}`"))
            }
            None => Err("the working directory is in no git checkout".into()),
        };
        repos
    }
}
