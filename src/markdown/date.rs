//! Dates as people write them. `03/04/2026` can be two different days, so it is not read.

use jiff::civil::Date;

use crate::text::{span_within, split_digits, words};

const WITH_MONTH_NAME: [&str; 4] = ["%B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y"];

/// The date at the start of a text, and what follows it.
pub(crate) fn leading(text: &str) -> Option<(Date, &str)> {
    year_first(text).or_else(|| with_month_name(text))
}

/// The same for a date that is all numbers, with `-`, `/` or `.` between them.
pub(crate) fn year_first(text: &str) -> Option<(Date, &str)> {
    let mut parts = text.splitn(3, ['-', '/', '.']);
    let year = parts.next().filter(|year| year.len() == 4)?;
    let month = parts.next()?;
    let (day, rest) = split_digits(parts.next()?);
    let date = Date::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?).ok()?;
    Some((date, rest))
}

fn with_month_name(text: &str) -> Option<(Date, &str)> {
    let parts: Vec<_> = words(text).take(3).collect();
    let year = parts.last().filter(|year| year.len() == 4)?;
    let date = WITH_MONTH_NAME.iter().find_map(|format| Date::strptime(format, parts.join(" ")).ok())?;
    Some((date, &text[span_within(text, year).end..]))
}
