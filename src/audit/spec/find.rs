//! Finds folders of features, and the features in one.

use std::path::{Path, PathBuf};

use super::model::Dialect;
use crate::Error;
use crate::audit::{Audit, Found, Search, Walked};
use crate::tree::{DirEntry, ReadError, Tree, checkout, paths};

const KIRO: &str = ".kiro/specs";
const SPEC_KIT: &str = "specs";
/// People sort features into folders such as `archive/2025/`.
const DEPTH_AT_MOST: usize = 3;
const DOCUMENTS: [&str; 6] = ["spec.md", "requirements.md", "bugfix.md", "tasks.md", "design.md", "plan.md"];

/// A feature before it is read.
pub(super) struct Folder {
    /// Its path from the folder of features.
    pub name: String,
    pub path: PathBuf,
    /// An error means that it may be a feature, but there is no telling.
    pub entries: Result<Vec<DirEntry>, ReadError>,
}

pub(super) fn named(folder: Option<&Path>, search: &mut Search<'_>) -> Result<(), Error> {
    let tree = search.tree;
    let root = checkout::repository(&tree.cwd).unwrap_or(&tree.cwd);
    let mut start = folder.map_or_else(|| root.to_owned(), |folder| tree.locate_folder(folder));
    if tree.is_file(&start) {
        start.pop();
    }
    let has_features = |folder: &PathBuf| holds_features(folder, tree);
    let mut targets: Vec<_> = [start.join(KIRO), start.join(SPEC_KIT)].into_iter().filter(has_features).collect();
    let mut scope = None;
    if targets.is_empty() {
        let own = Folder::new(&start, &start, tree);
        let enclosing = enclosing_target(&start, tree);
        let parent = start.parent().filter(|_| own.has_feature_files()).map(Path::to_owned);
        targets.extend(enclosing.or(parent).or(Some(start.clone()).filter(has_features)));
        scope = Some(start.clone()).filter(|start| !targets.contains(start));
    }
    let is_in_scope = |target| features(target, tree).iter().any(|feature| feature.path.starts_with(&start));
    if targets.is_empty() || scope.is_some() && !is_in_scope(&targets[0]) {
        let shown = tree.display(&start);
        let problem = if tree.exists(&start) { "holds no Kiro or spec-kit feature" } else { "does not exist" };
        let hint = match checkout::upward(&start).any(|folder| tree.is_dir(&folder.join("openspec"))) {
            true => "OpenSpec has a checker of its own: run `openspec validate`.",
            false => "Features are in .kiro/specs/NAME/ or specs/NNN-NAME/. If yours are elsewhere, name their folder.",
        };
        return search.add_named(Found::new(Audit::Spec, &start).failing(format!("{shown} {problem}"), hint));
    }
    for target in targets {
        search.add_named(Found { asked_for: Vec::from_iter(scope.clone()), ..Found::new(Audit::Spec, target) })?;
    }
    Ok(())
}

pub(super) fn in_folder(walked: &Walked, search: &mut Search<'_>) -> Result<(), Error> {
    let tree = search.tree;
    for_file(&walked.start, false, search)?;
    let project = checkout::repository(&walked.start).unwrap_or(&walked.start);
    // Many projects keep `.kiro/` out of git, so it is asked for by name.
    let kiro = walked.folders.iter().map(|folder| folder.join(KIRO)).filter(|folder| tree.is_dir(folder));
    for folder in kiro.chain(walked.folders.iter().cloned()).filter(|folder| is_target(folder, tree)) {
        if tree.real(&folder).starts_with(project) {
            search.add_unless_excluded(Found::new(Audit::Spec, &folder).within(&tree.real(&folder)))?;
        } else {
            search.pass_over(&folder, "link", "to features outside the project not followed");
        }
    }
    Ok(())
}

pub(super) fn for_file(path: &Path, _is_named: bool, search: &mut Search<'_>) -> Result<(), Error> {
    let Some(target) = enclosing_target(path, search.tree) else { return Ok(()) };
    search.add_unless_excluded(Found::new(Audit::Spec, &target).within(&search.tree.real(&target)))
}

pub(super) fn project_folder(target: &Path) -> &Path {
    target.ancestors().nth(if target.ends_with(KIRO) { 2 } else { 1 }).unwrap_or(target)
}

fn enclosing_target(path: &Path, tree: &Tree) -> Option<PathBuf> {
    checkout::upward(path).find(|folder| is_target(folder, tree)).map(Path::to_owned)
}

