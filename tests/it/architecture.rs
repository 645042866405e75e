//! Holds the source to the invariants in `docs/architecture.md` that a search of its text can check.

use std::fs;
use std::path::Path;

use regex_lite::Regex;

/// A module may use only those before it.
#[rustfmt::skip]
const LAYERS: &[&str] = &[
    "error", "words", "text", "memo", "config_value", "markdown", "git", "tree", "files", "history", "cite", "judge",
    "finding", "audit", "report", "since", "policy", "request", "discover", "run", "session", "affected", "output", "fix",
];

#[test]
fn no_module_uses_a_later_one() {
    let exports = sources().into_iter().find(|(path, _)| path == "lib.rs").unwrap().1;
    let module_of = |name: &str| {
        let exported = Regex::new(&format!(r"pub use (\w+)::[^;]*\b{name}\b")).unwrap();
        LAYERS.iter().position(|layer| *layer == name).or_else(|| {
            let module = &exported.captures(&exports)?[1];
            LAYERS.iter().position(|layer| *layer == module)
        })
    };
    let import = Regex::new(r"crate::(\w+|\{[^}]*\})").unwrap();
    for (path, text) in library_sources().filter(|(path, _)| path != "lib.rs") {
        let own = module_of(path.split(['/', '.']).next().unwrap()).unwrap_or_else(|| panic!("add {path} to LAYERS"));
        for found in import.captures_iter(text.split("#[cfg(test)]\nmod tests").next().unwrap()) {
            for name in found[1].split([',', '{', '}']).map(str::trim).filter(|name| !name.is_empty()) {
                let used = LAYERS.iter().position(|layer| *layer == name).or_else(|| module_of(name));
                assert!(used.is_some_and(|used| used <= own), "{path} uses `{name}`, which is in a later layer");
            }
        }
    }
}

#[test]
fn no_audit_imports_another() {
    for audit in docvitals::Audit::all().map(docvitals::Audit::name) {
        let others: Vec<_> =
            docvitals::Audit::all().map(docvitals::Audit::name).filter(|name| *name != audit).collect();
        let folder = format!("audit/{audit}/");
        assert_absent(&format!(r"audit::({})\b", others.join("|")), |path| path.starts_with(&folder));
    }
}

#[test]
fn the_kind_of_an_audit_is_compared_only_by_the_lens() {
    assert_absent(r"[!=]= Audit::|matches!\([^)]*Audit::", |path| path != "output/lens.rs");
}

#[test]
fn only_the_tree_reads_files() {
    let may_use_disk = ["bin/", "tree/", "fix/", "judge/llm/cache.rs", "policy/config/schema.rs", "files.rs"];
    let pattern = r"\bfs::|File::open|\.(exists|is_dir|is_file|metadata|canonicalize|read_dir)\(\)";
    assert_absent(pattern, |path| !may_use_disk.iter().any(|start| path.starts_with(start)));
}

#[test]
fn only_a_source_parses_a_file() {
    // A link that is the whole value of a property is a text of its own, and not a file.
    assert_absent(r"Parsed::new", |path| !["tree/source.rs", "audit/vault/note/links.rs"].contains(&path));
}

#[test]
fn no_rule_asks_for_the_dialect() {
    assert_absent(r"is_spine|is_gsd|dialect\.name|dialect\(\)|options\.dialect", |path| path.contains("/rules/"));
}

#[test]
fn no_format_takes_a_message_apart() {
    assert_absent(r"(message|subject|help)(\(\))?\.(r?split|strip_|starts_with|contains)", |path| {
        path.starts_with("output/")
    });
}

#[track_caller]
fn assert_absent(pattern: &str, applies_to: impl Fn(&str) -> bool) {
    let pattern = Regex::new(pattern).unwrap();
    for (path, text) in sources().into_iter().filter(|(path, _)| applies_to(path)) {
        assert!(!pattern.is_match(&text), "{path} has `{}`", pattern.find(&text).unwrap().as_str());
    }
}

fn library_sources() -> impl Iterator<Item = (String, String)> {
    sources().into_iter().filter(|(path, _)| !path.starts_with("bin/"))
}

/// Each file's path from `src/`, and its code without the comments.
fn sources() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut sources = Vec::new();
    for entry in ignore::Walk::new(&root).map(Result::unwrap) {
        if entry.path().extension().is_some_and(|ending| ending == "rs") {
            let path = entry.path().strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
            let text = fs::read_to_string(entry.path()).unwrap();
            let code: Vec<_> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
            sources.push((path, code.join("\n")));
        }
    }
    sources
}
