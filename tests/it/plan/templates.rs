//! A project's own templates, and the presets for spec-kit.

use super::*;

const CONFIG: &str = r#"
[plan.files]
"docs/*.md" = "rfc"

[plan.templates.rfc]
leftovers = ["<fill in>"]
frontmatter = [
  { name = "stage", values = ["idea", "agreed"] },
  { name = "teams", kind = "list", values = ["fleet", "billing"] },
  { name = "opened", kind = "date" },
  { name = "closed", kind = "date", not-before = "opened", optional = true },
]
sections = [
  { name = "Motivation", synonyms = ["Why"] },
  { name = "Rollout", holds = "phases" },
  { name = "Drawbacks", holds = "risks" },
  { name = "Done When", holds = "criteria", subheading = true },
  { name = "Prior Art", optional = true },
]
"#;

const RFC: &str = "\
---
stage: idea
teams: [fleet]
opened: 2026-05-04
---

## Why

Riders want to park anywhere.

## Drawbacks

- Theft: high. Mitigation: an alarm.

## Rollout

1. Phase 1: create `src/gateway.py` with a `read_report()` function.
2. Phase 2: add a `POST /api/v1/parkings` endpoint and a `parkings` table.

### Done when

- `pytest -k gateway` exits with code 0.
";

const SPEC: &str = "\
# Feature Specification: Parking

## User Scenarios & Testing *(mandatory)*

A rider parks by a café. Use [NEEDS CLARIFICATION: specific question] where unsure.

## Requirements *(mandatory)*

- **FR-001**: The app MUST show the zones of `src/zones.py`.
- [x] No [NEEDS CLARIFICATION] markers remain

## Success Criteria *(mandatory)*

- These should feel right.
- **SC-001**: A rider ends a ride in under 10 seconds.
";

const SPEC_PLAN: &str = "\
# Implementation Plan: Parking

**Spec**: [link](spec.md)

## Summary

Park anywhere.

## Technical Context

**Storage**: PostgreSQL

## Constitution Check

All NEEDS CLARIFICATION resolved.

## Project Structure

```
specs/[###-feature-name]/
```
";

fn rfc() -> Project {
    Project::with(&[("docvitals.toml", CONFIG), (PLAN, RFC)])
}

#[test]
fn a_template_brings_only_its_own_checks() {
    let project = rfc();
    let target = project.plan(&[]).target();
    assert_eq!((project.found(), &target["dialect"]), (vec![], &"rfc".into()));
    assert_eq!(project.counts(["sections", "phases", "risks", "criteria"]), [4, 2, 1, 1]);
    assert!(target["checks"].as_array().unwrap().iter().all(|check| check["name"] != "forks"));
}

#[test]
fn each_key_of_a_template_is_enforced() {
    for (old, new, expected) in [
        ("stage: idea", "stage: draft", "frontmatter-field 2:1"),
        ("[fleet]", "[fleet, legal]", "frontmatter-field 3:1"),
        ("opened: 2026-05-04\n", "", "frontmatter-field 1:1"),
        ("05-04\n", "05-04\nclosed: 2026-05-01\n", "frontmatter-field 5:1"),
        ("## Why", "## Background", "missing-section 1:1"),
        ("Riders want", "<fill in> want", "leftover-marker 9:1"),
        (" Mitigation: an alarm.", "", "risk-mitigation 13:1"),
        ("Phase 2", "Phase 3", "phase-numbering 18:1"),
        ("`pytest -k gateway` exits with code 0.", "Everything behaves nicely", "vague-criterion 22:1"),
        ("`pytest -k gateway` exits with code 0.", "<fill in>", "leftover-marker 22:3"),
    ] {
        assert_eq!(rfc().replace(PLAN, old, new).found(), [expected], "{new}");
    }
}

#[test]
fn an_optional_field_may_be_empty_but_not_wrong() {
    let closed = |value| rfc().replace(PLAN, "05-04\n", &format!("05-04\nclosed: {value}\n")).found();
    assert_eq!(closed(""), READY);
    assert_eq!(closed("soon"), ["frontmatter-field 5:1"]);
}

#[test]
fn frontmatter_is_needed_only_for_a_required_field_and_read_only_for_some_field() {
    let found = |fields: &str, header: &str| {
        let project = rfc();
        let (start, end) = (CONFIG.find("frontmatter").unwrap(), CONFIG.find("sections").unwrap());
        project.replace("docvitals.toml", &CONFIG[start..end], &format!("frontmatter = [{fields}]\n"));
        project.write(PLAN, [header, RFC.split_once("---\n\n").unwrap().1].concat()).found()
    };
    assert_eq!(found("{ name = \"stage\" }", ""), ["no-frontmatter 1:1"]);
    assert_eq!(found("{ name = \"stage\", optional = true }", ""), READY);
    assert_eq!(found("", "---\nsignoff: round 2: agreed\n---\n"), READY);
}

#[test]
fn a_walk_finds_the_files_of_a_template() {
    assert_eq!(short(&rfc().replace(PLAN, "idea", "draft").audit(&["check"])), ["frontmatter-field 2:1"]);
}

#[test]
fn a_template_may_replace_a_built_in_one() {
    let project = edited("## Risks", "## Worries");
    project
        .write("docvitals.toml", "[plan.templates.classic]\nsections = [{ name = \"Goal\" }, { name = \"Budget\" }]");
    assert_eq!(project.each("subject"), ["Budget"]);
}

#[test]
fn a_fault_in_a_template_stops_the_audit_and_is_named() {
    for (old, new, named) in [
        ("synonyms", "synonym", "synonym"),
        ("\"risks\"", "\"dangers\"", "dangers"),
        ("= \"rfc\"", "= \"rcf\"", "rcf"),
        ("not-before = \"opened\"", "not-before = \"open\"", "`open`"),
    ] {
        let run = rfc().replace("docvitals.toml", old, new).run(&["plan", PLAN]);
        assert!(run.status == 2 && [run.stdout.as_str(), &run.stderr].concat().contains(named), "{run:?}");
    }
}

#[test]
fn spec_kit_files_are_known_by_their_headings() {
    for (text, dialect, criteria) in [(SPEC, "spec-kit-spec", 1), (SPEC_PLAN, "spec-kit-plan", 0)] {
        let project = Project::with(&[(PLAN, text)]);
        let target = project.plan(&[]).target();
        assert_eq!((project.found(), project.counts(["criteria"])), (vec![], [criteria]));
        assert_eq!((&target["dialect"], &target["complete"]), (&dialect.into(), &true.into()));
    }
}

#[test]
fn faults_of_spec_kit_files() {
    for (text, old, new, expected) in [
        (SPEC, "the zones", "all [NEEDS CLARIFICATION: which zones?]", "leftover-marker 9:38"),
        (SPEC, ": Parking", ": [FEATURE NAME]", "leftover-marker 1:26"),
        (SPEC, "## Requirements", "## Wishes", "missing-section 1:1"),
        (SPEC, "A rider ends a ride in under 10 seconds.", "Everything behaves nicely", "vague-criterion 15:1"),
        (SPEC_PLAN, "PostgreSQL", "NEEDS CLARIFICATION", "leftover-marker 11:14"),
        (SPEC_PLAN, "## Summary\n", "", "missing-section 1:1"),
    ] {
        assert_eq!(Project::with(&[(PLAN, text)]).replace(PLAN, old, new).found(), [expected], "{new}");
    }
}
