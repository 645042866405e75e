//! Searches today's code for names.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Present;
use crate::audit::docs::{kind, names};
use crate::text::is_one_of;
use crate::tree::paths;

/// Prose, lock files and media. A name in one of these does not show that the code has it.
#[rustfmt::skip]
const NOT_CODE: &[&str] = &[
    "rst", "adoc", "lock", "lockb", "sum", "log", "map", "png", "jpg", "jpeg", "gif", "webp", "ico", "svg", "pdf", "mp3",
    "mp4", "mov", "wav", "zip", "gz", "jar", "wasm", "ttf", "otf", "woff", "woff2",
];
/// Git also takes a file for binary if it has a NUL byte this early.
const BINARY_PROBE: usize = 8000;

impl Present<'_> {
    /// Those of the symbols that the code has in no form. Frameworks derive `max_retries` from `MaxRetries`, and
    /// `APP_MAX_RETRIES` from that and a prefix, so such forms count too. So does `layer_2`, where the code has `layer_`.
    pub fn absent_symbols<'s>(&self, symbols: &FxHashSet<&'s str>) -> FxHashSet<&'s str> {
        let mut wanted: FxHashMap<Vec<u8>, AtomicBool> = FxHashMap::default();
        wanted.extend(symbols.iter().map(|symbol| (folded(symbol), AtomicBool::new(false))));
        let whole_names: FxHashSet<_> = wanted.keys().cloned().collect();
        let mut prefixes: FxHashMap<&[u8], AtomicBool> = FxHashMap::default();
        for (prefix, rest) in symbols.iter().flat_map(|symbol| split_prefix(symbol)) {
            wanted.entry(folded(rest)).or_default();
            prefixes.entry(prefix.as_bytes()).or_default();
        }
        for stem in symbols.iter().filter_map(|symbol| numbered_stem(symbol)) {
            prefixes.entry(stem.as_bytes()).or_default();
        }
        let unseen = AtomicUsize::new(whole_names.len());
        self.search_code(
            || unseen.load(Ordering::Relaxed) > 0,
            |code| {
                let mut key = Vec::new();
                let mut note = |word: &[u8]| {
                    fold_into(word, &mut key);
                    let is_first = wanted.get(&key).is_some_and(|seen| !seen.swap(true, Ordering::Relaxed));
                    if is_first && whole_names.contains(&key) {
                        unseen.fetch_sub(1, Ordering::Relaxed);
                    }
                };
                let is_separator = |byte: &u8| !byte.is_ascii_alphanumeric() && !matches!(byte, b'_' | b'-');
                for word in code.split(is_separator).filter(|word| word.len() > 1) {
                    note(word);
                    if word.contains(&b'-') {
                        names::identifiers(word).for_each(&mut note);
                    }
                    if (word[0].is_ascii_uppercase() || word.ends_with(b"_"))
                        && let Some(seen) = prefixes.get(word.strip_suffix(b"_").unwrap_or(word))
                    {
                        seen.store(true, Ordering::Relaxed);
                    }
                }
            },
        );
        let is_seen = |name: &str| wanted[&folded(name)].load(Ordering::Relaxed);
        let has_prefix = |prefix: &str| prefixes[prefix.as_bytes()].load(Ordering::Relaxed);
        let is_derived = |symbol: &str| {
            split_prefix(symbol).any(|(prefix, rest)| has_prefix(prefix) && is_seen(rest))
                || numbered_stem(symbol).is_some_and(has_prefix)
        };
        symbols.iter().copied().filter(|symbol| !is_seen(symbol) && !is_derived(symbol)).collect()
    }

    /// Those of the file names that end a string in a program. The program reads or writes such a file as it runs.
    pub fn names_in_strings<'n>(&self, file_names: &FxHashSet<&'n str>) -> FxHashSet<&'n str> {
        if file_names.is_empty() {
            return FxHashSet::default();
        }
        let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"._-".contains(byte);
        let programs = self.listing.files.par_iter().filter(|path| names::is_program(path) || path.ends_with(".sh"));
        let found = programs.filter_map(|path| self.bytes(path)).flat_map_iter(|code| {
            let strings = memchr::memchr2_iter(b'"', b'\'', &code).map(|quote| &code[..quote]);
            let last_names = strings.filter_map(|text| str::from_utf8(text.rsplit(|byte| !is_name(byte)).next()?).ok());
            last_names.filter_map(|name| file_names.get(name).copied()).collect::<Vec<_>>()
        });
        found.collect()
    }

    fn search_code(&self, is_needed: impl Fn() -> bool + Sync, search: impl Fn(&[u8]) + Sync) {
        self.listing.files.par_iter().for_each(|path| {
            if !is_needed() {
                return;
            }
            // A class or a command may be known by its file's name alone.
            search(path.as_bytes());
            if is_code(path)
                && !self.listing.symlinks.contains(path)
                && let Some(code) = self.bytes(path)
                && !code[..code.len().min(BINARY_PROBE)].contains(&0)
            {
                search(&code);
            }
        });
    }
}

fn is_code(path: &str) -> bool {
    let name = paths::split(path).1;
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
    let is_ours = name == "docvitals-baseline.json";
    !kind::is_document(name) && !is_one_of(ending, NOT_CODE) && !name.contains("-lock.") && !is_ours
}

/// `APP` and `MAX_RETRIES`, for the environment variable `APP_MAX_RETRIES`. The prefix may also be two words long.
fn split_prefix(symbol: &str) -> impl Iterator<Item = (&str, &str)> {
    let is_variable = !symbol.contains(char::is_lowercase);
    let cuts = symbol.match_indices('_').take(2).filter(move |_| is_variable);
    let splits = cuts.map(|(at, _)| (&symbol[..at], &symbol[at + 1..]));
    // A last word alone, such as `URL`, is in nearly all code.
    splits.filter(|(prefix, rest)| !prefix.contains('_') || rest.contains('_'))
}

/// `layer`, for `layer_2`.
fn numbered_stem(symbol: &str) -> Option<&str> {
    let (stem, number) = symbol.rsplit_once('_')?;
    number.parse::<u32>().is_ok().then_some(stem)
}

fn folded(name: &str) -> Vec<u8> {
    let mut key = Vec::new();
    fold_into(name.as_bytes(), &mut key);
    key
}

/// Drops letter case and the marks between words.
fn fold_into(name: &[u8], key: &mut Vec<u8>) {
    key.clear();
    for byte in name {
        if byte.is_ascii_alphanumeric() {
            key.push(byte.to_ascii_lowercase());
        }
    }
}
