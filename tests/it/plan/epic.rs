//! The epic layout: an overview, and a file for each phase.

use super::*;

const HEADER: &str =
    "---\ntitle: Locks\ntype: plan\nstatus: active\nowner: fleet\ntags: [locks]\ncreated: 2026-05-04\n---\n";

const PHASE: &str = "
## Summary

Read the locks' reports.

## Evidence

`bikes.py:12` has no place for them.

## Implementation Plan

### Dependencies

The firmware.

### Steps

1. Create `src/fleet/gateway.py` with a `read_report()` function.

## Test Plan

It should all work well.

## Verification Checklist

- [ ] `pytest -k gateway` exits with code 0.

## Context

Area: fleet · Effort: M
";

const OVERVIEW: &str = "
## Architecture

One gateway.

## Decision Forks

No choice is left.

## Companion Plans

No other plan.

## Risks

- A flat lock: high. Mitigation: alert early.

## Complexity and Sequencing

| Phase | Size | Depends on |
|---|---|---|
| [01 gateway](01_gateway.md) | M | — |
| 02 parking | L | 01 |
";

fn epic() -> Project {
    let project = classic();
    let steps = "1. Phase 1 — the gateway.\n2. Phase 2 — improve the overall platform.\n3. Close the issue.";
    let overview = PHASE.replace("1. Create `src/fleet/gateway.py` with a `read_report()` function.", steps);
    project.write(PLAN, [HEADER, &overview, OVERVIEW].concat());
    project.write("docs/01_gateway.md", [HEADER, PHASE].concat()).write("docs/02_parking.md", [HEADER, PHASE].concat());
    project
}

#[test]
fn an_overview_takes_its_phases_from_the_table_and_its_criteria_from_the_checklist() {
    let project = epic();
    assert_eq!(project.found(), READY);
    assert_eq!(project.plan(&[]).target()["dialect"], "epic");
    assert_eq!(project.counts(["sections", "phases", "phases_sized", "criteria"]), [10, 2, 2, 1]);
}

#[test]
fn a_phase_with_no_file_is_judged_by_its_step() {
    assert_eq!(epic().remove("docs/02_parking.md").found(), ["abstract-phase 63:1"]);
}

#[test]
fn an_overview_is_still_audited() {
    assert_eq!(
        epic().replace(PLAN, "| L | 01 |", "| | 05 |").found(),
        ["unsized-phase 63:1", "sequencing-mismatch 63:18"]
    );
    assert_eq!(epic().replace(PLAN, "## Risks", "## Worries").found(), ["missing-section 1:1"]);
    assert_eq!(epic().remove("docs/01_gateway.md").found(), ["broken-reference 62:3"]);
}

#[test]
fn a_phases_file_is_held_to_its_own_headings() {
    let project = epic();
    let found = || short(&project.audit(&["plan", "docs/01_gateway.md", "--root", "."]));
    assert_eq!(found(), READY);
    project.replace("docs/01_gateway.md", "## Evidence", "## Notes");
    assert_eq!(found(), ["missing-section docs/01_gateway.md:1:1"]);
}

#[test]
fn strict_reads_it_as_classic() {
    let run = epic().plan(&["--strict"]);
    assert_eq!([&run.target()["dialect"], &run.target()["verdict"]], ["classic", "blocked"]);
    assert!(run.findings().iter().any(|finding| finding["subject"] == "updated"));
}

#[test]
fn a_table_may_list_its_phases_in_the_order_of_work() {
    let project = epic();
    project.replace(PLAN, "| 02 parking | L | 01 |\n", "").replace(PLAN, "| [01", "| 02 parking | L | — |\n| [01");
    assert_eq!(project.found(), READY);
}

#[test]
fn an_overview_with_no_phase_is_faulted_for_its_table_if_it_has_none() {
    let project = epic();
    project.replace(PLAN, "1. Phase 1 — the gateway.\n2. Phase 2 — improve the overall platform.\n3. ", "");
    assert_eq!(project.section("Complexity and Sequencing", "One after the other.").each("rule"), ["plan/no-phases"]);
    assert_eq!(project.replace(PLAN, "## Complexity and Sequencing", "## Notes").found(), ["missing-section 1:1"]);
}

#[test]
fn a_phases_file_needs_a_step() {
    let project = epic();
    project.replace("docs/01_gateway.md", "1. Create `src/fleet/gateway.py` with a `read_report()` function.", "TBD");
    let findings = project.audit(&["plan", "docs/01_gateway.md", "--select", "plan/no-phases"]).findings();
    assert_eq!(findings[0]["message"], "Implementation Plan holds no step; expected at least one");
    assert_eq!(findings[0]["help"], "Write the phase's steps under `### Steps`.");
}
