//! Writes a file so that a full disk or a kill leaves it whole, old or new, and another program's write is not lost.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::Path;
use std::thread;
use std::time::Duration;

use tempfile::{Builder, TempPath};

/// The pauses between attempts at a rename that Windows refuses, in milliseconds.
const PAUSES: [u64; 7] = [10, 20, 40, 80, 150, 300, 400];

/// Replaces or creates the file. A symbolic link at `path` is itself replaced, so pass the real path to keep one.
pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let staged = stage(path, bytes)?;
    retry_while(is_held_open, || fs::rename(&staged, path))
}

/// Replaces a file that must still hold `old`.
pub(super) fn update(path: &Path, old: &[u8], new: &[u8]) -> io::Result<()> {
    let staged = stage(path, new)?;
    // The slow part, the sync, is over, so the comparison and the rename are close together.
    let was_swapped = retry_while(is_held_open, || {
        if fs::read(path)? != old {
            return Err(changed_meanwhile());
        }
        if swap(&staged, path).is_ok() { Ok(true) } else { fs::rename(&staged, path).map(|()| false) }
    })?;
    if was_swapped { undo_if_changed(staged, path, old, new) } else { Ok(()) }
}

/// Creates the file, unless something has taken its name.
pub(super) fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    stage(path, bytes)?.persist_noclobber(path).map_err(|error| error.error)
}

pub(super) fn changed_meanwhile() -> io::Error {
    io::Error::other("it changed since it was read")
}

/// A rename needs only a writable folder, and would override the owner's wish.
pub(super) fn refuse_read_only(metadata: &Metadata) -> io::Result<()> {
    if metadata.permissions().readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    Ok(())
}

/// After a swap the old file is at `displaced`, where a write that came just before the swap can still be seen.
fn undo_if_changed(displaced: TempPath, path: &Path, old: &[u8], new: &[u8]) -> io::Result<()> {
    let holds = |bytes: &[u8]| fs::read(&displaced).is_ok_and(|saved| saved == bytes);
    if holds(old) {
        return Ok(());
    }
    if swap(&displaced, path).is_ok() && holds(new) {
        return Err(changed_meanwhile());
    }
    let kept = displaced.keep().map_err(|error| error.error)?;
    Err(io::Error::other(format!("another program is writing to it, and part of that is now in {}", kept.display())))
}

/// Exchanges two files in one step. Not every file system can.
#[cfg(any(target_os = "linux", target_os = "macos"))]
fn swap(one: &Path, other: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn swap(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Windows refuses to replace a file while a virus scanner, an indexer or a sync client has it open.
fn is_held_open(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION))
}

fn retry_while<T>(is_passing: fn(&io::Error) -> bool, mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for pause in PAUSES {
        match attempt() {
            Err(error) if is_passing(&error) => thread::sleep(Duration::from_millis(pause)),
            result => return result,
        }
    }
    attempt()
}

/// Writes the bytes to a new file beside `path`, which is like the file at `path` in every other way.
fn stage(path: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    let old = fs::symlink_metadata(path).ok().filter(Metadata::is_file);
    old.as_ref().map_or(Ok(()), refuse_read_only)?;
    let mut builder = Builder::new();
    builder.prefix(".docvitals-").suffix(".tmp");
    // The library's own way of opening would make the file private on Unix, and mark it as temporary on Windows.
    let mut staged = builder.make_in(path.parent().unwrap_or(path), |name| File::create_new(name))?;
    if let Some(old) = &old {
        #[cfg(unix)]
        copy_owner_and_attributes(path, old, staged.as_file());
        #[cfg(any(target_os = "macos", windows))]
        copy_creation_time(old, staged.as_file());
        staged.as_file().set_permissions(old.permissions())?;
    }
    staged.as_file_mut().write_all(bytes)?;
    staged.as_file().sync_all()?;
    Ok(staged.into_temp_path())
}

/// Only root may give a file away or set some attributes. Anyone else keeps what the system allows.
#[cfg(unix)]
fn copy_owner_and_attributes(path: &Path, old: &Metadata, new: &File) {
    use std::os::unix::fs::{MetadataExt, fchown};

    use xattr::FileExt;
    _ = fchown(new, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(new, None, Some(old.gid())));
    for name in xattr::list(path).into_iter().flatten() {
        if let Ok(Some(value)) = xattr::get(path, &name) {
            _ = new.set_xattr(&name, &value);
        }
    }
}

/// Obsidian shows it and sorts by it. Linux has no call that sets it, and some file systems do not store it.
#[cfg(any(target_os = "macos", windows))]
fn copy_creation_time(old: &Metadata, new: &File) {
    #[cfg(target_os = "macos")]
    use std::os::macos::fs::FileTimesExt;
    #[cfg(windows)]
    use std::os::windows::fs::FileTimesExt;
    _ = old.created().and_then(|created| new.set_times(fs::FileTimes::new().set_created(created)));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_during_the_sync_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("note.md");
        fs::write(&path, "old and more").unwrap();
        assert_eq!(update(&path, b"old", b"new").unwrap_err().to_string(), "it changed since it was read");
        assert_eq!(fs::read(&path).unwrap(), b"old and more");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(any(target_os = "linux", target_os = "macos"))]
    #[test]
    fn a_write_just_before_the_swap_is_put_back_and_one_just_after_it_is_kept_aside() {
        for (after_swap, files_left) in [("new", 1), ("new and later", 2)] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("note.md");
            let displaced = stage(&path, b"old and more").unwrap();
            fs::write(&path, after_swap).unwrap();
            assert!(undo_if_changed(displaced, &path, b"old", b"new").is_err());
            assert_eq!(fs::read(&path).unwrap(), b"old and more");
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), files_left);
        }
    }

    #[test]
    fn only_a_passing_refusal_is_tried_again() {
        let is_busy = |error: &io::Error| error.kind() == io::ErrorKind::ResourceBusy;
        let mut errors = [io::ErrorKind::ResourceBusy, io::ErrorKind::NotFound, io::ErrorKind::Other].into_iter();
        let result = retry_while(is_busy, || Err::<(), _>(errors.next().unwrap().into()));
        assert_eq!(result.unwrap_err().kind(), io::ErrorKind::NotFound);
    }
}
