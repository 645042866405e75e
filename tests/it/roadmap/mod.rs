//! The roadmap audit.

mod bad_input;
mod cadence;
mod cursor;
mod gsd;
mod gsd_evidence;
mod gsd_phases;
mod gsd_rows;
mod history;
mod properties;
mod report;
mod targets;

use serde_json::Value;

use crate::support::{Project, Run};

const STATE: &str = ".planning/STATE.md";
const ROADMAP: &str = ".planning/ROADMAP.md";
const REQUIREMENTS: &str = ".planning/REQUIREMENTS.md";
const HEALTHY: [&str; 0] = [];

const PHASES: &str = "\
# Roadmap

## Phases

- [x] **Phase 1: Docks** - find a bike
- [ ] **Phase 2: Hire** - ride it
- [ ] **Phase 3: Billing**

## Phase Details

### Phase 1: Docks
### Phase 2: Hire
";

const TABLE: &str = "\
# Requirements

## Traceability

| Requirement | Phase | Status |
|---|---|---|
| DOCK-01 | Phase 1 | Complete |
| HIRE-01 | Phase 2 | Pending |
| BILL-01 | Phase 3 | Pending |
";

/// A healthy Cadence project, on phase 2 of 3.
fn cadence() -> Project {
    let state = "# State\n\nPhase: 2 of 3 (Hire)\nStatus: planned\nNext: /cad-execute 2\nUpdated: 2026-06-10\n";
    let project = Project::with(&[(STATE, state), (ROADMAP, PHASES), (REQUIREMENTS, TABLE)]);
    project.write(".planning/PROJECT.md", "# Spoke\n");
    project
}

/// The same in GSD.
fn gsd() -> Project {
    let project = cadence();
    project.write(STATE, "## Current Position\n\nPhase: 2 of 3 (Hire)\nStatus: Ready to execute\n");
    project
}

/// Short ways to edit and audit those projects.
trait Planning {
    fn roadmap(&self, flags: &[&str]) -> Run;
    fn directories(&self, names: &[&str]) -> &Self;
    /// Replaces the table's rows; the first is on line 7.
    fn rows(&self, rows: &str) -> &Self;
    /// Replaces the GSD cursor, on line 3.
    fn cursor(&self, value: &str) -> &Self;

    /// Each finding as `rule file:line:column`, without `roadmap/` and `.planning/`.
    fn found_with(&self, flags: &[&str]) -> Vec<String> {
        let places = self.roadmap(flags).places().into_iter();
        places.map(|place| place.replacen("roadmap/", "", 1).replacen(".planning/", "", 1)).collect()
    }

    fn found(&self) -> Vec<String> {
        self.found_with(&[])
    }

    /// The only finding.
    #[track_caller]
    fn finding(&self) -> Value {
        let mut findings = self.roadmap(&[]).findings();
        assert_eq!(findings.len(), 1, "{findings:#?}");
        findings.remove(0)
    }

    /// The five checks' outcomes.
    fn outcomes(&self) -> String {
        let target = self.roadmap(&[]).target();
        let checks = target["checks"].as_array().unwrap().iter();
        checks.map(|check| check["outcome"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    }

    fn count(&self, name: &str) -> u64 {
        self.roadmap(&[]).target()["counts"][name].as_u64().unwrap()
    }
}

impl Planning for Project {
    fn roadmap(&self, flags: &[&str]) -> Run {
        self.audit(&[&["roadmap", "."], flags].concat())
    }

    fn directories(&self, names: &[&str]) -> &Self {
        names.iter().fold(self, |project, name| project.write(&format!(".planning/phases/{name}/NOTES.md"), ""))
    }

    fn rows(&self, rows: &str) -> &Self {
        self.write(REQUIREMENTS, format!("{}{rows}\n", TABLE.split("| DOCK").next().unwrap()))
    }

    fn cursor(&self, value: &str) -> &Self {
        self.write(STATE, format!("## Current Position\n\nPhase: {value}\n"))
    }
}
