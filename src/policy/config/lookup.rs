//! Finds the config that governs a path. The answer never depends on how the path was reached.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Config, parse};
use crate::audit::{Audit, Configuration, Settings, Shape};
use crate::memo::Memo;
use crate::tree::{self, ReadError, Source, Tree};
use crate::{Error, ErrorKind};

const FILE_NAME: &str = "docvitals.toml";

type Loaded = Result<Option<Arc<Config>>, Error>;

#[derive(Debug, Clone)]
pub(crate) enum ConfigChoice {
    Nearest,
    File(PathBuf),
    None,
}

#[derive(Debug)]
pub(crate) struct Configs {
    tree: Tree,
    /// The one config for every path, when the user chose it or chose none.
    fixed: Option<Arc<Config>>,
    by_folder: Memo<PathBuf, Loaded>,
}

impl Configs {
    pub fn new(choice: &ConfigChoice, tree: &Tree) -> Result<Self, Error> {
        let mut configs = Self { tree: tree.clone(), fixed: None, by_folder: Memo::default() };
        configs.fixed = match choice {
            ConfigChoice::Nearest => None,
            ConfigChoice::None => Some(Arc::default()),
            ConfigChoice::File(file) => Some(configs.read(&tree.locate(file))?),
        };
        Ok(configs)
    }

    /// The nearest config upward. A standalone target with none of its own takes the project's.
    pub fn of_target(&self, audit: Audit, target: &Path) -> Result<Arc<Config>, Error> {
        let config = match audit.description().shape {
            Shape::File => self.nearest(target.parent().unwrap_or(target))?,
            Shape::Folder => self.nearest(target)?,
            Shape::Standalone => match self.nearest(target)? {
                None => self.nearest(&self.tree.cwd)?,
                own => own,
            },
        };
        Ok(config.unwrap_or_default())
    }

    /// The config in exactly this folder.
    pub fn load(&self, folder: &Path) -> Loaded {
        if self.fixed.is_some() {
            return Ok(self.fixed.clone());
        }
        self.by_folder.get_or_compute(folder, || {
            let file = folder.join(FILE_NAME);
            // If the folder cannot be searched, the walk reports that.
            self.tree.is_saved(&file).then(|| self.read(&file)).transpose()
        })
    }

    fn nearest(&self, folder: &Path) -> Loaded {
        folder.ancestors().find_map(|folder| self.load(folder).transpose()).transpose()
    }

    /// Only the saved file counts, because a config that is still being typed would stop every audit.
    fn read(&self, file: &Path) -> Result<Arc<Config>, Error> {
        let shown = self.tree.display(file);
        let text = self.tree.read_bytes(file).and_then(tree::decode).map_err(|cause: ReadError| {
            let message = format!("{shown} cannot be read: {cause}");
            Error::new(ErrorKind::Config, message, "Fix the config, or pass --no-config.")
        })?;
        let keys = parse::parse(&Arc::new(Source::new(file.to_owned(), text)), &shown)?;
        log::debug!("using the config {shown}");
        Ok(Arc::new(Config::new(file.parent().unwrap_or(file), keys)))
    }
}

impl Configuration for Configs {
    fn settings(&self, folder: &Path) -> Result<Arc<Settings>, Error> {
        Ok(Arc::clone(&self.nearest(folder)?.unwrap_or_default().settings))
    }

    /// The outermost config is asked first, so a config inside an excluded folder is never read.
    fn excludes(&self, path: &Path, is_folder: bool) -> Result<bool, Error> {
        let folders: Vec<_> = path.ancestors().skip(1).collect();
        for folder in folders.into_iter().rev() {
            if self.load(folder)?.is_some_and(|config| config.excludes(path, is_folder)) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
