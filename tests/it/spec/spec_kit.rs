use super::{KIT_SPEC, KIT_TASKS, assert_rows, faults, spec_kit};

#[test]
fn a_reference_is_unknown_only_if_it_is_surely_this_features() {
    assert_rows(
        spec_kit,
        KIT_TASKS,
        "[US2] Pay",
        &[
            ("[US1/US2] Pay (FR-2, FR-001a, SC-004), with SHA-256", &[]),
            ("[US0] [US2] Pay", &[]),
            ("[US2] Pay, as FR-040 of 002-billing says", &[]),
            ("[US2] Pay (spec 002, FR-040)", &[]),
            ("[US1, US2, US3] Pay\n- [ ] **T004** [US3] Refund", &["unknown-reference US3"]),
            ("[US2] Pay in specs/004-tandems/ (FR-001..FR-009)", &["unknown-reference FR-009"]),
            ("[US2] Pay\n  and meet FR-003", &["unknown-reference FR-003"]),
        ],
    );
}

#[test]
fn a_story_is_covered_by_a_tag_or_by_its_heading() {
    assert_rows(
        spec_kit,
        KIT_TASKS,
        "- [ ] T003 [US2] Pay",
        &[
            ("- [ ] T003 Pay", &["uncovered-requirement US2"]),
            ("## Phase 4: User Story 2 - Pay\n\n- [ ] T003 Pay", &[]),
            ("## Phase 4: Pay\n\n> **Story**: US2 (P1)\n\n- [ ] T003 Pay", &[]),
            ("## Phase 4: User Story 2 - Pay\n\n## Notes\n\n- [ ] T003 Tidy", &["uncovered-requirement US2"]),
        ],
    );
    assert_eq!(faults(spec_kit().write(KIT_TASKS, "- [ ] T001 Nothing is tagged\n")), [""; 0]);
}

#[test]
fn a_story_may_be_in_any_language() {
    let project = spec_kit();
    project.write(KIT_SPEC, project.read(KIT_SPEC).replace("User Story", "Käyttäjätarina"));
    assert_eq!(faults(project.replace(KIT_TASKS, "[US2]", "[US2, US3]")), ["unknown-reference US3"]);
}

#[test]
fn only_a_second_definition_is_a_duplicate() {
    assert_rows(
        spec_kit,
        KIT_SPEC,
        "- **FR-002**:",
        &[
            ("- **FR-1 (Fares)**：", &["duplicate-id FR-1"]),
            ("- **FR-001a**:", &[]),
            ("- ~~**FR-001**: Hold one~~", &[]),
            ("\n| FR-001 | US1 |\n\n", &[]),
            ("\n## Traceability\n\n- **FR-001**:", &[]),
        ],
    );
    assert_rows(
        spec_kit,
        KIT_TASKS,
        "T001",
        &[("**T003**", &["duplicate-id T003"]), ("T003a", &[]), ("T003-fix", &[])],
    );
}

#[test]
fn features_that_share_a_number_are_one_finding() {
    let project = spec_kit();
    for name in ["004-baskets", "004-lights", "004-1-bells", "20260101-090000-locks", "20260101-100000-pumps"] {
        project.write(&format!("specs/{name}/spec.md"), "# Other\n\n- **FR-001**: Work\n");
    }
    assert_eq!(faults(&project), ["duplicate-number 004"]);
    let finding = &project.audit(&["spec", "specs/004-tandems"]).findings()[0];
    assert_eq!(
        (&finding["path"], &finding["related"][1]["path"]),
        (&"specs/004-baskets/spec.md".into(), &KIT_SPEC.into())
    );
    assert!(project.audit(&["spec", "specs/004-1-bells"]).findings().is_empty());
}
