//! Where a code host can show a finding: on a real file, by its path from the repository's root.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::tree::{Tree, checkout, paths};
use crate::{Finding, Location, Position, Report, Target};

/// Resolves the locations of one report, looking once for each path.
pub(in crate::output) struct Places<'a> {
    tree: &'a Tree,
    root: &'a Path,
    real_paths: FxHashMap<PathBuf, PathBuf>,
    first_files: FxHashMap<PathBuf, Option<PathBuf>>,
}

pub(in crate::output) struct Place {
    /// With `/`: from the root when it is under it, else absolute.
    pub path: String,
    pub is_in_repository: bool,
    pub range: Option<(Position, Position)>,
}

/// The findings of all targets. A host drops what is past its limits, so the worst must come first.
pub(in crate::output) fn worst_first(report: &Report) -> Vec<(&Target, &Finding)> {
    let mut findings: Vec<_> =
        report.targets.iter().flat_map(|target| target.findings.iter().map(move |it| (target, it))).collect();
    findings.sort_by_key(|(_, finding)| Reverse(finding.severity));
    findings
}

impl<'a> Places<'a> {
    pub fn new(report: &'a Report) -> Self {
        let of_first_target = || checkout::repository(&report.targets.first()?.path);
        let root = checkout::repository(&report.tree.cwd).or_else(of_first_target).unwrap_or(&report.tree.cwd);
        Self { tree: &report.tree, root, real_paths: FxHashMap::default(), first_files: FxHashMap::default() }
    }

    pub fn of(&mut self, location: &Location) -> Place {
        Place { range: location.range(), ..self.of_path(location.path()) }
    }

    /// GitHub shows nothing on a symbolic link, so links are followed.
    pub fn of_path(&mut self, path: &Path) -> Place {
        let real = self.real_paths.entry(path.to_owned()).or_insert_with(|| self.tree.real(path));
        Place { path: paths::relative(real, self.root), is_in_repository: real.starts_with(self.root), range: None }
    }

    /// For a folder or a missing file, the nearest file of the target, on which the finding can be shown.
    pub fn stand_in(&mut self, target: &Target, location: &Location) -> Option<Place> {
        if location.text().is_some() || self.tree.is_file(location.path()) {
            return None;
        }
        let mut folders = location.path().ancestors().take_while(|folder| folder.starts_with(&target.path));
        let file = folders.find_map(|folder| {
            self.first_files.entry(folder.to_owned()).or_insert_with(|| first_file(folder, self.tree)).clone()
        })?;
        Some(self.of_path(&file))
    }
}

impl Place {
    /// `path:line`, or the path alone.
    pub fn label(&self) -> String {
        self.range.map_or_else(|| self.path.clone(), |(start, _)| format!("{}:{}", self.path, start.line))
    }
}

/// Markdown goes first and hidden files last, as the likeliest to be committed.
fn first_file(folder: &Path, tree: &Tree) -> Option<PathBuf> {
    let files = tree.list(folder).ok()?.into_iter().filter(|entry| !entry.is_dir && !entry.is_symlink);
    let rank = |path: &PathBuf| (paths::name(path).starts_with('.'), !paths::is_markdown(path), path.clone());
    files.map(|entry| entry.path).min_by_key(rank)
}
