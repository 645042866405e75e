//! Which guides cite some source files.

use std::path::PathBuf;

use rustc_hash::FxHashMap;

use super::documents::Documents;
use super::model::{Cited, Document, PathReference};
use super::present::Present;
use crate::audit::{Citing, Context, Found};
use crate::tree::paths;
use crate::{Error, Location};

pub(super) fn find(found: &Found, files: &[PathBuf], context: &Context<'_>) -> Result<Vec<Citing>, Error> {
    let mut by_name = FxHashMap::<String, Vec<(&PathBuf, String)>>::default();
    for file in files.iter().filter(|file| file.starts_with(&found.path)) {
        by_name.entry(paths::name(file).into()).or_default().push((file, paths::relative(file, &found.path)));
    }
    if by_name.is_empty() {
        return Ok(Vec::new());
    }
    let present = Present::new(&found.path, context.tree);
    let mut citing = Vec::new();
    for document in Documents::read(found, &present, context)?.audited {
        for reference in &document.references {
            let Cited::Path(cited) = &reference.cited else { continue };
            let namesakes = by_name.get(paths::split(&cited.path).1).into_iter().flatten();
            for (file, _) in namesakes.filter(|(_, path)| means(cited, path, &document, &present)) {
                let location = Location::new(&document.source, reference.span.clone());
                citing.push(Citing { file: (*file).clone(), location, commits_behind: None });
            }
        }
    }
    Ok(citing)
}

/// The file may have been deleted. A shortened path means it only if no other file fits.
fn means(cited: &PathReference, file: &str, document: &Document, present: &Present<'_>) -> bool {
    match cited.places(document).into_iter().find(|(_, place)| place == file || present.exists(place)) {
        Some((_, place)) => place == file,
        None => cited.spellings().any(|tail| {
            paths::tails(file).any(|own| own == tail) && present.ending_with(tail).all(|other| other == file)
        }),
    }
}
