//! HTML that is safe by construction: a string reaches the page only as escaped text.

use std::fmt::{self, Display, Formatter, Write};

use crate::output::text;

/// Characters of any one string that reach the page.
const SHOWN_AT_MOST: usize = 2000;

/// Like `format!`, but every argument is a [`Content`], and the result is [`Markup`].
macro_rules! html {
    ($template:literal $(, $value:expr)* $(,)?) => {
        // `concat!` stops a template from capturing a variable, which would go in unescaped.
        $crate::output::html::markup::Markup::trusted(format!(
            concat!($template) $(, $crate::output::html::markup::Shown(&$value))*
        ))
    };
}
pub(super) use html;

#[derive(Debug, Clone, Default)]
pub(super) struct Markup(String);

impl Markup {
    /// Only for text that is part of the program.
    pub fn trusted(html: impl Into<String>) -> Self {
        Self(html.into())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn into_string(self) -> String {
        self.0
    }
}

impl FromIterator<Markup> for Markup {
    fn from_iter<I: IntoIterator<Item = Markup>>(parts: I) -> Self {
        Self(parts.into_iter().map(Markup::into_string).collect())
    }
}

/// A sentence of the report, with its `quoted` parts set as code.
pub(super) fn prose(sentence: &str) -> Markup {
    let sentence = start_of(sentence, SHOWN_AT_MOST);
    if sentence.matches('`').count() % 2 == 1 || sentence.contains("``") {
        return html!("{}", sentence);
    }
    let part = |(at, part): (usize, &str)| if at % 2 == 1 { html!("<code>{}</code>", part) } else { html!("{}", part) };
    sentence.split('`').enumerate().map(part).collect()
}

/// What may stand between tags, or within a quoted attribute.
pub(super) trait Content {
    fn write(&self, page: &mut Formatter<'_>) -> fmt::Result;
}

pub(super) struct Shown<'a, T: ?Sized>(pub &'a T);

impl<T: Content + ?Sized> Display for Shown<'_, T> {
    fn fmt(&self, page: &mut Formatter<'_>) -> fmt::Result {
        self.0.write(page)
    }
}

impl Content for str {
    fn write(&self, page: &mut Formatter<'_>) -> fmt::Result {
        text::safe(&start_of(self, SHOWN_AT_MOST)).chars().try_for_each(|c| match c {
            '&' => page.write_str("&amp;"),
            '<' => page.write_str("&lt;"),
            '>' => page.write_str("&gt;"),
            '"' => page.write_str("&quot;"),
            '\'' => page.write_str("&#39;"),
            _ => page.write_char(c),
        })
    }
}

impl Content for String {
    fn write(&self, page: &mut Formatter<'_>) -> fmt::Result {
        self.as_str().write(page)
    }
}

impl Content for Markup {
    fn write(&self, page: &mut Formatter<'_>) -> fmt::Result {
        page.write_str(&self.0)
    }
}

impl Content for usize {
    fn write(&self, page: &mut Formatter<'_>) -> fmt::Result {
        write!(page, "{self}")
    }
}

/// A coordinate, to the nearest pixel.
impl Content for f64 {
    fn write(&self, page: &mut Formatter<'_>) -> fmt::Result {
        write!(page, "{}", self.round())
    }
}

impl<T: Content> Content for Option<T> {
    fn write(&self, page: &mut Formatter<'_>) -> fmt::Result {
        self.as_ref().map_or(Ok(()), |content| content.write(page))
    }
}

impl<T: Content + ?Sized> Content for &T {
    fn write(&self, page: &mut Formatter<'_>) -> fmt::Result {
        (**self).write(page)
    }
}

/// The first `most` characters, and an ellipsis if there are more.
pub(super) fn start_of(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}
