//! The folders in `phases/`.

use super::Inputs;
use crate::audit::roadmap::id::PhaseId;
use crate::audit::roadmap::model::Directory;
use crate::audit::roadmap::phases::Key;

/// `parse` gives a legal name's phase and slot.
pub(super) fn read(inputs: &Inputs<'_>, parse: impl Fn(&str) -> Option<(PhaseId, String)>) -> Vec<Directory> {
    let directories = inputs.folder.phases.iter().map(|entry| {
        let (phase, slot) = parse(&entry.name).unzip();
        let (name, path) = (entry.name.clone(), entry.path.clone());
        Directory {
            name,
            path,
            key: phase.clone().map(Key::Number),
            phase,
            verifications: Vec::new(),
            slot: slot.unwrap_or_default(),
            plans: Vec::new(),
            summaries: Vec::new(),
        }
    });
    directories.collect()
}
