//! Where some files and folders that are gone have been moved, by a commit or by `git mv`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::git::Git;
use crate::tree::{Tree, checkout, paths};

/// A file that has been moved more often than this is lost. The limit also ends a circle.
const MOST_MOVES: usize = 10;
/// Keeps a command line within what Windows allows.
const PATHS_IN_A_COMMAND: usize = 100;
const RENAMES: [&str; 6] = ["-z", "--name-status", "--relative", "--find-renames", "-l5000", "--diff-filter=RD"];

pub(crate) struct Moves<'a> {
    tree: &'a Tree,
    /// The last thing that happened to each file: its new path, or `None` if it was deleted.
    successors: BTreeMap<PathBuf, Option<PathBuf>>,
}

impl<'a> Moves<'a> {
    /// Asks git about those of the paths that are gone. Where git cannot answer, nothing has moved.
    pub fn of<'p>(paths: impl IntoIterator<Item = &'p Path>, tree: &'a Tree) -> Self {
        let mut moves = Self { tree, successors: BTreeMap::new() };
        let mut sought: Vec<PathBuf> = paths.into_iter().map(Path::to_owned).collect();
        let mut asked = BTreeSet::new();
        for _ in 0..MOST_MOVES {
            sought.retain(|path| !tree.is_saved(path));
            let mut by_repository = BTreeMap::<&Path, Vec<String>>::new();
            for gone in sought.iter().filter_map(|path| moves.gone_ancestors(path).last()) {
                if let Some(root) = checkout::repository(gone).filter(|_| asked.insert(gone.to_owned())) {
                    by_repository.entry(root).or_default().push(paths::relative(gone, root));
                }
            }
            for (root, gone) in by_repository {
                moves.ask(root, &gone);
            }
            sought = sought.iter().filter_map(|path| moves.next_place(path)).collect();
        }
        moves
    }

    /// Where a path is now, if it has moved. A file that was missing already moves with its folder.
    pub fn follow(&self, path: &Path) -> Option<PathBuf> {
        std::iter::successors(self.next_place(path), |path| self.next_place(path)).take(MOST_MOVES).last()
    }

    fn next_place(&self, path: &Path) -> Option<PathBuf> {
        if self.successors.is_empty() || self.tree.is_saved(path) {
            return None;
        }
        if let Some(Some(successor)) = self.successors.get(path) {
            return Some(successor.clone());
        }
        let moved_with = |folder| Some(paths::tidy(&self.moved_folder(folder)?.join(path.strip_prefix(folder).ok()?)));
        self.gone_ancestors(path).find_map(moved_with)
    }

    /// Git tracks only files. A folder has gone where one of its files went that kept its path within the folder.
    fn moved_folder(&self, folder: &Path) -> Option<&Path> {
        let mut within = self.successors.range(folder.to_owned()..).take_while(|(old, _)| old.starts_with(folder));
        within.find_map(|(old, new)| {
            let rest = old.strip_prefix(folder).ok()?;
            new.as_deref().filter(|new| new.ends_with(rest))?.ancestors().nth(rest.components().count())
        })
    }

    fn gone_ancestors<'p>(&self, path: &'p Path) -> impl Iterator<Item = &'p Path> {
        path.ancestors().take_while(|ancestor| !self.tree.is_saved(ancestor))
    }

    /// The staged changes come first and then the commits, newest first, so that the last word on a file counts.
    fn ask(&mut self, root: &Path, gone: &[String]) {
        let git = Git::new(root);
        let mut commands = vec![git.command(&["diff-index", "--cached"])];
        commands[0].args(RENAMES).args(["HEAD", "--"]);
        for some in gone.chunks(PATHS_IN_A_COMMAND) {
            let mut log = git.log();
            log.args(RENAMES).args(["--format=", "--full-diff", "HEAD", "--"]).args(some);
            commands.push(log);
        }
        for mut command in commands {
            self.read(&Git::output(&mut command).unwrap_or_default(), root, gone);
        }
    }

    fn read(&mut self, listing: &str, root: &Path, gone: &[String]) {
        let gone: BTreeSet<&str> = gone.iter().map(String::as_str).collect();
        let mut fields = listing.split('\0');
        while let (Some(status), Some(old)) = (fields.next(), fields.next()) {
            let new = if status.trim_start().starts_with('R') { fields.next() } else { None };
            // Of any other file, these commits may not show the last change.
            if gone.contains(old) || paths::folders(old).any(|folder| gone.contains(folder)) {
                self.successors.entry(root.join(old)).or_insert_with(|| new.map(|new| root.join(new)));
            }
        }
    }
}
