//! The editor's open texts and folders, and how it names places in them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use docvitals::{Location, files};
use gen_lsp_types::{Position, Range, Uri};

use super::uri;

#[derive(Default)]
pub struct Documents {
    /// By the path that the library gives each, which may not be the editor's.
    open: BTreeMap<PathBuf, Document>,
    folders: Vec<Folder>,
}

pub struct Document {
    pub uri: String,
    pub version: Option<i32>,
    pub text: String,
}

struct Folder {
    spelt: PathBuf,
    real: PathBuf,
}

impl Documents {
    /// Opens a text or replaces it, and gives its path. A text that is no file's is passed over.
    pub fn set(&mut self, document: Document) -> Option<PathBuf> {
        let path = self.path_of(&document.uri).map(Path::to_owned).or_else(|| locate(&document.uri))?;
        self.open.insert(path.clone(), document);
        Some(path)
    }

    pub fn close(&mut self, uri: &str) {
        self.open.retain(|_, document| document.uri != uri);
    }

    pub fn add_folder(&mut self, uri: &str) {
        self.folders.extend(uri::to_path(uri).map(|spelt| Folder { real: files::real(&spelt), spelt }));
    }

    pub fn remove_folder(&mut self, uri: &str) {
        let removed = uri::to_path(uri);
        self.folders.retain(|folder| Some(&folder.spelt) != removed.as_ref());
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Path, &Document)> {
        self.open.iter().map(|(path, document)| (path.as_path(), document))
    }

    pub fn get(&self, path: &Path) -> Option<&Document> {
        self.open.get(path)
    }

    /// The path of an open text.
    pub fn path_of(&self, uri: &str) -> Option<&Path> {
        self.iter().find(|(_, document)| document.uri == uri).map(|(path, _)| path)
    }

    /// The folder to run from: the file's own, else the first, as for a vault's note opened from a repository.
    pub fn working_dir(&self, file: &Path) -> Option<&Path> {
        self.folder_of(file).or(self.folders.first()).map(|folder| folder.real.as_path())
    }

    /// A file's URI as the editor would spell it, since it takes another spelling for another file.
    pub fn uri_of(&self, path: &Path) -> Uri {
        if let Some(document) = self.get(path) {
            return Uri(document.uri.clone());
        }
        let spelt = self.folder_of(path).and_then(|it| Some(it.spelt.join(path.strip_prefix(&it.real).ok()?)));
        Uri(uri::from_path(spelt.as_deref().unwrap_or(path)))
    }

    /// A whole file is shown as its first line.
    pub fn range_of(&self, location: &Location) -> Range {
        let Some((start, end)) = location.utf16_range() else { return self.first_line(location.path()) };
        // The library does not count a byte-order mark. Most editors drop it too, but one that sends it counts it.
        let mark = usize::from(self.get(location.path()).is_some_and(|it| it.text.starts_with('\u{feff}')));
        let position = |at: docvitals::Position| Position {
            line: (at.line - 1) as u32,
            character: (at.column - 1 + if at.line == 1 { mark } else { 0 }) as u32,
        };
        Range { start: position(start), end: position(end) }
    }

    pub fn first_line(&self, path: &Path) -> Range {
        let line = self.get(path).and_then(|document| document.text.split(['\r', '\n']).next()).unwrap_or_default();
        Range { start: Position::default(), end: Position { line: 0, character: line.encode_utf16().count() as u32 } }
    }

    fn folder_of(&self, path: &Path) -> Option<&Folder> {
        self.folders.iter().filter(|folder| path.starts_with(&folder.real)).max_by_key(|folder| &folder.real)
    }
}

/// The path by which the library knows a file: links among its folders are followed, and its own name is kept.
pub fn locate(uri: &str) -> Option<PathBuf> {
    Some(files::locate(&uri::to_path(uri)?))
}
