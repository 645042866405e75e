//! GSD's summaries and verifications: the drift that they show, and the fixes that they prove.

use super::*;

const FOLDER: &str = ".planning/phases/02-hire";
const VERIFICATION: &str = ".planning/phases/02-hire/02-VERIFICATION.md";
const SUMMARY: &str = ".planning/phases/02-hire/02-01-SUMMARY.md";

/// Phase 2 is open in the roadmap and in the table, but its one plan has run and its verification has passed.
fn verified() -> Project {
    let project = gsd();
    let table = "| Requirement | Status |\n|---|---|\n| HIRE-01 | ✓ SATISFIED |\n";
    project.write(&format!("{FOLDER}/02-01-PLAN.md"), "# Plan\n").write(SUMMARY, "# Summary\n");
    project.write(VERIFICATION, format!("---\nstatus: passed\n---\n\n## Requirements Coverage\n\n{table}"));
    project
}

/// The roadmap and the requirements after every fix.
fn fixed(project: &Project) -> (String, String) {
    project.run(&["fix", "--yes", "--select", "roadmap"]);
    (project.read(ROADMAP), project.read(REQUIREMENTS))
}

fn rules(project: &Project) -> Vec<String> {
    project.found().iter().map(|place| place.split(' ').next().unwrap().to_owned()).collect()
}

#[test]
fn a_verified_phase_that_is_still_open_is_drift_and_names_its_evidence() {
    let finding = verified().finding();
    assert_eq!(finding["rule"], "roadmap/status-drift");
    assert!(finding.to_string().contains("02-VERIFICATION.md"), "{finding}");
}

#[test]
fn each_of_many_phases_gets_its_own_evidence() {
    let project = gsd();
    let entries: String = (1..=40).map(|number| format!("- [ ] **Phase {number}: Dock**\n")).collect();
    project.write(ROADMAP, format!("## Phases\n\n{entries}")).rows("").cursor("1 of 40");
    for number in 1..=40 {
        let start = format!(".planning/phases/{number:02}-dock/{number:02}");
        let status = if number % 13 == 0 { "passed" } else { "gaps_found" };
        project.write(&format!("{start}-01-PLAN.md"), "# Plan\n");
        project.write(&format!("{start}-01-SUMMARY.md"), if number == 26 { "" } else { "# Summary\n" });
        project.write(&format!("{start}-VERIFICATION.md"), format!("---\nstatus: {status}\n---\n"));
    }
    assert_eq!(project.found(), ["status-drift ROADMAP.md:15:1", "status-drift ROADMAP.md:41:1"]);
    assert!(project.roadmap(&[]).stdout.contains("26-01-SUMMARY.md (it is empty) could not be read"));
}

#[test]
fn fix_completes_the_row_and_its_box_and_then_ticks_the_phase() {
    let project = verified();
    project.replace(REQUIREMENTS, "## Traceability", "- [ ] **HIRE-01**: Hire a bike\n\n## Traceability");
    let (roadmap, requirements) = fixed(&project);
    assert_eq!(roadmap, PHASES.replace("[ ] **Phase 2", "[x] **Phase 2"));
    assert!(requirements.contains("- [x] **HIRE-01**") && requirements.contains("| HIRE-01 | Phase 2 | Complete |"));
    assert!(requirements.contains("| BILL-01 | Phase 3 | Pending |"));
    assert_eq!(project.found(), HEALTHY);
}

#[test]
fn without_full_evidence_nothing_is_fixed() {
    let changes: [fn(&Project) -> &Project; 6] = [
        |project| project.replace(VERIFICATION, "passed", "gaps_found"),
        |project| project.replace(VERIFICATION, "passed", "human_needed"),
        |project| project.replace(VERIFICATION, "✓ SATISFIED", "NOT SATISFIED"),
        |project| project.replace(VERIFICATION, "HIRE-01", "HIRE-02"),
        |project| project.remove(VERIFICATION),
        |project| project.replace(REQUIREMENTS, "Phase 2 | Pending", "Phase 2 | Pending (waits for the bank)"),
    ];
    for (index, change) in changes.iter().enumerate() {
        let project = verified();
        let before = (change(&project).read(ROADMAP), project.read(REQUIREMENTS));
        assert_eq!(fixed(&project), before, "change {index}");
    }
}

