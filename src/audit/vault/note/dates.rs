//! The day up to which a note is taken to be current. A file's modification time never counts.

use std::path::Path;

use jiff::civil::Date;

use super::Heading;
use crate::markdown::{Document, Value, date};
use crate::text;
use crate::text::Span;
use crate::tree::paths;

#[derive(Debug)]
pub(crate) enum Dating {
    /// With the place of the date, unless it is in the file's name.
    Dated(Date, Option<Span>),
    Undated,
}

impl Dating {
    /// The latest of `last_updated`, `date` and the `Update` headings; failing those, the date in the name.
    pub(super) fn read(document: &Document<'_>, headings: &[Heading], path: &Path) -> Self {
        let fields = ["last_updated", "date"].into_iter().filter_map(|key| document.frontmatter?.get(key));
        let stated = fields.filter_map(|value| Some((of_field(value)?, value.span.clone())));
        let updates = headings.iter().filter_map(|heading| {
            let title = heading.title();
            let rest = ["update", "updated"].iter().find_map(|word| text::strip_phrase(title, word))?;
            Some((parse(rest)?, heading.span.clone()))
        });
        if let Some((day, span)) = stated.chain(updates).max_by_key(|(day, _)| *day) {
            return Self::Dated(day, Some(span));
        }
        date::year_first(&paths::name(path)).map_or(Self::Undated, |(day, _)| Self::Dated(day, None))
    }

    pub fn day(&self) -> Option<Date> {
        match self {
            Self::Dated(day, _) => Some(*day),
            _ => None,
        }
    }
}

fn of_field(value: &Value) -> Option<Date> {
    parse(value.text()?)
}

/// The date that a text starts with, after any punctuation.
fn parse(text: &str) -> Option<Date> {
    date::leading(text::skip_marks(text)).map(|(day, _)| day)
}
