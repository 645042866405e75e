//! Decides whether a dead link can only have meant one file. A wrong fix makes the link resolve, so no later audit
//! would notice it: anything short of certainty stays a suggestion.

use super::spellings::MOST_FILES;
use super::{FileId, Files, Guess, Likeness};
use crate::audit::vault::fold;
use crate::audit::vault::kind::{self, Kind};
use crate::tree::paths;

impl Files<'_> {
    /// The file that a dead link to `path` in the note `from` surely meant. A file whose name has a prefix that the
    /// link lacks counts only within `home`, since each feature may have its own `Fix - Rounding`.
    pub fn certain_match(&self, path: &str, from: FileId, home: &str, guess: &Guess) -> Option<FileId> {
        let (folder, name) = paths::split(path);
        let name = name.strip_suffix(".md").unwrap_or(name);
        let is_meant = |id: &FileId| {
            let file = self.file(*id);
            let has_name = match guess.likeness {
                Likeness::Alias => return true,
                Likeness::Name => fold::has_same_words(name, file.title()),
                Likeness::Stem => {
                    file.is_note() && paths::is_within(&file.address, home) && lacks_only_a_prefix(name, file.title())
                }
                Likeness::Similar => false,
            };
            has_name && (!path.contains('/') || self.is_in_folder(*id, folder, from))
        };
        let meant: Vec<_> = guess.files.iter().copied().filter(is_meant).collect();
        match meant[..] {
            [only] if guess.files.len() < MOST_FILES => Some(only),
            [] if guess.likeness == Likeness::Name && path.contains('/') => self.moved_by_git(path, from),
            _ => None,
        }
    }

    fn is_in_folder(&self, id: FileId, folder: &str, from: FileId) -> bool {
        let file = self.file(id);
        let respelt = format!("{folder}/{}", paths::split(&file.address).1);
        let mut actual = file.folder().rsplit('/');
        self.resolve(&respelt, from).is_some_and(|target| target.file == id)
            || folder.rsplit('/').all(|name| actual.next().is_some_and(|other| fold::has_same_words(name, other)))
    }

    /// Where the vault's own history says that the file at this path went.
    fn moved_by_git(&self, path: &str, from: FileId) -> Option<FileId> {
        let root = &self.listing().root;
        let history = self.histories.of(root, self.tree).ok()?;
        let is_relative = path.starts_with("./") || path.starts_with("../");
        let folders = if is_relative { [self.file(from).folder(); 2] } else { ["", self.file(from).folder()] };
        let addresses = folders.map(|folder| super::names::follow(folder, path));
        let mut addresses = addresses.into_iter().flat_map(|address| [format!("{address}.md"), address]);
        let (old, file) = addresses.find_map(|old| history.files.get(&old, None).map(|file| (old, file)))?;
        self.listing().find(file.path).filter(|_| file.surely_moved_from(&old))
    }
}

/// Whether `title` is one of Spine's names, such as `2026-02-09 Fix - Rounding`, and `name` is that without its date
/// or its type. A date alone is not Spine's prefix: it tells one `Meeting` from the next.
fn lacks_only_a_prefix(name: &str, title: &str) -> bool {
    let Some((_, bare)) = Kind::of_name(title) else { return false };
    fold::has_same_words(name, kind::undated(title)) || fold::has_same_words(name, bare)
}
