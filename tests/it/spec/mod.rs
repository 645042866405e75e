//! Kiro and spec-kit features.

mod kiro;
mod properties;
mod spec_kit;
mod targets;

use crate::support::Project;

const REQUIREMENTS: &str = ".kiro/specs/helmets/requirements.md";
const TASKS: &str = ".kiro/specs/helmets/tasks.md";
const KIT_SPEC: &str = "specs/004-tandems/spec.md";
const KIT_TASKS: &str = "specs/004-tandems/tasks.md";

fn kiro() -> Project {
    let requirements = "### Requirement 1: Lending\n\n#### Acceptance Criteria\n\n1. Offer one\n2. Open a locker\n\n\
                        ### Requirement 2: Returns\n\n1. Record it\n";
    let tasks = "- [x] 1. Lend\n- [x] 1.1 Offer\n  - _Requirements: 1.1_\n- [x] 1.2 Open\n  - _Requirements: 1.2_\n\n\
                 - [ ] 2. Return\n  - [ ] 2.1 Record\n    - _Requirements: 2.1_\n";
    Project::with(&[(REQUIREMENTS, requirements), (TASKS, tasks)])
}

fn spec_kit() -> Project {
    let spec = "# Tandems\n\n### User Story 1 - Book (Priority: P1)\n\n### User Story 2 - Pay (Priority: P2)\n\n\
                ## Requirements\n\n- **FR-001**: Hold two riders\n- **FR-002**: Split the fare\n";
    let tasks =
        "- [X] T001 Set up\n- [x] T002 [P] [US1] Book (FR-001)\n- [ ] T003 [US2] Pay\n\n- [P] tasks are parallel\n";
    Project::with(&[(KIT_SPEC, spec), (KIT_TASKS, tasks)])
}

/// Each finding as `rule subject`, from a run in which every check was complete.
#[track_caller]
fn faults(project: &Project) -> Vec<String> {
    let run = project.audit(&["spec"]);
    assert_eq!(run.target()["complete"], true, "{run:?}");
    let text = |finding: &serde_json::Value, key| finding[key].as_str().unwrap().replace("spec/", "");
    run.findings().iter().map(|finding| format!("{} {}", text(finding, "rule"), text(finding, "subject"))).collect()
}

/// Each row is a replacement for `old` in the file, and the findings that it gives.
#[track_caller]
fn assert_rows(base: fn() -> Project, file: &str, old: &str, rows: &[(&str, &[&str])]) {
    for (new, expected) in rows {
        assert_eq!(faults(base().replace(file, old, new)), *expected, "{new}");
    }
}
