//! A recorded fault hides no other fault, even one with the same fingerprint.

use super::{BASELINE, hidden};
use crate::fixtures::{NOTE, PLAN, REQUIREMENTS, ROADMAP, STATE, shop};
use crate::support::{NOW, Project};

const FORK: &str = "### Fork F1: Store\n\n**Context:** Two stores fit.\n\n**Options:**\n- (a) SQL\n- (b) Files\n\n\
                    **Lean:** (a)\n\n**Ratifier:** shop-team\n";
const NO_FORK: &str = "No choice is open, as the provider decides the flow.\n";

/// Records the project and makes the edit. A finding that is then reported must have the recorded fingerprint.
#[track_caller]
fn is_reported_after(project: &Project, rule: &str, edit: impl FnOnce(&Project)) -> bool {
    let of_rule = |run: crate::support::Run| run.findings().into_iter().find(|finding| finding["rule"] == rule);
    let recorded = of_rule(project.audit(&["check"])).expect("the first fault is found");
    project.audit(&["baseline"]);
    assert_eq!(of_rule(project.audit(&["check"])), None);
    edit(project);
    let reported = of_rule(project.audit(&["check"]));
    reported.inspect(|finding| assert_eq!(finding["fingerprint"], recorded["fingerprint"])).is_some()
}

#[test]
fn another_fault_of_the_same_subject_is_new() {
    let (row, files) = ("| 1. Table | S | — | — |", "`src/orders.rs`");
    let cases = [
        ("plan/fork-field", PLAN, NO_FORK, FORK, &*FORK.replace("**Ratifier:** shop-team", "**Status:** open")),
        ("plan/frontmatter-field", PLAN, "status: draft\n", "stage: draft\n", "status: [1, 2]\n"),
        ("plan/sequencing-mismatch", PLAN, row, "| 1. Table | S | 7 | — |", "| 1. Table | S | 8 | — |"),
        ("vault/missing-file", NOTE, files, "`src/gone.rs`", "`src/gone.rs`, `src/lost.rs`"),
        ("vault/wrong-tag", NOTE, "type/fix", "type/plan", "type/plan\n  - type/decision"),
        ("roadmap/cursor-shape", STATE, "# State\n", "# State\nOwner: us\n", "# State\nOwner: us\nMood: good\n"),
        (
            "roadmap/status-drift",
            REQUIREMENTS,
            "| Complete |",
            "| pending |",
            "| pending |\n| ORD-02 | Phase 1 | Pending |",
        ),
        ("roadmap/requirement-phase", REQUIREMENTS, "Phase 2", "Phase 7", "Phase 8"),
        (
            "roadmap/phase-duplicate",
            ROADMAP,
            "Returns**\n",
            "Returns**\n- [ ] **Phase 2: Gifts**\n",
            "Returns**\n- [ ] **Phase 2: Gifts**\n- [ ] **Phase 2: Cards**\n",
        ),
    ];
    for (rule, file, sound, first, second) in cases {
        let project = shop();
        project.replace(file, sound, first);
        assert!(is_reported_after(&project, rule, |project| _ = project.replace(file, first, second)), "{rule}");
    }
}

#[test]
fn criteria_that_differ_only_after_the_end_of_the_subject_are_different_faults() {
    let project = shop();
    let vague = "The whole thing works well and feels good and is nice and pleasant for everyone who";
    project.replace(PLAN, "`POST /returns` responds with 201 and a `return_id` field.", &format!("{vague} likes it"));
    let edit = |project: &Project| _ = project.replace(PLAN, "likes it", "is happy");
    assert!(is_reported_after(&project, "plan/vague-criterion", edit));
}

#[test]
fn a_partial_repair_brings_nothing_back() {
    let project = shop();
    project.replace(NOTE, "`src/orders.rs`", "`src/gone.rs`, `src/lost.rs`");
    let repair = |project: &Project| _ = project.replace(NOTE, "src/gone.rs", "src/orders.rs");
    assert!(!is_reported_after(&project, "vault/missing-file", repair));

    for section in ["## Goal", "## Architecture", "## Dependencies"] {
        project.replace(PLAN, section, &format!("{}!", &section[3..]));
    }
    let repair = |project: &Project| _ = project.replace(PLAN, "Goal!", "## Goal");
    assert!(!is_reported_after(&project, "plan/missing-section", repair));
}

#[test]
fn a_version_1_entry_hides_what_it_hid_until_it_is_recorded_again() {
    let project = shop();
    let entry = r#"{"target":"docs/returns.md","path":"docs/returns.md","rule":"plan/fork-field","subject":"F1","#;
    project.replace(PLAN, NO_FORK, FORK).write(BASELINE, format!(r#"{{"version":1,"findings":[{entry}"count":1}}]}}"#));
    assert_eq!(hidden(&project.audit(&["check"])), 1);
    project.run(&["baseline", "vault", "--now", NOW]);
    project.replace(PLAN, "**Ratifier:** shop-team", "**Status:** open");
    assert_eq!(hidden(&project.audit(&["check"])), 1);
    project.audit(&["baseline"]);
    assert!(project.read(BASELINE).contains(&format!(r#"{entry}"faults":["Ratifier"],"count":1}}"#)));
}
