//! Grades on disk, a file each, named by a hash. It holds no plan text, and its faults only cost a request.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde_json::json;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use super::Endpoint;
use super::chat::{Grade, PROMPT, Question};
use crate::tree;

/// Part of every key. Grades from before the second version may be answers to a request that was cut.
const VERSION: u8 = 2;

pub(super) struct Cache<'a> {
    folder: Option<&'a Path>,
    model: &'a str,
}

impl<'a> Cache<'a> {
    pub fn of(endpoint: &'a Endpoint) -> Self {
        Self { folder: endpoint.cache.as_deref(), model: &endpoint.model }
    }

    pub fn get(&self, question: &Question<'_>) -> Option<Grade> {
        serde_json::from_slice(&tree::disk::read_bytes(&self.file(question)?).ok()?).ok()
    }

    pub fn put(&self, question: &Question<'_>, grade: Grade) {
        if let Some((folder, file)) = self.folder.zip(self.file(question)) {
            _ = write(folder, &file, grade);
        }
    }

    fn file(&self, question: &Question<'_>) -> Option<PathBuf> {
        let digest = Sha256::digest(json!([VERSION, PROMPT, self.model, question]).to_string());
        Some(self.folder?.join(digest.iter().map(|byte| format!("{byte:02x}")).collect::<String>()))
    }
}

/// By rename, so that a run at the same moment reads a whole grade or none.
fn write(folder: &Path, file: &Path, grade: Grade) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut staged = NamedTempFile::new_in(folder)?;
    serde_json::to_writer(&mut staged, &grade)?;
    staged.persist(file)?;
    Ok(())
}
