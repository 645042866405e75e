//! The one file that an audit may write.

use std::fs;
use std::io;
use std::path::Path;

use super::atomic;
use crate::ErrorKind;
use crate::{Error, Report};

impl Report {
    /// Writes `.spine/last-health-timestamp` in each Spine vault that was audited in full: with no scope, no rule
    /// deselected, and git history at hand. Spine then skips its own staleness pass for two weeks.
    ///
    /// # Errors
    /// The file cannot be written.
    pub fn write_timestamp(&self) -> Result<(), Error> {
        let line = format!("{}\n", self.tree.now.strftime("%Y-%m-%dT%H:%M:%SZ"));
        for target in &self.targets {
            if let Some(file) = &target.timestamp_file {
                write(file, &line).map_err(|error| {
                    let message = format!("{} was not written: {error}", self.display_path(file));
                    Error::new(ErrorKind::Write, message, "Pass --no-timestamp to do without it.")
                })?;
            }
        }
        Ok(())
    }
}

fn write(file: &Path, line: &str) -> io::Result<()> {
    file.parent().map_or(Ok(()), fs::create_dir_all)?;
    atomic::replace(file, line.as_bytes())
}
