//! `<!-- docvitals: ignore RULE -->` and `<!-- docvitals: ignore-file RULE -->`.

use std::sync::Arc;

use memchr::memmem;
use rustc_hash::{FxHashMap, FxHashSet};

use super::selection::Selector;
use crate::finding::general::UNUSED_SUPPRESSION;
use crate::markdown::{Document, Kind, Node};
use crate::text::Span;
use crate::tree::Source;
use crate::{Finding, Location, Rule, words};

const MARK: &str = "docvitals:";

pub(super) struct Outcome {
    pub suppressed: usize,
    pub unused: Vec<Finding>,
}

/// One rule named by one comment.
struct Suppression<'a> {
    name: &'a str,
    comment: &'a str,
    /// `None` when the comment is neither of the two forms.
    covers: Option<Span>,
}

/// Removes the covered findings. `ran_in_full` says whether a rule would have spoken if it had cause.
pub(super) fn apply<'a>(
    sources: impl Iterator<Item = &'a Arc<Source>>,
    findings: &mut Vec<Finding>,
    ran_in_full: impl Fn(&Rule) -> bool,
) -> Outcome {
    let finder = memmem::Finder::new(MARK);
    let marked: Vec<_> = sources.filter(|source| finder.find(source.text().as_bytes()).is_some()).collect();
    let mut by_file: FxHashMap<_, Vec<_>> = marked.iter().map(|source| (source.path(), Vec::new())).collect();
    for (index, finding) in findings.iter().enumerate().take_while(|_| !marked.is_empty()) {
        let offset = finding.location.text().map_or(0, |(_, span)| span.start);
        by_file.get_mut(finding.location.path()).into_iter().for_each(|places| places.push((offset, index)));
    }

    let (mut hidden, mut unused) = (vec![false; findings.len()], Vec::new());
    for source in marked {
        let mut places = by_file.remove(source.path()).unwrap_or_default();
        places.sort_unstable();
        let mut seen = FxHashSet::default();
        for Suppression { name, comment, covers } in read(source.document()) {
            let report = |message: String, help: &str| {
                Finding::new(&UNUSED_SUPPRESSION, Location::of(source, comment), name, message, help)
            };
            let Some(covers) = covers else {
                let message = format!("`{}` is not a suppression", words::excerpt(comment, 60));
                unused.push(report(message, "Write `docvitals: ignore RULE` or `docvitals: ignore-file RULE`."));
                continue;
            };
            let selector = match Selector::parse(name) {
                Ok(selector) => selector,
                Err(error) => {
                    unused
                        .push(report(format!("{}, so this suppression hides nothing", error.message()), error.hint()));
                    continue;
                }
            };
            let mut is_used = false;
            if seen.insert((name, covers.clone())) {
                let within = places[places.partition_point(|(at, _)| *at < covers.start)..].iter();
                for (_, index) in within.take_while(|(at, _)| *at <= covers.end) {
                    let is_match = selector.matches(findings[*index].rule);
                    hidden[*index] |= is_match;
                    is_used |= is_match;
                }
            }
            if !is_used && Rule::all().filter(|rule| selector.matches(rule)).all(&ran_in_full) {
                unused.push(report(format!("this suppression of {name} hides nothing"), "Remove it."));
            }
        }
    }
    let mut is_hidden = hidden.iter();
    findings.retain(|_| is_hidden.next() != Some(&true));
    Outcome { suppressed: hidden.iter().filter(|hidden| **hidden).count(), unused }
}

fn read(document: Document<'_>) -> Vec<Suppression<'_>> {
    let text = document.text;
    let blocks: Vec<_> = document.all_blocks().collect();
    let code: Vec<_> = document.code_in(0..text.len()).map(|code| document.span_of(code)).collect();
    let mut suppressions = Vec::new();
    for piece in text[document.body_start()..].split_inclusive("-->").filter(|piece| piece.ends_with("-->")) {
        let Some(comment) = piece.rfind("<!--").map(|start| &piece[start..]) else { continue };
        let Some(order) = comment.get(4..comment.len() - 3).and_then(|it| it.trim().strip_prefix(MARK)) else {
            continue;
        };
        let span = document.span_of(comment);
        let next = blocks.partition_point(|block| block.span().start <= span.start);
        let Some(holder) = next.checked_sub(1).map(|index| blocks[index]) else { continue };
        let in_code =
            code.get(code.partition_point(|code| code.end <= span.start)).is_some_and(|it| it.start <= span.start);
        if in_code || matches!(holder.kind(), Kind::Code { .. }) {
            continue;
        }
        // Words after ` -- ` are the author's reason.
        let mut names =
            order.split(" -- ").next().unwrap_or(order).split([',', ' ', '\t', '\n']).filter(|it| !it.is_empty());
        let covers = match names.next().map(str::to_ascii_lowercase).as_deref() {
            Some("ignore-file") => Some(0..text.len()),
            Some("ignore") => Some(covered_block(holder, &blocks[next..])),
            _ => None,
        };
        let before = suppressions.len();
        if covers.is_some() {
            suppressions.extend(names.map(|name| Suppression { name, comment, covers: covers.clone() }));
        }
        if suppressions.len() == before {
            suppressions.push(Suppression { name: order.trim(), comment, covers: None });
        }
    }
    suppressions
}

/// A comment on a line of its own covers the next block. Within a line of text it covers that text's block.
fn covered_block(holder: Node<'_>, later: &[Node<'_>]) -> Span {
    let is_comment = |block: &Node<'_>| block.kind() == Kind::Html && block.raw().starts_with("<!--");
    if is_comment(&holder) {
        // Stacked comments all reach the same block.
        return later.iter().take(64).find(|block| !is_comment(block)).unwrap_or(&holder).span();
    }
    holder.span()
}
