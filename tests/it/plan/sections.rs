//! The ten sections, and placeholders in them.

use super::*;

#[test]
fn one_or_two_missing_are_major_each_and_three_are_one_critical() {
    let project = edited("## Goal\n", "");
    assert_eq!(project.found(), ["missing-section 11:1"]);
    project.replace(PLAN, "## Architecture\n", "");
    assert_eq!(project.each("severity"), ["major", "major"]);
    project.replace(PLAN, "## Dependencies\n", "");
    let finding = project.finding();
    assert_eq!(finding["severity"], "critical");
    assert_eq!(finding["message"], "3 of the 10 required sections are missing: Goal, Architecture and Dependencies");
}

#[test]
fn a_missing_section_stops_its_check_and_sets_off_nothing_else() {
    for (name, check, outcome) in [
        ("Phases", "phases", "skipped"),
        ("Complexity and Sequencing", "phases", "incomplete"),
        ("Decision Forks", "forks", "skipped"),
        ("Risks", "risks", "skipped"),
        ("Validation Strategy", "validation", "skipped"),
    ] {
        let run = edited(&format!("## {name}\n"), "## Notes\n").plan(&[]);
        assert_eq!(short(&run), ["missing-section 11:1"], "{name}");
        assert_eq!(run.outcome(check), outcome, "{name}");
    }
}

#[test]
fn synonyms_ornaments_and_tails_are_the_section() {
    for (name, heading) in [
        ("Goal", "## Problem"),
        ("Goal", "## 1. GOALS"),
        ("Goal", "Goal\n----"),
        ("Current State", "## Verified Current State"),
        ("Architecture", "## 🏗️ **Design** ##"),
        ("Decision Forks", "## Decision Forks (open, with the owner)"),
        ("Companion Plans", "## Related plans: none yet"),
        ("Risks", "## Risks & open questions"),
        ("Validation Strategy", "## Acceptance Criteria — staging"),
        ("Complexity and Sequencing", "## Complexity & Sequencing"),
        ("Complexity and Sequencing", "## Sizing"),
    ] {
        assert_eq!(edited(&format!("## {name}\n"), &format!("{heading}\n")).found(), READY, "{heading}");
    }
}

#[test]
fn a_heading_that_only_holds_the_name_is_not_the_section() {
    for heading in ["Goal condition", "Non-goals", "Problem-free rides"] {
        assert_eq!(edited("## Goal\n", &format!("## {heading}\n")).found(), ["missing-section 11:1"], "{heading}");
    }
}

#[test]
fn an_exact_name_wins_over_a_synonym() {
    let project = edited("## Validation Strategy\n", "## Test Plan\n\n- Works well.\n\n## Validation Strategy\n");
    assert_eq!((project.found(), project.counts(["criteria"])), (vec![], [2]));
}

#[test]
fn a_subheading_or_lead_in_is_missing_with_a_question() {
    for form in ["### Goal\n\n", "**Goal:** "] {
        assert_eq!(edited("## Goal\n\n", form).found(), ["missing-section 11:1", "ambiguous-section 13:1"]);
    }
}

#[test]
fn a_misspelled_heading_is_pointed_out() {
    let help = edited("## Architecture", "## Architecure").each("help");
    assert_eq!(help, ["Add `## Architecture`, or give that name to \"Architecure\" if it is this section."]);
}

#[test]
fn two_placeholders_are_a_note_and_three_are_major() {
    let project = with_section("Companion Plans", "- *None identified.*\n\n---");
    project.section("Dependencies", "n/a");
    assert_eq!(project.found(), ["placeholder-sections 50:1"]);
    assert_eq!(project.each("severity"), ["info"]);
    project.section("Architecture", "");
    assert_eq!(project.found(), ["placeholder-sections 21:1"]);
    assert_eq!(project.each("severity"), ["major"]);
}

#[test]
fn a_placeholder_with_a_remark_is_content() {
    assert_eq!(with_section("Decision Forks", "None identified — ask again after Phase 1").found(), READY);
}

#[test]
fn phases_risks_and_criteria_may_not_be_placeholders() {
    for (name, rule, line) in
        [("Phases", "no-phases", 25), ("Risks", "no-risks", 58), ("Validation Strategy", "no-criteria", 64)]
    {
        let expected = [format!("{rule} {line}:1"), format!("placeholder-sections {line}:1")];
        assert_eq!(with_section(name, "None identified").found(), expected);
    }
}
