//! Writes a fix to its file, unless the file is no longer the one that the fix was made for.

use std::fs;
use std::io;
use std::path::PathBuf;

use super::{atomic, splice};
use crate::Fix;
use crate::tree::{self, Source, disk};

/// Fails as `write` would on what can be known beforehand, and writes nothing.
pub(super) fn check(fix: &Fix) -> io::Result<()> {
    if fix.creates_file() {
        return Ok(());
    }
    saved_bytes(fix)?;
    atomic::refuse_read_only(&fs::metadata(fix.path())?)
}

pub(super) fn write(fix: &Fix) -> io::Result<()> {
    if fix.creates_file() {
        fix.path().parent().map_or(Ok(()), fs::create_dir_all)?;
        return atomic::create(fix.path(), splice::text(fix).as_bytes());
    }
    let bytes = saved_bytes(fix)?;
    atomic::update(&disk::real(fix.path()), &bytes, &splice::bytes(fix, &bytes))
}

fn saved_bytes(fix: &Fix) -> io::Result<Vec<u8>> {
    let unreadable = |cause: tree::ReadError| io::Error::other(cause.to_string());
    let bytes = disk::read_bytes(fix.path()).map_err(unreadable)?;
    let saved = Source::new(PathBuf::new(), tree::decode(bytes.clone()).map_err(unreadable)?);
    if saved.text() == fix.source.text() { Ok(bytes) } else { Err(atomic::changed_meanwhile()) }
}
