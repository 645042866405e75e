//! `docvitals lsp`, driven over stdio as an editor drives it.

mod diagnostics;
pub mod editor;
mod fixes;
mod protocol;

use crate::support::Project;

const ROADMAP: &str = ".planning/ROADMAP.md";
const REQUIREMENTS: &str = ".planning/REQUIREMENTS.md";
const STATE: &str = ".planning/STATE.md";

/// A healthy Cadence project.
fn planning() -> Project {
    let project = Project::new();
    write_planning(&project, ".");
    project
}

fn write_planning(project: &Project, folder: &str) {
    let table = "| Requirement | Phase | Status |\n|---|---|---|\n| LOCK-01 | Phase 1 | Pending |\n";
    let files = [
        (".planning/PROJECT.md", "# Lockers\n"),
        (STATE, "Phase: 1 of 2 (Doors)\nStatus: planned\nNext: /cad-execute 1\nUpdated: 2026-06-01\n"),
        (ROADMAP, "## Phases\n\n- [ ] **Phase 1: Doors**\n- [ ] **Phase 2: Keys**\n"),
        (REQUIREMENTS, &format!("## Traceability\n\n{table}")),
    ];
    for (path, text) in files {
        project.write(&format!("{folder}/{path}"), text);
    }
}

fn ticked(project: &Project) -> String {
    project.read(ROADMAP).replacen("[ ]", "[x]", 1)
}

/// A plain Obsidian vault with no fault.
fn vault() -> Project {
    Project::with(&[(".obsidian/app.json", "{}"), ("Home.md", "See [[Doors#Hinges]].\n"), ("Doors.md", "# Hinges\n")])
}
