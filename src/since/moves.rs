//! Pairs the documents that have gone with those that have appeared.
//!
//! Git's own rename detection does not see a file that was moved and not yet added, so contents are compared here.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::tree::{Step, Tree, paths};

/// A line that more of the vanished documents share, such as a template's heading, does not propose a pair.
const MOST_DOCUMENTS_WITH_A_LINE: usize = 50;

/// Where documents, and the folders that moved with them, were and are.
#[derive(Debug, Default)]
pub(crate) struct Moves {
    new_by_old: BTreeMap<PathBuf, PathBuf>,
    old_by_new: BTreeMap<PathBuf, PathBuf>,
}

struct Document {
    path: PathBuf,
    /// A hash of each different line that is not blank, in order of value.
    lines: Vec<u64>,
}

impl Moves {
    pub(super) fn between(past: &Tree, present: &Tree, root: &Path) -> Self {
        let mut moves = Self::default();
        let vanished = documents_only_in(past, present, root);
        if vanished.is_empty() {
            return moves;
        }
        let appeared = documents_only_in(present, past, root);
        if appeared.is_empty() {
            return moves;
        }
        let (vanished, appeared) = (read_all(vanished, past), read_all(appeared, present));
        for (old, new) in likely_pairs(&vanished, &appeared) {
            if !moves.new_by_old.contains_key(old) && !moves.old_by_new.contains_key(new) {
                log::debug!("{} has moved to {}", present.display(old), present.display(new));
                moves.add(old, new);
                moves.add_folders(old, new, past, present);
            }
        }
        moves
    }

    /// Where a file or folder of the present was.
    pub fn old_path(&self, path: &Path) -> PathBuf {
        follow(&self.old_by_new, path)
    }

    /// Where a file or folder of the past is.
    pub fn new_path(&self, path: &Path) -> PathBuf {
        follow(&self.new_by_old, path)
    }

    fn add(&mut self, old: &Path, new: &Path) {
        self.new_by_old.entry(old.to_owned()).or_insert_with(|| new.to_owned());
        self.old_by_new.entry(new.to_owned()).or_insert_with(|| old.to_owned());
    }

    /// A folder has moved if it is new, and has a document from a folder that no longer holds any.
    fn add_folders(&mut self, old: &Path, new: &Path, past: &Tree, present: &Tree) {
        for (old, new) in old.ancestors().zip(new.ancestors()).skip(1) {
            if self.old_by_new.contains_key(new) || past.exists(new) || holds_documents(old, present) {
                break;
            }
            self.add(old, new);
        }
    }
}

fn follow(moves: &BTreeMap<PathBuf, PathBuf>, path: &Path) -> PathBuf {
    let moved = path.ancestors().find_map(|start| Some(moves.get(start)?.join(path.strip_prefix(start).ok()?)));
    paths::tidy(moved.as_deref().unwrap_or(path))
}

fn documents_only_in(tree: &Tree, other: &Tree, root: &Path) -> Vec<PathBuf> {
    let mut documents = Vec::new();
    tree.walk(root, |entry| {
        if !entry.is_dir && paths::is_markdown(&entry.path) && !other.exists(&entry.path) {
            documents.push(entry.path.clone());
        }
        Step::Continue
    });
    documents
}

fn holds_documents(folder: &Path, tree: &Tree) -> bool {
    let mut has_one = false;
    tree.walk(folder, |entry| {
        has_one = paths::is_markdown(&entry.path);
        if has_one { Step::Stop } else { Step::Continue }
    });
    has_one
}

fn read_all(files: Vec<PathBuf>, tree: &Tree) -> Vec<Document> {
    let mut documents = Vec::new();
    for path in files {
        let Ok(bytes) = tree.read_bytes(&path) else { continue };
        let filled = bytes.split(|byte| *byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty());
        let mut lines: Vec<_> = filled.map(|line| FxBuildHasher.hash_one(line)).collect();
        lines.sort_unstable();
        lines.dedup();
        documents.push(Document { path, lines });
    }
    documents
}

/// The pairs that share at least half of their lines. The most alike come first, and of those the ones that kept
/// more of their path.
fn likely_pairs<'a>(vanished: &'a [Document], appeared: &'a [Document]) -> Vec<(&'a Path, &'a Path)> {
    let mut by_line = FxHashMap::<u64, Vec<usize>>::default();
    for (index, document) in vanished.iter().enumerate() {
        for key in document.keys() {
            by_line.entry(key).or_default().push(index);
        }
    }
    let mut pairs = Vec::new();
    for new in appeared {
        let sharing = new.keys().filter_map(|key| by_line.get(&key));
        let candidates: FxHashSet<_> =
            sharing.filter(|documents| documents.len() <= MOST_DOCUMENTS_WITH_A_LINE).flatten().collect();
        for old in candidates.into_iter().map(|index| &vanished[*index]) {
            let likeness = old.likeness(new);
            if likeness >= 50 {
                let kept_names = old.path.iter().rev().zip(new.path.iter().rev()).take_while(|(a, b)| a == b).count();
                pairs.push((Reverse((likeness, kept_names)), old.path.as_path(), new.path.as_path()));
            }
        }
    }
    pairs.sort_unstable();
    pairs.into_iter().map(|(_, old, new)| (old, new)).collect()
}

impl Document {
    /// Its lines, and its name, which is all that an empty document or a bare template has to be found by.
    fn keys(&self) -> impl Iterator<Item = u64> {
        self.lines.iter().copied().chain([FxBuildHasher.hash_one(self.path.file_name())])
    }

    /// The percentage of the two documents' lines that both have.
    fn likeness(&self, other: &Self) -> usize {
        let shared = self.lines.iter().filter(|line| other.lines.binary_search(line).is_ok()).count();
        (200 * shared).checked_div(self.lines.len() + other.lines.len()).unwrap_or(100)
    }
}
