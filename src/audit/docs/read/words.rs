//! Tells whether one word has the shape of a path or of a symbol.

use super::Mention;
use crate::audit::docs::model::{Cited, Form, PathReference};
use crate::audit::docs::names;
use crate::cite::CitedPath;
use crate::tree::paths;

const SHORTEST_SYMBOL: usize = 5;
const LONGEST_SYMBOL: usize = 100;

/// A path in inline code or in a command, where it may be a bare name.
pub(super) fn path(word: &str, form: Form) -> Option<Mention<'_>> {
    if word.contains(char::is_whitespace) {
        return None;
    }
    // `@docs/api.md` is an import in an agent's file, but `@scope/name` is a package.
    let word = word.strip_prefix('@').filter(|rest| paths::split(rest).1.contains('.')).unwrap_or(word);
    let cited = CitedPath::read(word);
    let from_root = CitedPath::read(cited.written.strip_prefix('/').unwrap_or(cited.written));
    let has_stem = !paths::split(&cited.path).1.starts_with('.');
    let is_path =
        from_root.certainty().is_some() || names::is_program(&cited.path) && has_stem && is_plain(&cited.path);
    // `/review` is a command or a route, and `/api/users` is a route.
    let is_route = cited.path.starts_with('/') && !cited.has_form_of_path();
    let is_relative_only = cited.path.split('/').all(|name| ["", ".", ".."].contains(&name));
    (is_path && cited.repo.is_none() && !is_route && !is_relative_only)
        .then(|| (cited.written, Cited::Path(PathReference::new(&cited.path, form))))
}

/// Outside code, a path needs both a folder and an ending, unless it is set in bold. A symbol must be in bold.
pub(super) fn in_prose(word: &str) -> Option<Mention<'_>> {
    if !word.contains(['/', '*', '@']) {
        return None;
    }
    let word = word.trim_start_matches(['(', '"', '“', '\'']);
    let word = word.trim_end_matches([')', '"', '”', '\'', '.', ',', ';', ':', '!', '?']);
    let bold =
        word.strip_prefix("**").and_then(|rest| rest.strip_suffix("**")).map(|inner| inner.trim_end_matches(':'));
    let word = bold.unwrap_or(word);
    let has_form = CitedPath::read(word).has_form_of_path();
    if has_form && (bold.is_some() || word.starts_with('@') || word.trim_end_matches('/').contains('/')) {
        return path(word, Form::Text);
    }
    // Products have names such as `PowerShell`, so a capital at the start is not enough here.
    let is_name = is_symbol(word) && (word.contains('_') || word.starts_with(char::is_lowercase));
    (bold.is_some() && is_name).then_some((word, Cited::Symbol))
}

/// The symbols in inline code that is one name, call or assignment, such as `Cart::add_item(sku)` or `$API_URL`.
pub(super) fn symbols(code: &str) -> Vec<Mention<'_>> {
    // A name after `@` is left out. It is most often a framework's decorator, which outlives its last use here.
    let code = code.trim_start_matches(['$', '.', '#']);
    let code = code
        .strip_prefix('<')
        .filter(|tag| tag.starts_with(char::is_uppercase) && tag.contains(char::is_lowercase))
        .unwrap_or(code);
    let end = code.find(|c: char| !c.is_ascii_alphanumeric() && !"_.:#".contains(c)).unwrap_or(code.len());
    let (chain, rest) = code.split_at(end);
    let is_whole = rest.is_empty()
        || rest.starts_with(['(', '='])
        || [">", "/>", " />"].contains(&rest)
        || rest.starts_with(" = ");
    if !is_whole {
        return Vec::new();
    }
    chain.split(['.', ':', '#']).filter(|name| is_symbol(name)).map(|name| (name, Cited::Symbol)).collect()
}

/// Whether a word has a shape that prose lacks: `snake_case`, `UPPER_CASE`, `camelCase` or `HTTPServer`.
pub(super) fn is_symbol(word: &str) -> bool {
    let bytes = word.as_bytes();
    let has_hump = bytes.windows(2).any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
    let follows_acronym = bytes
        .windows(4)
        .any(|run| run[..2].iter().all(u8::is_ascii_uppercase) && run[2..].iter().all(u8::is_ascii_lowercase));
    (SHORTEST_SYMBOL..=LONGEST_SYMBOL).contains(&word.len())
        && bytes.iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b'_')
        && !bytes[0].is_ascii_digit()
        && !word.ends_with('_')
        && (word.trim_start_matches('_').contains('_') || has_hump || follows_acronym)
}

/// Whether a name has no placeholder, wildcard or other mark in it.
pub(super) fn is_plain(name: &str) -> bool {
    name.chars().all(|c| c.is_alphanumeric() || "._-+".contains(c))
}
