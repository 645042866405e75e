//! Risks, criteria and deliverables. The risks start on line 60, and the criteria on line 66.

use super::*;

#[test]
fn a_row_without_an_impact_or_a_mitigation() {
    for blank in ["", "—", "TBD", "N/A"] {
        assert_eq!(edited("| High |", &format!("| {blank} |")).found(), ["risk-impact 62:1"], "{blank}");
        assert_eq!(edited("Alert at a fifth of the charge", blank).found(), ["risk-mitigation 62:1"], "{blank}");
    }
}

#[test]
fn an_open_risk_is_no_finding_and_is_not_mitigated() {
    let project = edited("Alert at a fifth of the charge", "No mitigation identified");
    assert_eq!((project.found(), project.counts(["risks", "risks_mitigated"])), (vec![], [1, 0]));
}

#[test]
fn layouts_of_two_complete_risks() {
    for body in [
        "| # | Risk | Likelihood | Sev | Response |\n|-|-|-|-|-|\n| 1 | Flat | Low | Bikes are lost | Alert |\n\
         | 2 | Theft | Low | **Med** | Alarm |\n\nBoth are reviewed monthly.",
        "- **Flat** — high impact. Mitigation: alert early.\n- **Theft** (low), mitigated by an alarm.",
        "1. Flat\n   - Impact: bikes are lost\n   - Mitigation: alert\n2. Theft\n   - Severity: low\n   - Fallback: alarm",
        "### Flat\n\n**Impact:** High\n\n**Mitigation:** Alert.\n\n### Theft\n\n- **Impact:** Low\n- **Mitigation:** Alarm.",
        "Two stand out:\n\n- Flat: high. Mitigation: alert.\n- Theft: low. Mitigation: alarm.\n\n\
         ### Open questions\n\n- Who pays?",
    ] {
        let project = with_section("Risks", body);
        assert_eq!((project.found(), project.counts(["risks", "risks_mitigated"])), (vec![], [2, 2]), "{body}");
    }
}

#[test]
fn a_bullet_needs_a_level_and_a_cue() {
    let project = with_section("Risks", "- **Flat** — high: a bike is lost.\n- **Theft** — the fallback is an alarm.");
    assert_eq!(project.found(), ["risk-mitigation 60:1", "risk-impact 61:1"]);
}

#[test]
fn a_table_with_no_rows_holds_no_risk() {
    assert_eq!(edited("| A lock runs flat | High | Alert at a fifth of the charge |\n", "").found(), ["no-risks 58:1"]);
}

#[test]
fn a_vague_criterion_is_quoted_with_a_form_to_fill_in() {
    let project = edited("`pytest -k gateway` exits with code 0.", "Everything behaves nicely");
    assert_eq!(project.found(), ["vague-criterion 66:1"]);
    assert!(project.each("message")[0].contains("\"Everything behaves nicely\""));
    assert!(project.each("help")[0].contains("___"));
    assert_eq!(project.counts(["criteria", "criteria_testable"]), [2, 1]);
}

#[test]
fn a_criterion_is_a_whole_item_row_or_paragraph() {
    for body in [
        "On staging:\n\n- [ ] Parking works\n  - `POST /api/v1/parkings` returns 201\n- [x] `pytest` exits with code 0",
        "| Criterion | How to Verify |\n|-|-|\n| Parking works | `POST /api/v1/parkings` returns 201 |\n\
         | Nothing is lost | `list-locks | wc -l` prints 40 |",
        "```sh\npytest -k gateway\n```\n\n```sh\npytest -k parking\n```",
        "`POST /api/v1/parkings`\nreturns 201.\n\n`pytest` exits with code 0.",
    ] {
        let project = with_section("Validation Strategy", body);
        assert_eq!((project.found(), project.counts(["criteria"])), (vec![], [2]), "{body}");
    }
}

#[test]
fn an_abstract_phase_is_found_at_its_heading() {
    let project =
        edited("Add a `POST /api/v1/parkings` endpoint and a `parkings` table.", "Improve the overall platform.");
    assert_eq!(project.found(), ["abstract-phase 31:1"]);
}

/// Which borderline text is doubted is the judge's affair, so any of them will do.
#[test]
fn a_doubt_is_minor_and_placed_as_a_firm_judgment_is() {
    let criteria = [
        "Alerts work well and feel timely for 90% of riders.",
        "85% of riders successfully park with realistic behavior after the tour.",
        "The lock is verified on a bike.",
        "Old rides still show up.",
        "Parking is documented.",
    ];
    let phases = [
        "Introduce AlertHub to improve quality and make the overall architecture more flexible.",
        "Update the docs.",
        "Create a dashboard for operators.",
        "Add validation and error handling to the API.",
        "Add the parking endpoint.",
    ];
    for (old, texts, expected) in [
        ("`pytest -k gateway` exits with code 0.", criteria, ["doubtful-criterion 66:1"]),
        ("Add a `POST /api/v1/parkings` endpoint and a `parkings` table.", phases, ["doubtful-phase 31:1"]),
    ] {
        let doubted = texts.iter().map(|new| edited(old, new)).find(|project| project.found() == expected);
        assert_eq!(doubted.expect(expected[0]).each("severity"), ["minor"]);
    }
}

#[test]
fn another_language_is_not_judged_and_the_result_says_so() {
    let run = with_section("Validation Strategy", "- Замок работает правильно и быстро.").plan(&[]);
    assert_eq!((short(&run), run.outcome("validation")), (vec![], "incomplete".into()));
}
