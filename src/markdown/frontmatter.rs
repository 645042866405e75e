//! Finds the YAML block at the top of a document.

use super::yaml::{self, Shape, Value, YamlError};
use crate::text::{Span, span_within};

#[derive(Debug)]
pub(crate) struct Frontmatter {
    /// From the opening `---` to the end of the closing one's line.
    pub span: Span,
    /// Keys with their values. When the YAML is broken, those that parse when taken alone.
    pub fields: Vec<(Value, Value)>,
    pub error: Option<YamlError>,
}

impl Frontmatter {
    pub(super) fn find(text: &str) -> Option<Self> {
        let mut lines = text.split_inclusive('\n').skip_while(|line| line.trim().is_empty());
        let opening = span_within(text, lines.next().filter(|line| line.trim_end() == "---")?);
        let closing = span_within(text, lines.find(|line| line.trim_end() == "---")?);
        let (span, inside) = (opening.start..closing.end, opening.end..closing.start);
        let found = match yaml::parse(text, inside.clone()).and_then(fields) {
            Ok(fields) => Self { span, fields, error: None },
            Err(error) if error.past_limit => Self { span, fields: Vec::new(), error: Some(error) },
            Err(error) => Self { span, fields: recover(text, inside), error: Some(error) },
        };
        // After blank lines, two `---` may as well be rules around prose.
        (opening.start == 0 || found.error.is_none() && !found.fields.is_empty()).then_some(found)
    }

    /// The key and value of a field, whatever the key's letter case.
    pub fn field(&self, name: &str) -> Option<&(Value, Value)> {
        self.fields.iter().find(|(key, _)| key.text().is_some_and(|key| key.eq_ignore_ascii_case(name)))
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.field(name).map(|(_, value)| value)
    }
}

fn fields(value: Value) -> Result<Vec<(Value, Value)>, YamlError> {
    match value.shape {
        Shape::Map(fields) => Ok(fields),
        Shape::Null => Ok(Vec::new()),
        _ => Err(YamlError { message: "expected `key: value` lines".into(), span: value.span, past_limit: false }),
    }
}

/// Reads each top-level key by itself. One that still does not parse has the rest of its line as its text.
fn recover(text: &str, inside: Span) -> Vec<(Value, Value)> {
    let is_key = |line: &&str| line.starts_with(char::is_alphanumeric) && line.contains(':');
    let mut starts: Vec<usize> =
        text[inside.clone()].lines().filter(is_key).map(|it| span_within(text, it).start).collect();
    starts.push(inside.end);
    let literal = |part: &str| Value { shape: Shape::Text(part.into()), span: span_within(text, part), bare: true };
    let read = |field: Span| {
        yaml::parse(text, field.clone()).and_then(fields).ok().or_else(|| {
            let (key, value) = text[field].lines().next()?.split_once(':')?;
            Some(vec![(literal(key.trim()), literal(value.trim()))])
        })
    };
    starts.windows(2).filter_map(|pair| read(pair[0]..pair[1])).flatten().collect()
}
