//! Words a stale path's finding, and writes the new path in the way that the document wrote the old one.

use super::paths::PathCitation;
use crate::audit::docs::catalogue::STALE_PATH;
use crate::audit::docs::model::Form;
use crate::audit::docs::past::{GonePath, Past};
use crate::text::{Span, span_within};
use crate::tree::paths;
use crate::{Finding, Fix};

pub(super) fn stale_path(path: PathCitation<'_>, gone: &GonePath, past: &Past<'_>) -> Finding {
    let slash = if gone.is_folder { "/" } else { "" };
    let old = format!("`{}{slash}`", gone.path);
    let place = past.new_place(gone);
    let (event, help) = match &place {
        Some(place) => (
            format!("{old} was moved to `{}{slash}`", place.path),
            "Cite the new path, if the line still holds for it.",
        ),
        None => (format!("{old} was removed"), "Cite what took its place, or remove the mention."),
    };
    let fix = place.filter(|place| place.is_certain).and_then(|place| fix(path, &gone.path, &place.path));
    path.citation.stale(&STALE_PATH, event, past.removal(gone.commit), help).with_fix(fix)
}

/// An entry of a tree has no fix, because it may belong on another branch now.
fn fix(path: PathCitation<'_>, old: &str, new: &str) -> Option<Fix> {
    let PathCitation { citation, cited } = path;
    let source = &citation.document.source;
    let written = citation.text().matches(cited.path.as_str()).next()?;
    let needs_no_escape = new.chars().all(|c| c.is_alphanumeric() || "/._-+".contains(c));
    if matches!(cited.form, Form::TreeEntry { .. }) || !needs_no_escape {
        return None;
    }
    let start = cited.places(citation.document).into_iter().find(|(_, place)| place == old).map(|(start, _)| start);
    let is_relative = cited.is_link()
        || cited.path.starts_with("../")
        || source.text()[..source.span_of(written).start].ends_with("./");
    // A shortened path starts in the folder that it leaves out.
    let start = start.or_else(|| old.strip_suffix(cited.path.as_str())).unwrap_or_default().trim_end_matches('/');
    let mut replacement = if paths::is_within(new, start) || is_relative {
        path_from(start, new)
    } else if cited.form == Form::Argument {
        return None;
    } else {
        new.to_owned()
    };
    if written.starts_with("./") && !replacement.starts_with("../") {
        replacement.insert_str(0, "./");
    }
    let mut edits = vec![(source.span_of(written), replacement.clone())];
    if cited.is_link() {
        edits.extend(label_edit(source.text(), citation.reference.span.start, [(written, &replacement), (old, new)]));
    }
    Some(Fix::edit(format!("Change `{written}` to `{replacement}`"), source, edits))
}

/// A label that spells out the old path, or its file's name, changes with its link.
fn label_edit(text: &str, target_start: usize, spellings: [(&str, &str); 2]) -> Option<(Span, String)> {
    let label = text[..target_start].strip_suffix("](")?.rsplit(['[', '\n']).next()?;
    let label = label.trim_matches(['`', '*']).trim_start_matches("./");
    let names = (paths::split(spellings[0].0).1, paths::split(spellings[0].1).1);
    let (_, new) = spellings.into_iter().chain([names]).find(|(old, _)| old.trim_start_matches("./") == label)?;
    let new = new.trim_start_matches("./");
    (new != label).then(|| (span_within(text, label), new.to_owned()))
}

fn path_from(folder: &str, file: &str) -> String {
    let shared = paths::folders(file).find(|shared| paths::is_within(folder, shared)).unwrap_or_default();
    let steps_up = folder[shared.len()..].split('/').filter(|name| !name.is_empty()).count();
    "../".repeat(steps_up) + file[shared.len()..].trim_start_matches('/')
}
