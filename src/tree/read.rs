//! Turns a file's bytes into text, within the limit on its size.

use std::{fmt, io};

/// A larger file is refused by name.
pub(crate) const MAX_FILE_BYTES: u64 = 32 << 20;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum ReadError {
    Missing,
    /// The cause, worded to follow "cannot be read: ".
    Unreadable(String),
}

pub(crate) fn decode(bytes: Vec<u8>) -> Result<String, ReadError> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(&bytes);
    let line_of = |bad| text.split(bad).next().map_or(0, |before| before.matches('\n').count()) + 1;
    if malformed {
        let cause = format!("line {} is not valid {}; save the file as UTF-8", line_of('\u{fffd}'), encoding.name());
        return Err(ReadError::Unreadable(cause));
    }
    if memchr::memchr(0, text.as_bytes()).is_some() {
        let cause =
            format!("line {} holds a NUL byte, so it is binary or unmarked UTF-16; save it as UTF-8", line_of('\0'));
        return Err(ReadError::Unreadable(cause));
    }
    Ok(text.into_owned())
}

pub(super) fn within_limit(bytes: u64) -> Result<(), ReadError> {
    if bytes > MAX_FILE_BYTES {
        return Err(too_large());
    }
    Ok(())
}

pub(super) fn too_large() -> ReadError {
    ReadError::Unreadable(format!("it is over the limit of {} MiB", MAX_FILE_BYTES >> 20))
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Self::Missing,
            _ => Self::Unreadable(error.to_string()),
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Missing => "it does not exist",
            Self::Unreadable(cause) => cause,
        })
    }
}
