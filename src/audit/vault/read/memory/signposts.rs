//! Finds the signposts in memory files: a path after `**Spine note:**`, or any path to a hub.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use percent_encoding::percent_decode_str;
use rustc_hash::FxHashSet;

use crate::audit::vault::files::Files;
use crate::audit::vault::model::Signpost;
use crate::audit::vault::read::layout::Layout;
use crate::markdown::label;
use crate::tree::{Source, Tree, paths};

const INDEX: &str = "MEMORY.md";
const LOADED_LINES: usize = 200;
const LOADED_BYTES: usize = 25_000;
/// A path may hold spaces, so this many places before its end are tried as its start.
const STARTS_TRIED: usize = 4;

pub(super) fn read(sources: &[Arc<Source>], files: &Files<'_>, layout: &Layout, tree: &Tree) -> Vec<Signpost> {
    let hubs: FxHashSet<_> = layout.features.iter().flat_map(|feature| &feature.hubs).collect();
    let locate = |written: &str| locate(written, &files.listing().root, tree);
    let is_hub = |written: &&str| files.listing().at(&locate(written)).is_some_and(|id| hubs.contains(&id));
    let index = sources.iter().find(|source| paths::name(source.path()) == INDEX);
    let mut signposts = Vec::new();
    for source in sources {
        let document = source.document();
        let mut lines = document.lines().peekable();
        while let Some(line) = lines.next() {
            let labelled = label::within_line(line, "spine note").and_then(|rest| {
                let is_wrapped = rest.trim().is_empty();
                path_opening(if is_wrapped { lines.next_if(|it| it.trim_start().starts_with('`'))? } else { rest })
            });
            let written = labelled.map_or_else(|| unlabelled(line, is_hub), |path| vec![path]);
            signposts.extend(written.into_iter().map(|written| {
                let (span, target) = (source.span_of(written), locate(written));
                Signpost {
                    unloaded_line: index.and_then(|index| unloaded_line(index, source, span.start)),
                    source: Arc::clone(source),
                    leads_to_a_file: !is_remote(&plain_path(&percent_decode_str(written).decode_utf8_lossy()))
                        && tree.is_file(&target),
                    target,
                    home: tree.home.clone().filter(|_| written.starts_with('~')),
                    span,
                }
            }));
        }
    }
    signposts
}

/// A relative path starts at the vault's root.
fn locate(written: &str, vault: &Path, tree: &Tree) -> PathBuf {
    let place = |path: &str| {
        let path = plain_path(path);
        let whole = tree.expand(&path, vault);
        // On Windows, merely looking at `//host/share` contacts the host and offers it the user's credentials.
        if is_remote(&path) && !whole.starts_with(vault) { whole } else { tree.locate(&whole) }
    };
    let literal = place(written);
    let is_literal = !is_remote(&plain_path(written)) && tree.is_saved(&literal);
    if is_literal { literal } else { place(&percent_decode_str(written).decode_utf8_lossy()) }
}

/// The path with `/` between its names, and without a `file:` scheme or a variable.
fn plain_path(written: &str) -> String {
    let path = written.replace('\\', "/");
    let starts_with_drive = |path: &&str| matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    let path = match path.strip_prefix("file://") {
        Some(rest) => {
            let rest = rest.strip_prefix("localhost").unwrap_or(rest);
            rest.strip_prefix('/').filter(starts_with_drive).unwrap_or(rest)
        }
        None => &path,
    };
    let after = |starts: &[&str]| starts.iter().find_map(|start| path.strip_prefix(start));
    match after(&["$HOME/", "%USERPROFILE%/", "$env:USERPROFILE/"]) {
        Some(rest) => format!("~/{rest}"),
        None => after(&["$SPINE_VAULT_PATH/", "${SPINE_VAULT_PATH}/", "{vault}/"]).unwrap_or(path).to_owned(),
    }
}

fn is_remote(path: &str) -> bool {
    path.starts_with("//") || path.starts_with("/??/")
}

/// The path that a text opens with: in backticks, as a link's destination, or bare.
fn path_opening(text: &str) -> Option<&str> {
    let text = text.trim_start();
    let quoted = || Some(text.strip_prefix('`')?.split_once('`')?.0.trim());
    let linked = || Some(text.strip_prefix('[')?.split_once("](")?.1.trim_start_matches('<')).and_then(up_to_ending);
    let bare = || up_to_ending(text).filter(|path| path.split(' ').next().is_some_and(|it| it.contains(['/', '\\'])));
    quoted().or_else(linked).or_else(bare).filter(|path| path.contains(['/', '\\']))
}

fn up_to_ending(text: &str) -> Option<&str> {
    Some(&text[..text.to_ascii_lowercase().find(".md")? + 3])
}

fn unlabelled<'a>(line: &'a str, is_hub: impl Fn(&&'a str) -> bool) -> Vec<&'a str> {
    let hub_ending = |part: &'a str| {
        let starts = part.rmatch_indices([' ', '`', '(', '<', '"']).map(|(at, _)| &part[at + 1..]).chain([part]);
        starts
            .filter(|path| path.split(' ').next().is_some_and(|it| it.contains(['/', '\\'])))
            .take(STARTS_TRIED)
            .find(&is_hub)
    };
    line.split_inclusive(".md").filter(|part| part.ends_with(".md")).filter_map(hub_ending).collect()
}

fn unloaded_line(index: &Arc<Source>, source: &Arc<Source>, offset: usize) -> Option<usize> {
    let is_unloaded = |offset| index.line(offset) > LOADED_LINES || offset >= LOADED_BYTES;
    let is_whole = |at: &usize| !index.text()[..*at].ends_with(|c: char| c.is_alphanumeric() || "-_".contains(c));
    let mention = || index.text().match_indices(&*paths::name(source.path())).map(|(at, _)| at).find(is_whole);
    let offset = if Arc::ptr_eq(index, source) { offset } else { mention()? };
    is_unloaded(offset).then(|| index.line(offset))
}

#[cfg(test)]
mod tests {
    #[test]
    fn windows_spellings_become_plain_paths() {
        for (written, plain) in [
            ("file:///C:/Notes/Docks.md", "C:/Notes/Docks.md"),
            ("file://localhost/srv/Docks.md", "/srv/Docks.md"),
            (r"C:\Notes\Docks.md", "C:/Notes/Docks.md"),
            (r"%USERPROFILE%\Notes\Docks.md", "~/Notes/Docks.md"),
        ] {
            assert_eq!(super::plain_path(written), plain);
        }
        assert!(super::is_remote(&super::plain_path(r"\\host\share\Docks.md")));
    }
}
