//! Reads a directory tree that is drawn in a fence, with lines or with indentation alone.

use super::{Mention, words};
use crate::audit::docs::model::{Cited, Form, PathReference};

const BRANCHES: [&str; 6] = ["├", "└", "┣", "|--", "`--", "+--"];
/// No real tree is deeper, and the limit keeps the paths of a hostile one short.
const DEEPEST: usize = 40;

struct Entry<'t> {
    /// The column at which the name starts.
    depth: usize,
    name: &'t str,
    has_branch: bool,
    /// Nothing but a comment follows the name.
    is_alone: bool,
}

/// `None` if the lines are not a tree.
pub(super) fn entries<'t>(lines: &[&'t str]) -> Option<Vec<Mention<'t>>> {
    let entries: Vec<_> = lines.iter().filter_map(|line| entry(line)).collect();
    if !is_tree(&entries) {
        return None;
    }
    if is_sample_name(entries[0].name) {
        return Some(Vec::new());
    }
    let has_top_line = entries[1..].iter().all(|entry| entry.depth > entries[0].depth);
    let mut mentions = Vec::new();
    let mut parents: Vec<&Entry<'_>> = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        while parents.pop_if(|parent| parent.depth >= entry.depth).is_some() {}
        parents.push(entry);
        let names = parents.iter().take(DEEPEST).map(|entry| entry.name.trim_start_matches("./").trim_matches('/'));
        let names: Vec<_> = names.filter(|name| !["", "."].contains(name)).collect();
        let is_literal = names.iter().flat_map(|name| name.split('/')).all(is_file_name);
        let is_word = !entry.name.contains(['.', '/']) && !entry.is_alone;
        if names.is_empty() || !is_literal || is_word || parents.len() > DEEPEST || has_top_line && index == 0 {
            continue;
        }
        let form =
            Form::TreeEntry { has_top_line: has_top_line && !["", "."].contains(&entries[0].name.trim_matches('/')) };
        let cited =
            PathReference { is_folder: entry.name.ends_with('/'), ..PathReference::new(&names.join("/"), form) };
        mentions.push((entry.name, Cited::Path(cited)));
    }
    Some(mentions)
}

fn entry(line: &str) -> Option<Entry<'_>> {
    let is_drawing = |c: char| c.is_whitespace() || "|`+-\\".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    let text = line.trim_start_matches(is_drawing);
    let drawing = crate::text::before(line, text);
    // An icon may stand before the name.
    let text = text.trim_start_matches(|c: char| c == ' ' || !c.is_ascii() && !c.is_alphanumeric());
    let mut parts = text.split_whitespace();
    let name = parts.next().filter(|name| !name.starts_with('#') && !name.starts_with("//"))?;
    Some(Entry {
        depth: drawing.chars().count(),
        name,
        has_branch: BRANCHES.iter().any(|branch| drawing.contains(branch)),
        is_alone: parts.next().is_none_or(|next| !next.starts_with(char::is_alphanumeric)),
    })
}

fn is_tree(entries: &[Entry<'_>]) -> bool {
    let looks_like_path =
        |entry: &&Entry<'_>| entry.name.contains(['.', '/']) && entry.name.split('/').all(is_file_name);
    let paths = entries.iter().filter(looks_like_path).count();
    if entries.iter().any(|entry| entry.has_branch) {
        return paths * 2 >= entries.len();
    }
    let has_nesting = entries.windows(2).any(|pair| pair[0].name.ends_with('/') && pair[1].depth > pair[0].depth);
    has_nesting && paths * 5 >= entries.len() * 4
}

/// A tree under a name such as `myproject/` or `your-app/` shows how any project may look.
fn is_sample_name(name: &str) -> bool {
    let name = name.to_ascii_lowercase().replace(['-', '_', '/'], "");
    let rest = name.strip_prefix("my").or_else(|| name.strip_prefix("your"));
    rest.is_some_and(|rest| ["project", "app", "repo", "package", "plugin", "skill", "service"].contains(&rest))
}

/// Web frameworks have folders such as `[id]` and `(shop)`.
fn is_file_name(name: &str) -> bool {
    !name.starts_with("..") && words::is_plain(&name.replace(['[', ']', '(', ')', '@'], ""))
}
