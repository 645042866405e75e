//! Where the program keeps what it may lose.

use std::env;
use std::path::PathBuf;

/// The user's cache folder for docvitals, which may not exist yet.
pub fn cache() -> Option<PathBuf> {
    let variable = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let in_home = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
    let base = variable("XDG_CACHE_HOME")
        .or_else(|| variable("LOCALAPPDATA"))
        .or_else(|| Some(env::home_dir()?.join(in_home)));
    Some(base?.join("docvitals"))
}
