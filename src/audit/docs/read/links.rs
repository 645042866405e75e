//! Finds the links and images that lead to a file of the repository, in Markdown and in HTML.

use percent_encoding::percent_decode_str;

use super::Mention;
use crate::audit::docs::model::{Cited, Form, PathReference};
use crate::markdown::LinkSyntax;
use crate::markdown::page::Page;
use crate::text::{Span, head};

const LONGEST_TARGET: usize = 400;

pub(super) struct Links {
    /// Each whole Markdown link that stays in the repository, in order.
    spans: Vec<Span>,
    /// Where each destination is written, in order.
    targets: Vec<Span>,
}

impl Links {
    pub fn of(page: &Page<'_>) -> Self {
        let (mut spans, mut targets) = (Vec::new(), Vec::new());
        let definitions = definitions(page);
        for link in page.document.links().into_iter().filter(|link| link.syntax == LinkSyntax::Markdown) {
            if page.prose[link.span.clone()].trim().is_empty() || read(link.target).is_none() {
                continue;
            }
            let inline =
                page.text(link.span.clone()).rsplit_once("](").and_then(|(_, rest)| rest.matches(link.target).next());
            let written = inline.or_else(|| definitions.get(link.target).copied());
            targets.extend(written.map(|target| page.span_of(target)));
            spans.push(link.span);
        }
        for attribute in [" src=\"", " href=\""] {
            for (at, _) in page.prose.match_indices(attribute).filter(|(at, _)| page.document.is_literal(*at)) {
                let start = at + attribute.len();
                targets
                    .extend(head(&page.prose[start..], LONGEST_TARGET).find('"').map(|length| start..start + length));
            }
        }
        targets.sort_by_key(|target| target.start);
        targets.dedup();
        Self { spans, targets }
    }

    pub fn mentions<'t>(&self, page: &Page<'t>) -> impl Iterator<Item = Mention<'t>> {
        let texts = self.targets.iter().map(|target| page.text(target.clone()));
        texts.filter_map(|text| Some((text, Cited::Path(read(text)?))))
    }

    pub fn covers(&self, offset: usize) -> bool {
        let next = self.spans.get(self.spans.partition_point(|span| span.end <= offset));
        next.is_some_and(|span| span.start <= offset)
    }
}

/// The destinations of lines such as `[guide]: docs/guide.md`.
fn definitions<'t>(page: &Page<'t>) -> rustc_hash::FxHashSet<&'t str> {
    let lines = page.document.lines().filter(|line| line.trim_start().starts_with('['));
    lines.filter_map(|line| line.split_once("]:")?.1.split_whitespace().next()).collect()
}

fn read(target: &str) -> Option<PathReference> {
    // Cursor's rules link to files as `mdc:path`.
    let target = target.strip_prefix("mdc:").unwrap_or(target);
    let (path, anchor) = target.split_once('#').map_or((target, None), |(path, anchor)| (path, Some(anchor)));
    let path = path.split('?').next().unwrap_or(path);
    let path = path
        .rsplit_once(':')
        .filter(|(file, line)| file.contains('.') && file.contains('/') && line.parse::<u32>().is_ok())
        .map_or(path, |(file, _)| file);
    let is_elsewhere =
        path.contains(':') || path.starts_with("//") || path.starts_with(['~', '@']) || path.starts_with("www.");
    let has_placeholder = path.contains(['{', '<', '$', '*', '\\', '`', '|']) || path.contains("...");
    if is_elsewhere
        || has_placeholder
        || target.len() > LONGEST_TARGET
        || path.trim_matches('/').is_empty() && (anchor.is_none() || !path.is_empty())
    {
        return None;
    }
    let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    Some(PathReference::new(&decode(path), Form::Link { anchor: anchor.map(decode) }))
}
