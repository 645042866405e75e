//! Which files a `.planning/` directory or a workstream holds.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::de::IgnoredAny;

use super::Log;
use crate::Error;
use crate::ErrorKind;
use crate::audit::roadmap::catalogue as rule;
use crate::audit::roadmap::dialect::Dialect;
use crate::audit::roadmap::{CONSISTENCY, PRESENCE};
use crate::audit::{Context, Extent};
use crate::finding::{Finding, Location, Severity};
use crate::tree::{DirEntry, ReadError, Source, Tree, paths};

const WORKSTREAMS: &str = "workstreams";

pub(super) struct Folder<'a> {
    context: &'a Context<'a>,
    pub path: &'a Path,
    entries: Vec<DirEntry>,
    /// For a workstream, the `.planning/` directory, which answers for the files that they share.
    pub shared: Option<&'a Path>,
    pub has_workstreams: bool,
    /// The folders in `phases/`.
    pub phases: Vec<DirEntry>,
}

/// How looking for a core file ended.
pub(super) enum Loaded {
    Text(Arc<Source>),
    Missing,
    Unreadable,
    Excluded,
    /// Another target answers for it.
    Elsewhere,
}

pub(in crate::audit::roadmap) fn workstreams(planning: &Path, tree: &Tree) -> Vec<PathBuf> {
    let entries = tree.list(&planning.join(WORKSTREAMS)).unwrap_or_default();
    entries.into_iter().filter(is_visible_folder).map(|entry| entry.path).collect()
}

impl<'a> Folder<'a> {
    pub fn open(path: &'a Path, context: &'a Context<'a>, log: &mut Log) -> Result<Self, Error> {
        let shown = context.tree.display(path);
        let entries = context.tree.list(path).map_err(|error| match error {
            ReadError::Missing => Error::new(
                ErrorKind::Target,
                format!("there is no directory {shown}"),
                "Start a project with /cad-new-project or /gsd-new-project, or name the folder that holds .planning/.",
            ),
            ReadError::Unreadable(cause) => Error::new(
                ErrorKind::Target,
                format!("{shown} cannot be read: {cause}"),
                "Check the directory's permissions.",
            ),
        })?;
        let is_workstream = paths::name(path) != ".planning";
        let shared = path.parent().filter(|it| is_workstream && paths::name(it) == WORKSTREAMS).and_then(Path::parent);
        let mut folder = Self { context, path, entries, shared, has_workstreams: false, phases: Vec::new() };
        folder.has_workstreams = folder.list(&path.join(WORKSTREAMS), PRESENCE, log).iter().any(is_visible_folder);
        folder.phases = folder.list(&path.join("phases"), CONSISTENCY, log);
        folder.phases.retain(|entry| is_visible_folder(entry) && !(context.excludes)(&entry.path));
        Ok(folder)
    }

    pub fn holds_only_shared_files(&self) -> bool {
        self.has_workstreams && !self.has("ROADMAP.md")
    }

    pub fn has(&self, name: &str) -> bool {
        self.entries.iter().any(|entry| entry.name == name)
    }

    /// Whether a close has left its archive here or, for a workstream, in the shared directory.
    pub fn has_archive(&self) -> bool {
        let in_shared = |name| self.shared.is_some_and(|shared| self.context.tree.exists(&shared.join(name)));
        ["MILESTONES.md", "milestones"].into_iter().any(|name| self.has(name) || in_shared(name))
    }

    /// The entries of a folder that need not exist.
    pub fn list(&self, path: &Path, check: &'static str, log: &mut Log) -> Vec<DirEntry> {
        if (self.context.excludes)(path) {
            return Vec::new();
        }
        let leaves = self.context.leaves_target(path);
        let cause = match self.context.tree.list(path) {
            Err(ReadError::Missing) => return Vec::new(),
            Err(ReadError::Unreadable(cause)) => cause,
            Ok(_) if leaves => "it is a symbolic link that leads out of the target".into(),
            Ok(entries) => return entries,
        };
        log.findings.push(Finding::unreadable(Location::whole(path), cause));
        log.gap(check, Extent::Part, format!("{}/ could not be read", paths::name(path)));
        Vec::new()
    }

