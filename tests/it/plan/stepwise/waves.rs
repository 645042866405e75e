//! The schedule of the GSD plans in one phase.

use super::*;

const FIRST: &str = ".planning/phases/01-docks/01-01-PLAN.md";

/// Two plans with this frontmatter.
fn phase(first: &str, second: &str) -> Project {
    let plan = |fields| format!("---\n{fields}\n---{}", GSD.rsplit_once("---").unwrap().1);
    Project::with(&[(FIRST, &plan(first)), (GSD_PLAN, &plan(second))])
}

fn rules(project: &Project) -> Vec<String> {
    let findings = project.audit(&["plan", GSD_PLAN, "--root", "."]).findings();
    findings.iter().map(|finding| finding["rule"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn plans_of_one_wave_share_no_file() {
    let shared = "wave: 1\nfiles_modified: [a.py, b.py]";
    assert_eq!(rules(&phase(shared, "wave: 1\nfiles_modified:\n  - ./a.py\n  - b.py")), ["plan/wave-conflict"]);
    assert_eq!(rules(&phase(shared, "wave: 2\nfiles_modified: [a.py]")), READY);
    assert_eq!(rules(&phase(shared, &format!("{shared}\ngap_closure: true"))), READY);
    assert_eq!(rules(phase(shared, shared).write(&FIRST.replace("PLAN", "SUMMARY"), "")), READY);
}

#[test]
fn a_dependency_is_in_an_earlier_wave_however_it_is_spelled() {
    for id in ["01-01", "\"1.1\"", "01-01-PLAN.md", "01"] {
        assert_eq!(rules(&phase("wave: 2", &format!("wave: 2\ndepends_on: [{id}]"))), ["plan/wave-order"], "{id}");
    }
    assert_eq!(rules(&phase("wave: 1", "wave: 2\ndepends_on: [01-01]")), READY);
    assert_eq!(rules(&phase("wave: 1", "wave: 1\ndepends_on: [03-01]")), READY);
}

#[test]
fn plans_that_wait_for_each_other_are_a_cycle_and_nothing_else() {
    let project = phase("wave: 1\ndepends_on: [01-02]", "wave: 1\ndepends_on: [01-01]");
    assert_eq!(rules(&project), ["plan/dependency-cycle"]);
}

#[test]
fn a_wave_that_is_not_a_number_is_a_gap() {
    assert_eq!(phase("wave: 1", "wave: late").audit(&["plan", GSD_PLAN]).outcome("waves"), "incomplete");
}
