//! Repoints a dead link.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::audit::vault::files::{FileId, Files, Guess, Likeness};
use crate::audit::vault::note::{NoteLink, Place};
use crate::finding::Fix;
use crate::markdown::LinkSyntax;
use crate::text::{Span, span_within};

const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'%').add(b'(').add(b')').add(b'<').add(b'>').add(b'"');

/// Whether a link can hold this name.
pub(crate) fn can_spell(name: &str) -> bool {
    !name.contains(|c: char| matches!(c, '#' | '|' | '^' | '`') || c.is_control())
        && !["[[", "]]", "%%"].iter().any(|mark| name.contains(mark))
        && !name.ends_with([']', '\\'])
        && name.trim() == name
}

/// See [`Files::certain_match`] for `home`.
pub(crate) fn repoint(files: &Files<'_>, from: FileId, link: &NoteLink, home: &str, guess: &Guess) -> Option<Fix> {
    let destination = link.destination();
    let target = files.certain_match(&destination.path, from, home, guess).filter(|target| *target != from)?;
    let source = files.source(from)?;
    let span = link.path_span(source.text())?;
    let name = files.shortest_link(target);
    // In a property, a quote or a backslash would have to be escaped to suit the YAML around it.
    let is_property = matches!(link.place, Place::Property | Place::DerivedFrom);
    let keeps_anchor = files.note(target).is_none_or(|note| note.anchors.has(&destination.fragment));
    if !can_spell(name) || !keeps_anchor || is_property && name.contains(['"', '\'', '\\']) {
        return None;
    }
    let path = match link.syntax {
        LinkSyntax::Wiki => name.to_owned(),
        LinkSyntax::Markdown => markdown_path(files, from, target),
    };
    let mut edits = Vec::from_iter(label_span(source.text(), link, &span).map(|label| (label, path.clone())));
    edits.push((span, path));
    // The alias was chosen to fit its sentence, so it stays as the link's label.
    let whole = &source.text()[link.span.clone()];
    if guess.likeness == Likeness::Alias && whole.starts_with("[[") && whole.ends_with("]]") && !whole.contains('|') {
        let (end, bar) = (link.span.end - 2, if link.is_in_table { "\\|" } else { "|" });
        edits.push((end..end, format!("{bar}{}", destination.path)));
    }
    Some(Fix::edit(format!("Link to {name}"), source, edits))
}

/// The link's label, if that only repeats the path. A bare name may be a word of the sentence, so it stays.
fn label_span(text: &str, link: &NoteLink, path: &Span) -> Option<Span> {
    let (whole, written) = (&text[link.span.clone()], &text[path.clone()]);
    let label = match link.syntax {
        LinkSyntax::Wiki => whole.strip_suffix("]]")?.split_once('|')?.1,
        LinkSyntax::Markdown => whole.strip_prefix('[')?.rsplit_once("](")?.0.trim_matches('`'),
    };
    (label == written && written.contains(['/', '.'])).then(|| span_within(text, label))
}

/// A path from the note's folder, which other programs follow as Obsidian does.
fn markdown_path(files: &Files<'_>, from: FileId, target: FileId) -> String {
    let folders: Vec<_> = files.file(from).folder().split_terminator('/').collect();
    let names: Vec<_> = files.file(target).address.split('/').collect();
    let shared = folders.iter().zip(&names).take_while(|(a, b)| a == b).count();
    let path = "../".repeat(folders.len() - shared) + &names[shared..].join("/");
    let path = if files.resolve(&path, from).is_some_and(|it| it.file == target) { path } else { format!("./{path}") };
    let escape =
        |c: char| if c.is_ascii() { utf8_percent_encode(&c.to_string(), ESCAPED).to_string() } else { c.into() };
    path.chars().map(escape).collect()
}
