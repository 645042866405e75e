//! The day up to which a note is taken to be current. A file's modification time never counts.

use std::path::Path;

use jiff::civil::Date;

use super::Heading;
use crate::audit::vault::text;
use crate::markdown::{Document, Value};
use crate::workspace::{Span, paths};

/// Spellings that name their month. `03/04/2026` is two different days, so it is none.
const WORDED: [&str; 4] = ["%B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y"];

#[derive(Debug)]
pub(crate) enum Dating {
    /// With the place of the date, unless it is in the file's name.
    Dated(Date, Option<Span>),
    Undated,
}

impl Dating {
    /// The latest of `last_updated`, `date` and the `Update` headings; failing those, the date in the name.
    pub(super) fn read(document: &Document<'_>, headings: &[Heading], path: &Path) -> Self {
        let fields = ["last_updated", "date"].into_iter().filter_map(|key| document.frontmatter.as_ref()?.get(key));
        let stated = fields.filter_map(|value| Some((of_field(value)?, value.span.clone())));
        let updates = headings.iter().filter_map(|heading| {
            let title = heading.title();
            let rest = ["update", "updated"].iter().find_map(|word| text::after_words(title, word))?;
            Some((parse(rest)?, heading.span.clone()))
        });
        if let Some((day, span)) = stated.chain(updates).max_by_key(|(day, _)| *day) {
            return Self::Dated(day, Some(span));
        }
        numeric(&paths::name(path)).map_or(Self::Undated, |day| Self::Dated(day, None))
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
    let text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    numeric(text).or_else(|| {
        let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).take(3).collect();
        words.last().filter(|year| year.len() == 4)?;
        WORDED.iter().find_map(|format| Date::strptime(format, words.join(" ")).ok())
    })
}

/// Year first, with `-`, `/` or `.` between the numbers.
fn numeric(text: &str) -> Option<Date> {
    let mut parts = text.splitn(3, ['-', '/', '.']);
    let (year, month, rest) = (parts.next().filter(|year| year.len() == 4)?, parts.next()?, parts.next()?);
    let day = rest.split(|c: char| !c.is_ascii_digit()).next()?;
    Date::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?).ok()
}
