//! Phases and parts that wait for each other.

use super::phases::numbered;
use super::*;

/// The messages for a plan with these phases, and rows of an id and what it depends on.
fn messages(phases: &[&str], rows: &[(&str, &str)]) -> Vec<String> {
    let rows: String = rows.iter().map(|(id, earlier)| format!("| {id} | S | {earlier} |\n")).collect();
    let table = format!("| Phase | Size | Depends on |\n|-|-|-|\n{rows}");
    numbered(phases).section("Complexity and Sequencing", &table).each("message")
}

fn cycle(members: &str) -> [String; 1] {
    [format!("Phases {members} depend on each other, so none can start")]
}

#[test]
fn a_cycle_is_one_finding() {
    let project = edited("| M | — |", "| M | 2, 3 |");
    assert_eq!(project.found(), ["dependency-cycle 73:1"]);
    assert_eq!(project.each("message"), ["Phases 1, 2 and 3 depend on each other, so none can start"]);
    assert_eq!(edited("| L | 1 |", "| L | 2 |").found(), ["dependency-cycle 74:1"]);
}

#[test]
fn a_phase_depends_on_itself_by_name_but_not_by_a_range() {
    let second_after = |earlier| messages(&["1", "2", "3"], &[("1", "—"), ("2", earlier), ("3", "—")]);
    assert_eq!(second_after("2"), ["Phase 2 depends on itself, so it can never start"]);
    assert_eq!(second_after("1–3"), READY);
}

#[test]
fn a_date_names_no_phase() {
    for date in ["2026-05-01", "2026-02-01 freeze", "1/2/2026", "01-09-2026 freeze", "2 March", "9 Jun 2026"] {
        assert_eq!(messages(&["1", "2"], &[("1", date), ("2", "1")]), READY, "{date}");
    }
}

#[test]
fn to_wait_for_a_phase_is_to_wait_for_each_of_its_parts() {
    assert_eq!(messages(&["1", "2"], &[("1", "2"), ("2a", "—"), ("2b", "1")]), cycle("1 and 2b"));
}

#[test]
fn to_wait_for_a_phase_is_not_to_wait_for_one_inserted_after_it() {
    assert_eq!(messages(&["1", "1.5", "2"], &[("1", "—"), ("1.5", "2"), ("2", "1")]), READY);
}

#[test]
fn the_parts_of_two_phases_may_alternate() {
    let middle_after = |earlier| messages(&["1", "2"], &[("1a", "—"), ("1b", "2a"), ("2a", earlier)]);
    assert_eq!(middle_after("1a"), READY);
    assert_eq!(middle_after("1b"), cycle("1b and 2a"));
}

#[test]
fn parts_of_one_phase_make_no_cycle_but_lettered_phases_do() {
    let rows = [("4a", "4b"), ("4b", "4a")];
    assert_eq!(messages(&["4"], &rows), READY);
    assert_eq!(messages(&["4a", "4b"], &rows), cycle("4a and 4b"));
}

/// What the picture says of the same plan.
fn picture(phases: &[&str], rows: &[(&str, &str)]) -> String {
    let rows: String = rows.iter().map(|(id, earlier)| format!("| {id} | S | {earlier} |\n")).collect();
    let project = numbered(phases);
    project.section("Complexity and Sequencing", &format!("| Phase | Size | Depends on |\n|-|-|-|\n{rows}"));
    project.run(&["plan", PLAN, "--format", "html"]).stdout
}

#[test]
fn the_picture_has_the_edges_that_the_rule_has() {
    let third_after = |earlier| picture(&["1", "2", "3"], &[("1", "—"), ("2", "1"), ("3", earlier)]);
    for earlier in ["All", "all previous phases", "after 2", "After Phase 2"] {
        assert!(third_after(earlier).contains("Critical path: 1 → 2 → 3"), "{earlier}");
    }
    assert!(!third_after("All tests pass").contains("2 → 3"));
    assert!(third_after("3").contains("a cycle holds up 3"));
    let rows = [("1", "—"), ("2a", "1"), ("2b", "—"), ("3", "2")];
    for phases in [&["1", "2a", "2b", "3"][..], &["1", "2", "3"]] {
        assert!(picture(phases, &rows).contains("Critical path: 1 → 2a → 3"));
    }
}

#[test]
fn words_before_a_dependency_count_but_all_never_makes_a_cycle_by_itself() {
    assert_eq!(messages(&["1", "2"], &[("1", "after 2"), ("2", "1")]), cycle("1 and 2"));
    assert_eq!(messages(&["1", "2"], &[("1", "after 9"), ("2", "after 1 week")]), READY);
    assert_eq!(messages(&["1", "2", "3"], &[("1", "All"), ("2", "All"), ("3", "2")]), READY);
}
