//! A note's `type/*` tags, and the places where one is written to no effect.

use memchr::memmem;

use crate::audit::vault::fold;
use crate::audit::vault::kind::{HUB_TAG, Kind};
use crate::markdown::{Document, Frontmatter, Value};
use crate::text;
use crate::text::Span;

#[derive(Debug, Default)]
pub(crate) struct Tags {
    /// Those in the `tags` property, each once.
    pub types: Box<[TypeTag]>,
    /// Looked for only when `types` is empty.
    pub misplaced: Option<Box<(Misplacement, TypeTag)>>,
    /// The `tags` key.
    pub key: Option<Span>,
}

#[derive(Debug)]
pub(crate) struct TypeTag {
    /// What follows `type/`, in lower case and without any nested tag.
    pub word: String,
    pub span: Span,
    /// It is the whole of a line `- type/…`, the one form that Spine's index finds.
    pub is_plain_item: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Misplacement {
    /// One of several tags in one string.
    InString,
    UnderSingularKey,
    /// After an unquoted `#`, which starts a YAML comment.
    InComment,
    Inline,
}

impl Tags {
    pub(super) fn read(document: &Document<'_>) -> Self {
        let field = document.frontmatter.and_then(|frontmatter| frontmatter.field("tags"));
        let items = field.map_or(&[][..], |(_, value)| value.items());
        let mut types: Vec<_> = items.iter().filter_map(|item| TypeTag::of_item(document.text, item)).collect();
        types.sort_by(|a, b| a.word.cmp(&b.word).then(b.is_plain_item.cmp(&a.is_plain_item)));
        types.dedup_by(|a, b| a.word == b.word);
        types.sort_by_key(|tag| tag.span.start);
        let misplaced = types.is_empty().then(|| misplaced(document)).flatten().map(Box::new);
        Self { types: types.into(), misplaced, key: field.map(|(key, _)| key.span.clone()) }
    }

    pub fn hub_tag(&self) -> Option<&TypeTag> {
        self.types.iter().find(|tag| tag.word == HUB_TAG)
    }

    /// The type of doc, if one tag alone says so.
    pub fn kind(&self) -> Option<Kind> {
        match &*self.types {
            [tag] => Kind::of_tag(&tag.word),
            _ => None,
        }
    }

    pub fn has_one_of_spines(&self) -> bool {
        self.types.iter().any(|tag| tag.word == HUB_TAG || Kind::of_tag(&tag.word).is_some())
    }
}

impl TypeTag {
    fn of_item(text: &str, item: &Value) -> Option<Self> {
        let tag = item.text()?.trim();
        let tag = tag.strip_prefix('#').unwrap_or(tag);
        let word = word_of(tag).filter(|_| tag.chars().all(is_tag_character))?;
        let start = text[item.span.clone()].find(tag).map(|at| item.span.start + at);
        let span = start.map_or(item.span.clone(), |start| start..start + tag.len());
        let before = text[..span.start].trim_end_matches([' ', '\t']).strip_suffix('-');
        let is_plain_item = before.is_some_and(|it| it.trim_end_matches([' ', '\t']).ends_with('\n'));
        Some(Self { word, span, is_plain_item })
    }

    /// The tag that starts at an offset, if it is a type tag.
    fn at(text: &str, start: usize) -> Option<Self> {
        text::strip_start(&text[start..], "type/")?;
        let tag = text[start..].split(|c| !is_tag_character(c)).next()?;
        Some(Self { word: word_of(tag)?, span: start..start + tag.len(), is_plain_item: false })
    }
}

fn misplaced(document: &Document<'_>) -> Option<(Misplacement, TypeTag)> {
    let text = document.text;
    let in_field = |frontmatter: &Frontmatter, key| {
        let span = frontmatter.get(key)?.span.clone();
        let mut words = text[span].split(|c| !is_tag_character(c));
        let start = document.span_of(words.find(|word| word_of(word).is_some())?).start;
        TypeTag::at(text, start).filter(|_| frontmatter.get(key).is_some_and(mentions_a_type))
    };
    let in_fields = document.frontmatter.and_then(|frontmatter| {
        let in_string = in_field(frontmatter, "tags").map(|tag| (Misplacement::InString, tag));
        in_string.or_else(|| Some((Misplacement::UnderSingularKey, in_field(frontmatter, "tag")?)))
    });
    in_fields.or_else(|| {
        let mut marks =
            memmem::find_iter(text.as_bytes(), "#").filter(|at| *at == 0 || text[..*at].ends_with(char::is_whitespace));
        let tag = marks.find_map(|at| TypeTag::at(text, at + 1).filter(|_| !document.is_literal(at)))?;
        Some((if tag.span.start < document.body_start() { Misplacement::InComment } else { Misplacement::Inline }, tag))
    })
}

/// A value's span may hold comments, which its text does not.
fn mentions_a_type(value: &Value) -> bool {
    value.items().iter().filter_map(Value::text).any(|text| text.to_ascii_lowercase().contains("type/"))
}

fn word_of(tag: &str) -> Option<String> {
    text::strip_start(tag, "type/")?.split('/').next().filter(|word| !word.is_empty()).map(fold::key)
}

fn is_tag_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '/') || !c.is_ascii() && !c.is_whitespace()
}
