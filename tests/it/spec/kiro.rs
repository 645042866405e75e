use super::{REQUIREMENTS, TASKS, assert_rows, faults, kiro};

#[test]
fn the_report_shows_both_sides_of_each_finding() {
    let project = kiro();
    project.replace(TASKS, "1.1_", "1.1, 1.4_").replace(TASKS, "[x] 1.2", "[ ] 1.1").replace(TASKS, "2.1_", "1.4_");
    project.replace(TASKS, "[ ] 2.1", "[x] 2.1");
    let run = project.run(&["spec"]);
    assert_eq!(run.status, 0);
    insta::assert_snapshot!(run.stdout, @"
    .kiro/specs: issues - 5 minor (kiro, 1 feature, 2 requirements, 5 tasks)

    minor spec/uncovered-requirement
      .kiro/specs/helmets/requirements.md:8:5: no task cites requirement 2
        .kiro/specs/helmets/tasks.md: the tasks cite 1 of the 2 in this feature
      help: Add a task for this requirement, cite it in the task that does the work, or remove it.

    minor spec/open-subtask
      .kiro/specs/helmets/tasks.md:1:1: task 1 is ticked, but 1 of its parts is open
        .kiro/specs/helmets/tasks.md:4:1: this part is open
      help: Finish and tick the open parts, mark them as optional or deferred, or untick the task.

    minor spec/unknown-reference
      .kiro/specs/helmets/tasks.md:3:25: task 1.1 cites 1.4, which requirements.md does not define
        .kiro/specs/helmets/requirements.md:6:1: the nearest id is 1.2
        .kiro/specs/helmets/tasks.md:9:22: task 2.1 cites it too
      help: Cite an id that exists, or add this one to requirements.md.

    minor spec/duplicate-id
      .kiro/specs/helmets/tasks.md:4:1: task 1.1 is defined twice
        .kiro/specs/helmets/tasks.md:2:1: it is first defined here
      help: Give each an id of its own, and update whatever cites the one that you renumber.

    minor spec/unticked-parent (fixable)
      .kiro/specs/helmets/tasks.md:7:1: task 2 is open, but its only part is done
        .kiro/specs/helmets/tasks.md:8:3: its last part is done
      help: Tick the task, or add a part for the work that is left.
    ");
    assert_eq!(project.run(&["spec", "--fail-on", "minor"]).status, 1);
}

#[test]
fn references_are_read_as_people_write_them() {
    let unknown: &[&str] = &["unknown-reference 2.7"];
    assert_rows(
        kiro,
        TASKS,
        "_Requirements: 2.1_",
        &[
            ("_Requirements: 02.01_", &[]),
            ("_Requirements: 2_", &[]),
            ("_Requirements: 1.1-2.1_", &[]),
            ("_Requirements: 2.1 (within 3.5 s, or 4.5), 99.9% uptime, 3 retries_", &[]),
            ("_Requirements: 2.1_\n    - _Depends: 7.7_\n    - Memory requirement: 1.5 GB", &[]),
            ("_Requirements: 2.1_\n    ```\n    _Requirements: 2.7_\n    ```", &[]),
            ("This meets requirement 2.1", &[]),
            ("**Validates: Requirements 2.1, 2.7**", unknown),
            ("**Requirements**: 2.1 and 2.7", unknown),
            ("_需求：2.1、2.7_", unknown),
            ("_Satisface: Requirement 2, Requirement 2.7_", unknown),
            ("_Requirements: 2.1–2.7_", unknown),
            ("_Requirements: 2.1-2.999999_", &["unknown-reference 2.999999"]),
            ("_Requirements: 2.1, 9_", &["unknown-reference 9"]),
            ("_Requirements: All_", &["uncovered-requirement 2"]),
        ],
    );
}

#[test]
fn headings_may_be_in_any_language() {
    for word in ["需求 ", "要件", "Requisito ", "Vaatimus ", "REQUIREMENT ", "REQ-", ""] {
        let project = kiro();
        let requirements = project.read(REQUIREMENTS).replace("Requirement ", word);
        project.write(REQUIREMENTS, format!("## Vaihe 1\n\n{requirements}\n### Riski 7: Theft\n"));
        let label = if word == "Vaatimus " { "Vaatimukset" } else { "Requirements" };
        project.write(TASKS, project.read(TASKS).replace("2.1_", "2.1, 7_").replace("Requirements", label));
        assert_eq!(faults(&project), ["unknown-reference 7"], "{word}");
    }
}

#[test]
fn criteria_are_the_first_list_or_are_written_out() {
    assert_rows(
        kiro,
        REQUIREMENTS,
        "1. Offer one\n2. Open a locker",
        &[
            ("1. Offer one\n1. Open a locker", &[]),
            ("1.1 Offer one\n\n1.2 Open a locker", &[]),
            ("1. Offer one\n\nAt night:\n\n2. Open a locker", &[]),
            ("- Offer one\n- Open a locker", &[]),
            ("1. Offer one\n   1. Small\n   2. Large", &["unknown-reference 1.2"]),
            ("1. Offer one\n\nNotes:\n\n1. Wash it\n2. Dry it", &["unknown-reference 1.2"]),
        ],
    );
    let project = kiro();
    project
        .remove(REQUIREMENTS)
        .write(".kiro/specs/helmets/bugfix.md", "### Now\n\n1.1 Jams\n\n### Fixed\n\n2.1 Opens\n");
    assert_eq!(faults(&project), ["unknown-reference 1.2"]);
}

#[test]
fn only_a_second_definition_is_a_duplicate() {
    assert_rows(
        kiro,
        REQUIREMENTS,
        "1. Record it\n",
        &[
            ("1. Record it\n\n### Requirement 2: Washing\n", &["duplicate-id 2"]),
            ("1. Record it\n\n#### Requirement 2 notes\n", &[]),
            ("1. Record it\n\n## Summary\n\n### Requirement 2: Returns\n", &[]),
        ],
    );
    assert_rows(
        kiro,
        TASKS,
        "2.1_\n",
        &[
            ("2.1_\n\n## Phase 2: Show status\n\n- [ ] 2. Wash\n", &["duplicate-id 2"]),
            ("2.1_\n\n## Remaining work\n\n- [ ] 2. Return\n", &[]),
            ("2.1_\n    - [ ] 1. First step\n- [ ] 2 lockers work\n", &[]),
        ],
    );
}

#[test]
fn a_ticked_task_may_have_open_parts_that_are_optional_or_parked() {
    let open: &[&str] = &["open-subtask 1"];
    assert_rows(
        kiro,
        TASKS,
        "- [x] 1.2 Open",
        &[
            ("- [ ] 1.2 Open", open),
            ("- [ ] 1.2 Count skipped rows", open),
            ("  - [ ] Oil the lock", &["open-subtask 1.1"]),
            ("- [ ] Oil the lock", &[]),
            ("- [ ]* 1.2 Open", &[]),
            ("- [ ] 1.2* Open", &[]),
            ("- [-] 1.2 Open", &[]),
            ("- [ ] ~~1.2 Open~~", &[]),
            ("- [ ] 1.2 Open (deferred to spring)", &[]),
            ("- [ ] 1.2 Open\n  - Skipped: the lockers are late", &[]),
        ],
    );
}

#[test]
fn the_fix_ticks_a_finished_task_and_keeps_the_line_ends() {
    let project = kiro();
    let ticked = project.read(TASKS).replace('\n', "\r\n");
    project.write(TASKS, ticked.replace("[x] 1. ", "[ ] 1. "));
    assert_eq!(project.audit(&["spec"]).places(), [format!("spec/unticked-parent {TASKS}:1:1")]);
    project.run(&["fix", "--yes"]);
    assert_eq!(project.read(TASKS), ticked);
    project.replace(TASKS, "[x] 1. ", "[ ] 1. ").replace(TASKS, "[x] 1.2", "[ ]* 1.2");
    assert_eq!(faults(&project), [""; 0]);
}