/// Whether a search should take the folder. Many other things are called `specs`.
fn is_target(folder: &Path, tree: &Tree) -> bool {
    if folder.ends_with(KIRO) {
        return !features(folder, tree).is_empty();
    }
    let is_feature = |entry: &DirEntry| number(&entry.name).is_some() && tree.exists(&entry.path.join("spec.md"));
    folder.ends_with(SPEC_KIT) && tree.list(folder).is_ok_and(|entries| entries.iter().any(is_feature))
}

fn holds_features(folder: &Path, tree: &Tree) -> bool {
    let is_direct = |feature: &Folder| !feature.name.contains('/') && feature.has_feature_files();
    is_target(folder, tree) || features(folder, tree).iter().any(is_direct)
}

/// The features in a target, in the order of their paths.
pub(super) fn features(target: &Path, tree: &Tree) -> Vec<Folder> {
    let mut features = Vec::new();
    let mut waiting = vec![(Folder::new(target, target, tree), 0)];
    while let Some((folder, depth)) = waiting.pop() {
        let has_documents = DOCUMENTS.iter().any(|name| folder.file(name).is_some());
        let is_expected = target.ends_with(KIRO) || folder.number().is_some();
        let is_unlisted = matches!(folder.entries, Err(ReadError::Unreadable(_)));
        if depth > 0 && (folder.has_feature_files() || is_expected && (has_documents || is_unlisted)) {
            features.push(folder);
        } else if depth < DEPTH_AT_MOST {
            let inner = folder.entries.iter().flatten().rev();
            let inner = inner.filter(|entry| entry.is_dir && !entry.is_symlink && !entry.name.starts_with('.'));
            waiting.extend(inner.map(|entry| (Folder::new(&entry.path, target, tree), depth + 1)));
        }
    }
    features
}

pub(super) fn dialect(target: &Path, features: &[Folder]) -> Dialect {
    let is_spec_kit = features.iter().any(|feature| feature.dialect() == Some(Dialect::SpecKit));
    if is_spec_kit && !target.ends_with(KIRO) { Dialect::SpecKit } else { Dialect::Kiro }
}

/// The number that opens a spec-kit folder's name: `004`, `004-2` or `20250131-094500`. A date alone is not a number.
pub(super) fn number(name: &str) -> Option<&str> {
    let is_number = |part: &&str| !part.is_empty() && part.bytes().all(|c| c.is_ascii_digit());
    let lengths: Vec<_> = name.split('-').take_while(is_number).map(str::len).collect();
    let is_numbered = matches!(lengths[..], [3, ..] | [4] | [8, 6]);
    is_numbered.then(|| &name[..lengths.iter().sum::<usize>() + lengths.len() - 1])
}

impl Folder {
    fn new(path: &Path, target: &Path, tree: &Tree) -> Self {
        Self { name: paths::relative(path, target), path: path.to_owned(), entries: tree.list(path) }
    }

    /// The file of this name, in any letter case.
    pub fn file(&self, name: &str) -> Option<&Path> {
        let entry = self.entries.iter().flatten().rfind(|entry| entry.name.eq_ignore_ascii_case(name))?;
        Some(&entry.path)
    }

    pub fn first_document(&self) -> PathBuf {
        DOCUMENTS.iter().find_map(|name| self.file(name)).unwrap_or(&self.path).to_owned()
    }

    pub fn requirements_file(&self, dialect: Dialect) -> Option<&Path> {
        self.file(dialect.requirements_file()).or(self.file("bugfix.md").filter(|_| dialect == Dialect::Kiro))
    }

    /// The dialect whose requirements file it has, if it has only one of them.
    pub fn dialect(&self) -> Option<Dialect> {
        let mut dialects = Dialect::ALL.into_iter().filter(|dialect| self.requirements_file(*dialect).is_some());
        dialects.next().filter(|_| dialects.next().is_none())
    }

    pub fn number(&self) -> Option<&str> {
        number(paths::split(&self.name).1)
    }

    /// Whether its files show it to be a feature, wherever it lies. OpenSpec's folders have a `spec.md` alone.
    fn has_feature_files(&self) -> bool {
        let has = |name| self.file(name).is_some();
        let is_numbered = number(&paths::name(&self.path)).is_some();
        has("spec.md") && (is_numbered || has("tasks.md") || has("plan.md"))
            || (has("requirements.md") || has("bugfix.md")) && (has("tasks.md") || has("design.md"))
    }
}
