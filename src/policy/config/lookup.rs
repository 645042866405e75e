//! Finds the config that governs a path. The answer never depends on how the path was reached.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::{Config, parse};
use crate::Error;
use crate::audit::Audit;
use crate::request::ConfigChoice;
use crate::workspace::{self, ReadError, Source, Workspace, paths};

const FILE_NAME: &str = "docvitals.toml";

type Loaded = Result<Option<Arc<Config>>, Error>;

#[derive(Debug)]
pub(crate) struct Configs {
    cwd: PathBuf,
    /// The one config for every path, when the user chose it or chose none.
    fixed: Option<Arc<Config>>,
    by_folder: Mutex<FxHashMap<PathBuf, Loaded>>,
}

impl Configs {
    pub fn new(choice: &ConfigChoice, workspace: &Workspace) -> Result<Self, Error> {
        let mut configs = Self { cwd: workspace.cwd.clone(), fixed: None, by_folder: Mutex::default() };
        configs.fixed = match choice {
            ConfigChoice::Nearest => None,
            ConfigChoice::None => Some(Arc::default()),
            ConfigChoice::File(file) => {
                let file = workspace.locate(file);
                Some(configs.read(&file)?.ok_or_else(|| configs.unreadable(&file, &ReadError::Missing))?)
            }
        };
        Ok(configs)
    }

    /// The nearest config upward. A vault with none of its own takes the project's.
    pub fn of_target(&self, audit: Audit, target: &Path) -> Result<Arc<Config>, Error> {
        let folder = if audit == Audit::Plan { target.parent().unwrap_or(target) } else { target };
        match self.nearest(folder)? {
            None if audit == Audit::Vault => self.of_working_dir(),
            config => Ok(config.unwrap_or_default()),
        }
    }

    pub fn of_working_dir(&self) -> Result<Arc<Config>, Error> {
        Ok(self.nearest(&self.cwd)?.unwrap_or_default())
    }

    /// Whether any config above the path excludes it. The outermost is asked first, so one in an excluded folder is never read.
    pub fn exclude(&self, path: &Path, is_folder: bool) -> Result<bool, Error> {
        let excludes =
            |config: &Config| path.strip_prefix(&config.folder).is_ok_and(|it| config.exclude.matches(it, is_folder));
        if let Some(fixed) = &self.fixed {
            return Ok(excludes(fixed));
        }
        for folder in path.ancestors().skip(1).collect::<Vec<_>>().into_iter().rev() {
            if self.load(folder)?.is_some_and(|config| excludes(&config)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The config in exactly this folder.
    pub fn load(&self, folder: &Path) -> Loaded {
        if self.fixed.is_some() {
            return Ok(self.fixed.clone());
        }
        let mut by_folder = self.by_folder.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(loaded) = by_folder.get(folder) {
            return loaded.clone();
        }
        let file = folder.join(FILE_NAME);
        // A folder that cannot be searched is the walk's to report.
        let loaded = if file.exists() { self.read(&file) } else { Ok(None) };
        by_folder.entry(folder.to_owned()).or_insert(loaded).clone()
    }

    fn nearest(&self, folder: &Path) -> Loaded {
        folder.ancestors().find_map(|folder| self.load(folder).transpose()).transpose()
    }

    fn read(&self, file: &Path) -> Loaded {
        let text = match workspace::read_bytes(file).and_then(workspace::decode) {
            Ok(text) => text,
            Err(ReadError::Missing) => return Ok(None),
            Err(cause) => return Err(self.unreadable(file, &cause)),
        };
        let keys = parse::parse(&Arc::new(Source::new(file.to_owned(), text)), &paths::relative(file, &self.cwd))?;
        let config = Config::new(file.parent().unwrap_or(file), keys);
        config.map(|config| Some(Arc::new(config))).map_err(|cause| self.unreadable(file, &cause))
    }

    fn unreadable(&self, file: &Path, cause: &dyn std::fmt::Display) -> Error {
        let message = format!("{} cannot be read: {cause}", paths::relative(file, &self.cwd));
        Error::new(message, "Mend the config, or pass --no-config.")
    }
}
