//! Finds the words that may be paths in a stretch of running text: in its inline code, its prose and its links.

use percent_encoding::percent_decode_str;

use super::{Certainty, CitedPath};
use crate::markdown::page::Page;
use crate::markdown::{Link, LinkSyntax};
use crate::text::{Span, span_within};

pub(crate) struct PathMention {
    pub span: Span,
    /// See [`CitedPath::path`].
    pub path: String,
    pub certainty: Certainty,
}

/// The paths within `span`. `links` are all the links of the page, in order.
pub(crate) fn paths_in(page: &Page<'_>, links: &[Link<'_>], span: Span) -> Vec<PathMention> {
    let links = &links[links.partition_point(|link| link.span.start < span.start)..];
    let links = &links[..links.partition_point(|link| link.span.start < span.end)];
    let is_inside_link = |mention: &PathMention| {
        let earlier = &links[..links.partition_point(|link| link.span.start <= mention.span.start)];
        earlier.last().is_some_and(|link| link.span.end > mention.span.start)
    };
    let mut mentions = in_code(page, span.clone());
    mentions.extend(page.prose[span].split_whitespace().filter_map(|word| in_prose(page, word)));
    mentions.retain(|mention| !is_inside_link(mention));
    let visible_links = links.iter().filter(|link| !page.prose[link.span.clone()].trim().is_empty());
    mentions.extend(visible_links.filter_map(in_link));
    mentions
}

fn mention(word: &str, span: Span) -> Option<PathMention> {
    let cited = CitedPath::read(word);
    Some(PathMention { span, certainty: cited.certainty()?, path: cited.path })
}

fn in_code(page: &Page<'_>, span: Span) -> Vec<PathMention> {
    let mut mentions = Vec::new();
    for code in page.document.code_in(span).filter(|code| !page.prose_of(code).trim().is_empty()) {
        // A file in a command is often its output, or a test that is still to be written.
        let is_command = code.split_whitespace().nth(1).is_some_and(|next| !next.starts_with(['§', ':']));
        for found in code.split_whitespace().filter_map(|word| mention(word, page.span_of(word))) {
            mentions.push(if is_command { PathMention { certainty: Certainty::Doubtful, ..found } } else { found });
        }
    }
    mentions
}

/// Outside code, only a file with its folder or its line, or a Markdown file, is taken for a path.
fn in_prose(page: &Page<'_>, word: &str) -> Option<PathMention> {
    let word = word.trim_start_matches(['(', '"', '“', '\'']).trim_start_matches("**");
    let word = word.trim_end_matches([')', '"', '”', '\'', '*', '.', ',', ';', ':', '!', '?']);
    if !word.contains('.') || word.contains('`') {
        return None;
    }
    let found = mention(word, span_within(&page.prose, word))?;
    match found.certainty {
        Certainty::FileAndLine => Some(found),
        Certainty::File | Certainty::Likely if found.path.ends_with(".md") || found.path.contains('/') => {
            Some(PathMention { certainty: Certainty::Likely, ..found })
        }
        _ => None,
    }
}

fn in_link(link: &Link<'_>) -> Option<PathMention> {
    let target = percent_decode_str(link.target.split(['?', '#']).next()?).decode_utf8_lossy();
    let found = mention(target.strip_prefix('/').unwrap_or(&target), link.span.clone())?;
    // A wikilink may lead to a vault. A path that starts with `/` may be a site's page or another machine's file.
    let is_local = link.syntax == LinkSyntax::Markdown && !target.starts_with('/');
    let is_file = found.certainty != Certainty::Doubtful || !found.path.contains('/') && found.path.contains('.');
    Some(PathMention { certainty: if is_local && is_file { Certainty::File } else { Certainty::Doubtful }, ..found })
}