#[test]
fn a_row_for_several_requirements_needs_each_of_them_satisfied() {
    let project = verified();
    project.replace(REQUIREMENTS, "HIRE-01", "HIRE-01/02");
    assert!(fixed(&project).1.contains("| HIRE-01/02 | Phase 2 | Pending |"));
    project.write(VERIFICATION, project.read(VERIFICATION) + "| HIRE-02 | Satisfied |\n");
    assert!(fixed(&project).1.contains("| HIRE-01/02 | Phase 2 | Complete |"));
}

#[test]
fn evidence_that_cannot_be_read_proves_nothing_and_leaves_the_check_incomplete() {
    for file in [VERIFICATION, SUMMARY] {
        let project = verified();
        let target = project.write(file, b"---\nstatus: passed\n---\n\xff").roadmap(&[]).target();
        assert_eq!((project.found(), &target["complete"]), (vec![], &Value::Bool(false)), "{file}");
        assert_eq!(fixed(&project).0, PHASES);
    }
}

#[test]
fn a_folder_of_an_earlier_milestone_is_not_evidence_for_a_new_phase_of_its_number() {
    let project = verified();
    let shipped = "<details>\n<summary>v1.0 - SHIPPED</summary>\n\n- [x] Phase 1: Docks\n\n</details>\n\n";
    project.write(ROADMAP, format!("{shipped}- [ ] Phase 2: Repairs\n- [ ] Phase 3: Billing\n"));
    project.rows("| FIX-01 | Phase 2 | Pending |").cursor("2");
    assert_eq!(project.found(), HEALTHY);
}

#[test]
fn a_plans_box_and_the_count_follow_the_summaries() {
    let project = verified();
    let progress =
        "## Progress\n\n| Phase | Plans Complete | Status |\n|---|---|---|\n| 2. Hire | 0/2 | In progress |\n";
    let roadmap = format!("{PHASES}\n- [ ] 02-01-PLAN.md\n- [ ] 02-02-PLAN.md\n\n{progress}");
    project.remove(VERIFICATION).write(ROADMAP, &roadmap);
    assert_eq!(rules(&project), ["stale-progress"]);
    assert_eq!(fixed(&project).0, roadmap.replace("[ ] 02-01", "[x] 02-01").replace("0/2", "1/2"));
    project.write(ROADMAP, &roadmap).write(SUMMARY, "---\nstatus: blocked\n---\n");
    assert_eq!(project.found(), HEALTHY);
}

#[test]
fn a_ticked_phase_has_run_its_plans() {
    let project = gsd();
    project.write(".planning/phases/01-docks/01-01-PLAN.md", "# Plan\n");
    assert_eq!(project.found(), ["unfinished-plan ROADMAP.md:5:1"]);
}

#[test]
fn the_cursor_is_behind_only_when_a_later_phase_is_done_too() {
    let project = gsd();
    assert_eq!(project.cursor("1").found(), HEALTHY);
    project.replace(ROADMAP, "[ ] **Phase 2", "[x] **Phase 2").replace(REQUIREMENTS, "2 | Pending", "2 | Complete");
    assert_eq!(project.found(), ["cursor-behind STATE.md:3:8"]);
}

#[test]
fn the_requirements_that_a_phase_lists_are_defined_and_have_their_row_there() {
    let with = |line: &str| {
        let project = gsd();
        rules(project.write(ROADMAP, format!("{PHASES}**Requirements**: {line}\n")))
    };
    assert_eq!(with("HIRE-01"), HEALTHY);
    assert_eq!(with("HIRE-01 to HIRE-03"), ["unknown-requirement"; 2]);
    assert_eq!(with("HIRE-01, SC-1"), HEALTHY);
    assert_eq!(with("HIRE-01, BILL-01"), HEALTHY, "a phase with no such line denies nothing");
    assert_eq!(with("BILL-01\n### Phase 3: Billing\n**Requirements**: HIRE-01"), ["requirement-moved"; 2]);
}

#[test]
fn setup_is_not_a_fault() {
    let project = Project::with(&[(".planning/config.json", r#"{ "mode": "yolo" }"#)]);
    let run = project.roadmap(&[]);
    assert_eq!((run.status, rules(&project)), (0, vec!["setup-unfinished".to_owned()]));
    assert_eq!(run.target()["complete"], false);
}

#[test]
fn a_phase_added_after_the_backlog_is_no_gap() {
    let project = gsd();
    project.write(ROADMAP, format!("{PHASES}### Phase 999.1: Idea\n### Phase 1000: Another idea\n"));
    assert_eq!(project.found(), HEALTHY);
}
