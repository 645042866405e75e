//! Finds the lines of a phase's body that describe its work.

use super::lexicon::Class;
use super::tokens::{Token, tokens};

/// Labels of lines that schedule a phase or point elsewhere, and so say nothing of what it delivers.
const ASIDES: &[&str] = &[
    "background",
    "context",
    "reference",
    "references",
    "requirements",
    "branch",
    "timeline",
    "duration",
    "effort",
    "size",
    "complexity",
    "estimate",
    "estimated",
    "priority",
    "status",
    "owner",
    "owners",
    "depends",
    "dependencies",
    "prerequisites",
    "parallel",
    "blocked",
    "risk",
    "due",
    "deadline",
    "budget",
    "team",
    "lead",
];
const LONGEST_ASIDE: usize = 9;

/// The tokens of each such line. Spans count from the start of the body.
pub(super) fn lines(body: &str) -> Vec<Vec<Token>> {
    let mut lines = Vec::new();
    let (mut start, mut open_fence) = (0, None);
    let body = without_comments(body);
    for line in body.split_inclusive('\n') {
        let mut found = Vec::new();
        match (open_fence, fence_language(line)) {
            (None, None) => found = tokens(line),
            (None, language) => open_fence = language,
            (Some(_), Some(_)) => open_fence = None,
            (Some(language), None) if is_code(language, line) => {
                found.push(Token::symbol(Class::Command, 0..line.len()))
            }
            (Some(_), None) => found.extend(tokens(line).into_iter().filter(|token| token.class.is_literal())),
        }
        if !found.is_empty() && !is_aside(&found) {
            found.iter_mut().for_each(|token| token.span = start + token.span.start..start + token.span.end);
            lines.push(found);
        }
        start += line.len();
    }
    lines
}

/// Blanks out HTML comments, where templates keep their sample paths. Offsets stay as they were.
fn without_comments(body: &str) -> String {
    let mut kept = String::with_capacity(body.len());
    let mut rest = body;
    while let Some((before, (comment, after))) =
        rest.split_once("<!--").and_then(|(before, tail)| Some((before, tail.split_once("-->")?)))
    {
        kept.extend([before, &" ".repeat(comment.len() + "<!---->".len())]);
        rest = after;
    }
    kept + rest
}

/// What follows the marks, if the line opens or closes a fenced block.
fn fence_language(line: &str) -> Option<&str> {
    let line = line.trim();
    let language = line.trim_start_matches(['`', '~']);
    (line.len() - language.len() >= 3 && !language.contains('`')).then(|| language.trim())
}

/// Fenced blocks also hold diagrams and notes, which name no more than prose does.
fn is_code(language: &str, line: &str) -> bool {
    let is_prose = matches!(language, "" | "text" | "txt" | "mermaid" | "md" | "markdown");
    !is_prose
        && (line.trim_start().starts_with(|c: char| c.is_ascii_lowercase()) || line.contains([';', '=', '{', '<']))
}

fn is_aside(line: &[Token]) -> bool {
    let opener = line[0].word.as_str();
    let is_labelled = line.iter().take(3).any(|token| token.class == Class::Break);
    let is_pointer = opener == "for" && line.iter().take(6).any(|token| token.word == "see");
    is_pointer || is_labelled && line.len() <= LONGEST_ASIDE && ASIDES.contains(&opener)
}
