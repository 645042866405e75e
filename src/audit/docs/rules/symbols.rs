//! `stale-symbol`.

use rustc_hash::FxHashSet;

use super::{Inquiry, Results};
use crate::audit::docs::catalogue::STALE_SYMBOL;
use crate::audit::docs::model::Cited;
use crate::audit::docs::past::NameSearch;
use crate::audit::docs::{kind, names};

/// Variables that other tools read. They go on working after the repository's own code stops naming them.
#[rustfmt::skip]
const OTHER_TOOLS: &[&str] = &[
    "RUST_", "CARGO_", "NODE_", "NPM_", "GITHUB_", "GH_", "GIT_", "AWS_", "XDG_", "CGO_", "JAVA_", "CMAKE_", "OTEL_",
    "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "NO_COLOR", "LD_", "UV_", "DOCKER_", "SSL_", "CLAUDE_CODE_",
];

pub(super) fn check(inquiry: &Inquiry<'_>, results: &mut Results) {
    let mut citations = inquiry.citations.clone();
    citations.retain(|citation| {
        matches!(citation.reference.cited, Cited::Symbol)
            && !OTHER_TOOLS.iter().any(|start| citation.text().starts_with(start))
    });
    if citations.is_empty() || !inquiry.wants(&STALE_SYMBOL) {
        return;
    }
    let absent = inquiry.present.absent_symbols(&citations.iter().map(|citation| citation.text()).collect());
    if absent.is_empty() {
        return;
    }
    citations.retain(|citation| absent.contains(citation.text()));
    let by_bytes: rustc_hash::FxHashMap<_, _> = absent.iter().map(|name| (name.as_bytes(), *name)).collect();
    let names_in = |code: &[u8]| -> FxHashSet<&str> {
        names::outside_comments(code).filter_map(|word| by_bytes.get(word).copied()).collect()
    };
    inquiry.with_past(&STALE_SYMBOL, results, |past, findings| {
        let mut search = NameSearch::new(past, |path| names::is_program(path) && !kind::is_foreign(path), &names_in);
        for citation in citations {
            let name = citation.text();
            let Some(gone) = citation.moments(past).into_iter().find_map(|since| search.gone(name, since)) else {
                continue;
            };
            let event = format!("`{name}` was removed from {}", gone.file);
            let help = "The code no longer has this name anywhere. Name what took its place, or remove the mention.";
            findings.push(citation.stale(&STALE_SYMBOL, event, past.removal(gone.commit), help));
        }
    });
}
