//! Splits Markdown into classed tokens that remember where they stood. It takes time in proportion to the text.

use std::ops::Range;

use super::lexicon::{Class, class_of, opens_phrase};
use super::{senses, shape};

/// How far to look for a closing backtick or quotation mark. Without a bound, unclosed ones take quadratic time.
const LONGEST_SPAN: usize = 400;
const LONGEST_PHRASE: usize = 4;

#[derive(Debug, Clone)]
pub(super) struct Token {
    pub class: Class,
    /// In lower case, with a phrase's words joined by hyphens. Empty unless the token is a word.
    pub word: String,
    pub span: Range<usize>,
}

impl Token {
    pub(super) fn symbol(class: Class, span: Range<usize>) -> Self {
        Self { class, word: String::new(), span }
    }

    pub(super) fn is_word(&self) -> bool {
        !self.word.is_empty()
    }
}

/// Leaves out markup, emoji, link targets and the item's own number.
pub(super) fn tokens(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let length = if let Some((class, length)) = enclosed(rest, first) {
            tokens.extend(class.map(|class| Token::symbol(class, at..at + length)));
            length
        } else if let Some((class, length)) = sign(rest, first) {
            tokens.push(Token::symbol(class, at..at + length));
            length
        } else if let chunk @ 1.. = chunk_length(rest, first) {
            push_chunk(&mut tokens, text, at..at + chunk);
            chunk
        } else if first.is_ascii_punctuation() && !"`\"".contains(first) {
            rest.len() - rest.trim_start_matches(first).len()
        } else {
            first.len_utf8()
        };
        at += length;
    }
    tokens.dedup_by(|next, last| next.class == Class::Break && last.class == Class::Break);
    tokens.pop_if(|last| last.class == Class::Break);
    tokens.drain(..numbering(text, &tokens));
    let mut tokens = join_phrases(&tokens);
    senses::settle(text, &mut tokens);
    tokens
}

/// A code span, a quotation, or (with no class) something that a reader never sees.
fn enclosed(rest: &str, first: char) -> Option<(Option<Class>, usize)> {
    let (open, close) = match first {
        '`' if rest.starts_with("```") => ("```", "```"),
        '`' if rest.starts_with("``") => ("``", "``"),
        '`' => ("`", "`"),
        '"' => ("\"", "\""),
        '\'' => ("'", "'"),
        '“' => ("“", "”"),
        '‘' => ("‘", "’"),
        ']' if rest.starts_with("](") => ("](", ")"),
        '[' if rest.starts_with("[x]") || rest.starts_with("[X]") => ("[", "]"),
        '<' if rest.starts_with("<!--") => ("<!--", "-->"),
        '<' if rest.starts_with("<br") => ("<", ">"),
        _ => return None,
    };
    let after = &rest[open.len()..];
    let inner = &after[..after[..after.floor_char_boundary(LONGEST_SPAN)].find(close)?];
    let class = match first {
        '`' => Some(shape::of_code(inner)),
        ']' | '[' | '<' => None,
        _ if inner.starts_with(' ') || inner.starts_with("s ") => return None,
        _ => Some(Class::Quote),
    };
    Some((class, open.len() + inner.len() + close.len()))
}

fn sign(rest: &str, first: char) -> Option<(Class, usize)> {
    let class = match first {
        '-' | '=' if rest[1..].starts_with('>') => return Some((Class::Arrow, 2)),
        '→' | '⇒' => Class::Arrow,
        '<' | '>' | '≤' | '≥' | '=' => Class::Limit,
        '.' | '-' if !rest[1..].trim_start_matches('-').starts_with(char::is_alphanumeric) => {
            return Some((Class::Break, rest.len() - rest.trim_start_matches(first).len()));
        }
        ',' | ';' | ':' | '|' | '(' | ')' | '!' | '?' | '—' | '–' => Class::Break,
        _ => return None,
    };
    Some((class, first.len_utf8()))
}

/// The length of the word, number, path or identifier that starts here, without the punctuation after it.
fn chunk_length(rest: &str, first: char) -> usize {
    let second = rest[first.len_utf8()..].chars().next();
    let opens = first.is_alphanumeric()
        || ".-".contains(first)
        || "/#~$€£±@".contains(first) && second.is_some_and(char::is_alphanumeric);
    if !opens {
        return 0;
    }
    let end = rest.find(|c: char| !c.is_alphanumeric() && !"._-/#~$€£±@%+=:'’{}&".contains(c)).unwrap_or(rest.len());
    let chunk = rest[..end].trim_end_matches(['.', ':', '_', '-', '\'', '’', '=']);
    if rest[chunk.len()..].starts_with("()") { chunk.len() + 2 } else { chunk.len() }
}

fn push_chunk(tokens: &mut Vec<Token>, text: &str, span: Range<usize>) {
    let chunk = &text[span.clone()];
    if shape::is_tag(chunk) {
        return;
    }
    let shape = if chunk.ends_with("()") { Some(Class::Identifier) } else { shape::of_chunk(chunk) };
    if let Some(class) = shape {
        return tokens.push(Token::symbol(class, span));
    }
    let mut start = span.start;
    for part in chunk.split(['-', '/', '.', ':']) {
        let word = part.to_lowercase().replace('’', "'");
        let word = word.strip_suffix("'s").map_or_else(|| word.clone(), str::to_owned);
        if word.starts_with(char::is_alphabetic) {
            tokens.push(Token {
                class: class_of(&word).unwrap_or(Class::Other),
                word,
                span: start..start + part.len(),
            });
        }
        start += part.len() + 1;
    }
}

/// How many leading tokens are punctuation or the item's number, as in `2.` or `3.1`.
fn numbering(text: &str, tokens: &[Token]) -> usize {
    let is_numbering = |token: &Token| match token.class {
        Class::Break => true,
        Class::Number | Class::Version | Class::Quantity if !token.is_word() => {
            let written = &text[token.span.clone()];
            let is_outline = written.contains('.') && written.ends_with(|c: char| c.is_ascii_digit());
            is_outline || text[token.span.end..].starts_with(['.', ')', ':'])
        }
        _ => false,
    };
    tokens.iter().take_while(|token| is_numbering(token)).count()
}

/// Makes one token of each run of words that the lexicon lists as a phrase, longest first.
fn join_phrases(mut rest: &[Token]) -> Vec<Token> {
    let mut joined = Vec::with_capacity(rest.len());
    while let [first, others @ ..] = rest {
        let (mut best, mut length) = (first.clone(), 1);
        if first.is_word() && opens_phrase(&first.word) {
            let mut phrase = first.word.clone();
            for (index, next) in others.iter().take(LONGEST_PHRASE - 1).take_while(|next| next.is_word()).enumerate() {
                phrase.extend(["-", &next.word]);
                if let Some(class) = class_of(&phrase) {
                    (best, length) =
                        (Token { class, word: phrase.clone(), span: first.span.start..next.span.end }, index + 2);
                }
            }
        }
        joined.push(best);
        rest = &rest[length..];
    }
    joined
}
