//! What an audit is given to find its targets, and where it puts them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Audit, Configuration, Options, Shape};
use crate::tree::Tree;
use crate::{Error, ErrorKind, words};

pub(crate) struct Search<'a> {
    pub tree: &'a Tree,
    pub options: &'a Options,
    pub configs: &'a dyn Configuration,
    pub discovery: Discovery,
}

/// What the one walk of a folder met. It leaves out what git ignores and what the config excludes.
#[derive(Debug, Default)]
pub(crate) struct Walked {
    pub start: PathBuf,
    /// The user typed the folder's name, and not `.` or `..`.
    pub is_named: bool,
    /// The start and the folders below it.
    pub folders: Vec<PathBuf>,
    /// The vault around the start and those below it, each with whether it is marked as Spine's.
    pub vaults: BTreeMap<PathBuf, bool>,
    /// The Markdown files that are not symbolic links.
    pub markdown: Vec<PathBuf>,
}

/// A target to audit.
#[derive(Debug, Clone)]
pub(crate) struct Found {
    pub audit: Audit,
    pub path: PathBuf,
    pub origin: Origin,
    /// See `Context::boundary`.
    pub boundary: Option<PathBuf>,
    /// For an audit that can take a part of its target, the files and folders that were asked for.
    pub asked_for: Vec<PathBuf>,
    /// Why it cannot be audited, although it was meant.
    pub error: Option<Error>,
    pub notice: Option<String>,
    /// A search came upon it, and it is of a kind that the first release did not find. It never causes exit status 2.
    pub is_incidental: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    /// A search of paths came upon it.
    Search,
    /// It is the target of its audit's own command.
    Command,
    /// It was given as text, and has no file.
    Text,
}

#[derive(Debug, Default)]
pub(crate) struct Discovery {
    pub found: Vec<Found>,
    /// Each file or folder that may hold a target and could not be looked into, with the cause.
    pub unseen: Vec<String>,
    /// How many things were left out, by their noun and the words for what happened to them.
    passed_over: BTreeMap<(&'static str, &'static str), usize>,
}

impl Search<'_> {
    pub fn add(&mut self, found: Found) {
        log::debug!("found the {} {}", found.audit.description().noun, self.tree.display(&found.path));
        self.discovery.found.push(found);
    }

    /// Adds a target that a search came upon. If the config excludes it, it is only counted.
    pub fn add_unless_excluded(&mut self, found: Found) -> Result<(), Error> {
        if self.is_excluded(&found)? {
            self.exclude(&found.path);
        } else {
            self.add(found);
        }
        Ok(())
    }

    /// Adds the one target of a command. If the config excludes it, that is an error, since nothing is checked.
    pub fn add_named(&mut self, mut found: Found) -> Result<(), Error> {
        if self.is_excluded(&found)? {
            let message = format!("{} is excluded by docvitals.toml", self.tree.display(&found.path));
            found.error =
                Some(Error::new(ErrorKind::Target, message, "Take it out of `exclude`, or pass --no-config."));
        }
        self.add(Found { origin: Origin::Command, ..found });
        Ok(())
    }

    pub fn exclude(&mut self, path: &Path) {
        self.pass_over(path, "path", "excluded by docvitals.toml");
    }

    /// Counts something for the notice "2 `noun`s `outcome`".
    pub fn pass_over(&mut self, path: &Path, noun: &'static str, outcome: &'static str) {
        log::debug!("{}: {noun} {outcome}", self.tree.display(path));
        *self.discovery.passed_over.entry((noun, outcome)).or_default() += 1;
    }

    pub fn could_not_look_into(&mut self, path: &Path, cause: impl std::fmt::Display) {
        self.discovery.unseen.push(format!("could not look into {}: {cause}", self.tree.display(path)));
    }

    fn is_excluded(&self, found: &Found) -> Result<bool, Error> {
        self.configs.excludes(&found.path, found.audit.description().shape != Shape::File)
    }
}

impl Walked {
    /// Whether the innermost vault around a file is marked as Spine's. `None` if the file is in no vault.
    pub fn vault_is_spine(&self, file: &Path) -> Option<bool> {
        file.ancestors().find_map(|folder| self.vaults.get(folder)).copied()
    }
}

impl Found {
    pub fn new(audit: Audit, path: impl Into<PathBuf>) -> Self {
        Self {
            audit,
            path: path.into(),
            origin: Origin::Search,
            boundary: None,
            asked_for: Vec::new(),
            error: None,
            notice: None,
            is_incidental: false,
        }
    }

    pub fn within(self, boundary: &Path) -> Self {
        Self { boundary: Some(boundary.to_owned()), ..self }
    }

    pub fn failing(self, message: String, hint: &str) -> Self {
        Self { error: Some(Error::new(ErrorKind::Target, message, hint)), ..self }
    }
}

impl Discovery {
    pub fn notices(&self) -> Vec<String> {
        let counts = self.passed_over.iter();
        let counts = counts.map(|((noun, outcome), count)| format!("{} {outcome}", words::count(*count, noun)));
        counts.chain(self.unseen.iter().cloned()).collect()
    }
}
