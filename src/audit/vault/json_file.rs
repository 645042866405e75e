//! Reads the JSON settings of Spine, Obsidian and Claude Code.

use std::path::Path;

use serde_json::Value;

use crate::tree::{ReadError, Tree};

/// A file that is absent or blank is null. The error names the file and the cause.
pub(super) fn read(tree: &Tree, path: &Path) -> Result<Value, String> {
    let shown = || tree.display(path);
    match tree.read(path) {
        Ok(source) if source.text().trim().is_empty() => Ok(Value::Null),
        Ok(source) => serde_json::from_str(source.text()).map_err(|cause| format!("{} is not JSON ({cause})", shown())),
        Err(ReadError::Missing) => Ok(Value::Null),
        Err(cause) => Err(format!("{} cannot be read ({cause})", shown())),
    }
}
