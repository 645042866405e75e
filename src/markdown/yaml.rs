//! YAML as a tree with byte spans. Every scalar stays text, so `1.10`, `010` and `no` mean what they say.

use granit_parser::{ErrorKind, Event, Parser, ScalarStyle, ScanError, StructureStyle};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::text::Span;

const MAX_DEPTH: usize = 64;
/// Values, counting each use of an alias in full.
const MAX_VALUES: usize = 100_000;
/// Bytes of text that anchors and aliases may copy.
const MAX_COPIED_BYTES: usize = 8 << 20;

#[derive(Debug, Clone)]
pub(crate) struct Value {
    pub shape: Shape,
    pub span: Span,
    /// Written with no quotes or brackets around it.
    pub bare: bool,
}

#[derive(Debug, Clone)]
pub(crate) enum Shape {
    Null,
    Text(String),
    List(Vec<Value>),
    Map(Vec<(Value, Value)>),
}

#[derive(Debug, Clone)]
pub(crate) struct YamlError {
    pub message: String,
    pub span: Span,
    /// The YAML may be valid, but is too deep or too large to read.
    pub past_limit: bool,
}

impl Value {
    pub fn text(&self) -> Option<&str> {
        match &self.shape {
            Shape::Text(text) => Some(text),
            _ => None,
        }
    }

    /// A list's items; any other value but null is a list of itself.
    pub fn items(&self) -> &[Value] {
        match &self.shape {
            Shape::List(items) => items,
            Shape::Null => &[],
            _ => std::slice::from_ref(self),
        }
    }
}

/// Parses `text[part]`; spans are offsets into `text`.
pub(super) fn parse(text: &str, part: Span) -> Result<Value, YamlError> {
    let parser = Parser::new_from_str(&text[part.clone()]);
    let mut reader = Reader { text, part, parser, anchors: FxHashMap::default(), values: 0, copied_bytes: 0 };
    let value = reader.value(0)?;
    // A fault after the first value is only met by reading on.
    while reader.value(0)?.is_some() {}
    Ok(value.unwrap_or(Value { shape: Shape::Null, span: reader.part, bare: true }))
}

struct Reader<'a> {
    text: &'a str,
    part: Span,
    parser: Parser<'a, granit_parser::StrInput<'a>>,
    anchors: FxHashMap<usize, Value>,
    values: usize,
    copied_bytes: usize,
}

impl Reader<'_> {
    /// The next value, or `None` at the end of a collection or of the text.
    fn value(&mut self, depth: usize) -> Result<Option<Value>, YamlError> {
        while let Some(next) = self.parser.next() {
            let (event, span) = next.map_err(|error| self.syntax_error(&error))?;
            let span = span.byte_range().unwrap_or_default();
            let mut span = self.place(span.start)..self.place(span.end.max(span.start));
            self.spend(depth, 0, &span)?;
            let (shape, bare, anchor) = match event {
                Event::Scalar { value, style, anchor_id, .. } => {
                    let bare = matches!(style, ScalarStyle::Plain { .. });
                    let is_null = bare && matches!(&*value, "" | "~" | "null" | "Null" | "NULL");
                    (if is_null { Shape::Null } else { Shape::Text(value.into_owned()) }, bare, anchor_id)
                }
                Event::SequenceStart { style, anchor_id, .. } => {
                    (Shape::List(self.items(depth, &mut span)?), style == StructureStyle::Block, anchor_id)
                }
                Event::MappingStart { style, anchor_id, .. } => {
                    (Shape::Map(pair_up(self.items(depth, &mut span)?)?), style == StructureStyle::Block, anchor_id)
                }
                Event::Alias { anchor_id, .. } => {
                    let anchored = self.anchors.get(&anchor_id).cloned();
                    anchored.iter().try_for_each(|value| self.spend_on_copy(value, depth, &span))?;
                    (anchored.map_or(Shape::Null, |value| value.shape), false, 0)
                }
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => return Ok(None),
                _ => continue,
            };
            let value = Value { shape, span, bare };
            if anchor != 0 {
                self.spend_on_copy(&value, depth, &value.span)?;
                self.anchors.insert(anchor, value.clone());
            }
            return Ok(Some(value));
        }
        Ok(None)
    }

    /// Reads to the end of a collection, and stretches `span` to its last item.
    fn items(&mut self, depth: usize, span: &mut Span) -> Result<Vec<Value>, YamlError> {
        let mut items = Vec::new();
        while let Some(item) = self.value(depth + 1)? {
            span.end = span.end.max(item.span.end);
            items.push(item);
        }
        Ok(items)
    }

    fn spend_on_copy(&mut self, value: &Value, depth: usize, at: &Span) -> Result<(), YamlError> {
        self.spend(depth, value.text().map_or(0, str::len), at)?;
        let mut inner = |value| self.spend_on_copy(value, depth + 1, at);
        match &value.shape {
            Shape::List(items) => items.iter().try_for_each(inner),
            Shape::Map(fields) => fields.iter().try_for_each(|(key, value)| inner(key).and_then(|()| inner(value))),
            _ => Ok(()),
        }
    }

    fn spend(&mut self, depth: usize, copied_bytes: usize, at: &Span) -> Result<(), YamlError> {
        self.values += 1;
        self.copied_bytes += copied_bytes;
        if depth > MAX_DEPTH {
            return Err(too_deep(at.clone()));
        }
        if self.values > MAX_VALUES || self.copied_bytes > MAX_COPIED_BYTES {
            let message = format!("its YAML expands past {MAX_VALUES} values or {} MiB", MAX_COPIED_BYTES >> 20);
            return Err(YamlError { message, span: at.clone(), past_limit: true });
        }
        Ok(())
    }

    fn syntax_error(&self, error: &ScanError) -> YamlError {
        let start = self.place(error.marker().byte_offset().unwrap_or(0));
        let span = start..self.text[start..].find('\n').map_or(self.text.len(), |end| start + end);
        match error.kind() {
            ErrorKind::RecursionLimitExceeded => too_deep(span),
            _ => YamlError { message: error.info(), span, past_limit: false },
        }
    }

    fn place(&self, offset: usize) -> usize {
        self.text.floor_char_boundary((self.part.start + offset).min(self.part.end))
    }
}

fn too_deep(span: Span) -> YamlError {
    YamlError { message: format!("its YAML is nested deeper than {MAX_DEPTH} levels"), span, past_limit: true }
}

fn pair_up(keys_and_values: Vec<Value>) -> Result<Vec<(Value, Value)>, YamlError> {
    let mut seen = FxHashSet::default();
    let mut keys = keys_and_values.iter().step_by(2).filter_map(|key| Some((key.text()?, &key.span)));
    if let Some((name, span)) = keys.find(|(name, _)| !seen.insert(*name)) {
        return Err(YamlError {
            message: format!("the key `{name}` is repeated"),
            span: span.clone(),
            past_limit: false,
        });
    }
    let mut values = keys_and_values.into_iter();
    Ok(std::iter::from_fn(|| values.next().zip(values.next())).collect())
}
