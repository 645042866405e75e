//! Config values that are written as text and checked as they are read.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, Visitor};

use super::file::{Level, Pattern};
use crate::Error;
use crate::policy::selection::Selector;

/// With serde's `try_from`, a bad item would be reported at the start of its array.
struct Parsed<T>(fn(&str) -> Result<T, Error>);

impl<T> Visitor<'_> for Parsed<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text in quotes")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        self.0(text).map_err(|error| E::custom(format!("{}\n{}", error.message(), error.hint())))
    }
}

impl<'de> Deserialize<'de> for Selector {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Parsed(Self::parse))
    }
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Parsed(Self::parse))
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Parsed(|name| name.parse().map(Self)))
    }
}