    /// The archives of earlier milestones' requirements, and any other requirements file beside the core files.
    pub fn other_requirements_files(&self, log: &mut Log) -> Vec<PathBuf> {
        let mut entries = Vec::new();
        for root in std::iter::once(self.path).chain(self.shared) {
            let archive = self.list(&root.join("milestones"), CONSISTENCY, log);
            for milestone in archive.iter().filter(|entry| entry.is_dir) {
                entries.extend(self.list(&milestone.path, CONSISTENCY, log));
            }
            entries.extend(archive);
            entries.extend(self.list(root, CONSISTENCY, log));
        }
        let own = self.path.join("REQUIREMENTS.md");
        let is_wanted = |entry: &DirEntry| {
            !entry.is_dir && paths::is_markdown(&entry.path) && entry.name.to_ascii_uppercase().contains("REQUIREMENTS")
        };
        let paths = entries.into_iter().filter(is_wanted).map(|entry| entry.path);
        paths.filter(|path| *path != own && !(self.context.excludes)(path)).collect()
    }

    pub fn load(&self, name: &str, log: &mut Log) -> Loaded {
        let loaded = self.read(&self.path.join(name), log);
        log.sources.extend(loaded.source().cloned());
        loaded
    }

    /// The settings that apply here. Only the folder's own `config.json` is judged.
    pub fn config(&self, log: &mut Log) -> serde_json::Value {
        let own = self.read(&self.path.join("config.json"), log);
        log.findings.extend(own.source().and_then(invalid_config));
        let shared = self.shared.and_then(|shared| self.context.read(&shared.join("config.json")).ok());
        let objects = shared.iter().chain(own.source()).filter_map(|source| serde_json::from_str(source.text()).ok());
        objects.flat_map(|object: serde_json::Map<_, _>| object).collect()
    }

    pub fn missing(&self, name: &str, dialect: &Dialect, is_minor: bool) -> Finding {
        let is_ignored = self.context.tree.is_ignored_by_git(&self.path.join(name));
        let help = match self.entries.iter().find(|entry| entry.name != name && entry.name.eq_ignore_ascii_case(name)) {
            Some(entry) => format!("Rename {} to {name}.", entry.name),
            None if is_ignored => "Copy it from the checkout that has it, and commit it with `git add --force`.".into(),
            None if self.has_archive() && matches!(name, "ROADMAP.md" | "REQUIREMENTS.md") => {
                "Write it for the next milestone, or restore it from git.".into()
            }
            None => format!("Restore it from git, or write it with {}.", dialect.new_project_command),
        };
        let location = Location::whole(self.path.join(name));
        let cause = if is_ignored { "; git ignores it, so it may never have been committed" } else { "" };
        let finding = Finding::new(&rule::MISSING_DOC, location, name, format!("{name} is missing{cause}"), help);
        if is_minor { finding.with_severity(Severity::Minor) } else { finding }
    }

    fn read(&self, path: &Path, log: &mut Log) -> Loaded {
        if (self.context.excludes)(path) {
            return Loaded::Excluded;
        }
        match self.context.read(path) {
            Ok(source) => Loaded::Text(source),
            Err(ReadError::Missing) => Loaded::Missing,
            Err(cause) => {
                log.findings.push(Finding::unreadable(Location::whole(path), cause));
                log.gap(PRESENCE, Extent::Part, format!("{} could not be read", paths::name(path)));
                Loaded::Unreadable
            }
        }
    }
}

impl Loaded {
    pub fn source(&self) -> Option<&Arc<Source>> {
        if let Self::Text(source) = self { Some(source) } else { None }
    }

    /// Why the checks that need the file cannot run, worded to follow its name.
    pub fn absence(&self) -> Option<&'static str> {
        match self {
            Self::Text(_) | Self::Elsewhere => None,
            Self::Missing => Some("is missing"),
            Self::Unreadable => Some("could not be read"),
            Self::Excluded => Some("is excluded by the config"),
        }
    }
}

fn is_visible_folder(entry: &DirEntry) -> bool {
    entry.is_dir && !entry.name.starts_with('.')
}

fn invalid_config(source: &Arc<Source>) -> Option<Finding> {
    let text = source.text();
    let error = serde_json::from_str::<IgnoredAny>(text).err()?;
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let start = text.floor_char_boundary(line_start + error.column().saturating_sub(1));
    let location = Location::new(source, start..source.line_span(start).end);
    let cause = error.to_string();
    let message = format!("config.json is not JSON: {}", cause.split(" at line ").next().unwrap_or_default());
    let help = "Fix the syntax here. JSON allows no comments and no comma before a closing bracket.";
    Some(Finding::new(&rule::INVALID_CONFIG, location, "config.json", message, help))
}
