//! The plan audit.

mod bad_input;
mod content;
mod cycles;
mod epic;
mod forks;
mod frontmatter;
mod handover;
mod lens;
mod phases;
mod properties;
mod references;
mod report;
mod sections;
mod stepwise;
mod templates;

use serde_json::Value;

use crate::support::{Project, Run};

const PLAN: &str = "docs/locks.md";
const READY: [&str; 0] = [];

/// Tests assert its line numbers.
const CLASSIC: &str = "\
---
title: Smart locks
type: plan
status: review
owner: fleet-team
tags: [locks]
created: 2026-05-04
updated: 2026-05-11
---

# Smart locks

## Goal

Let a rider end a ride away from a dock.

## Current State

`src/fleet/bikes.py` knows a bike's place only at a dock.

## Architecture

Each lock reports to one gateway.

## Phases

### Phase 1: Gateway

Create `src/fleet/gateway.py` with a `read_report()` function.

### Phase 2: Parking

Add a `POST /api/v1/parkings` endpoint and a `parkings` table.

### Phase 3: Fees

Write `scripts/charge_fees.py` with a `--dry-run` flag.

## Decision Forks

### Fork F1: Radio
- **Context:** A lock must last a season on one charge.
- **Options:**
  - **(a)** Cellular, which works everywhere
  - **(b)** Long-range radio, which needs masts
- **Lean:** (a), as it needs no permits.
- **Ratifier:** Fleet lead
- **Status:** open

## Companion Plans

Nothing else touches the locks.

## Dependencies

The supplier's firmware.

## Risks

| Risk | Impact | Mitigation |
|---|---|---|
| A lock runs flat | High | Alert at a fifth of the charge |

## Validation Strategy

- `pytest -k gateway` exits with code 0.
- `POST /api/v1/parkings` returns 201 with a `parking_id` field.

## Complexity and Sequencing

| Phase | Size | Depends on | Parallel with |
|---|---|---|---|
| 1. Gateway | M | — | — |
| 2. Parking | L | 1 | 3 |
| 3. Fees | S | 1 | 2 |
";

/// A project with one ready plan.
fn classic() -> Project {
    Project::with(&[(PLAN, CLASSIC), ("src/fleet/bikes.py", "")])
}

/// The same, with text that occurs once replaced.
#[track_caller]
fn edited(old: &str, new: &str) -> Project {
    let project = classic();
    project.replace(PLAN, old, new);
    project
}

/// The same, with another body for one section. It starts two lines under the heading.
#[track_caller]
fn with_section(name: &str, body: &str) -> Project {
    let project = classic();
    project.section(name, body);
    project
}

/// Short ways to edit and audit `PLAN`.
trait Planned {
    fn plan(&self, flags: &[&str]) -> Run;
    fn section(&self, name: &str, body: &str) -> &Self;

    /// Each finding as `rule line:column`, without `plan/`. One in another file keeps its path.
    fn found_with(&self, flags: &[&str]) -> Vec<String> {
        short(&self.plan(flags))
    }

    fn found(&self) -> Vec<String> {
        self.found_with(&[])
    }

    /// The only finding.
    #[track_caller]
    fn finding(&self) -> Value {
        let mut findings = self.plan(&[]).findings();
        assert_eq!(findings.len(), 1, "{findings:#?}");
        findings.remove(0)
    }

    /// One key of each finding.
    fn each(&self, key: &str) -> Vec<String> {
        self.plan(&[]).findings().iter().map(|finding| finding[key].as_str().unwrap().to_owned()).collect()
    }

    fn counts<const N: usize>(&self, names: [&str; N]) -> [u64; N] {
        let target = self.plan(&[]).target();
        names.map(|name| target["counts"][name].as_u64().unwrap())
    }
}

impl Planned for Project {
    fn plan(&self, flags: &[&str]) -> Run {
        self.audit(&[&["plan", PLAN, "--root", "."], flags].concat())
    }

    #[track_caller]
    fn section(&self, name: &str, body: &str) -> &Self {
        let (text, heading) = (self.read(PLAN), format!("\n## {name}\n"));
        let (before, rest) = text.split_once(&heading).unwrap();
        let after = rest.find("\n## ").map_or("", |at| &rest[at..]);
        self.write(PLAN, format!("{before}{heading}\n{body}\n{after}"))
    }
}

fn short(run: &Run) -> Vec<String> {
    assert_ne!(run.target()["verdict"], "error", "{run:?}");
    let shorten = |place: &String| place.replacen("plan/", "", 1).replacen(&format!("{PLAN}:"), "", 1);
    run.places().iter().map(shorten).collect()
}

#[test]
fn the_template_filled_in_is_ready_in_both_modes() {
    for flags in [&[][..], &["--strict"]] {
        let run = classic().plan(flags);
        let target = run.target();
        assert_eq!((run.status, run.places()), (0, vec![]));
        assert_eq!([&target["verdict"], &target["dialect"]], ["ready", "classic"]);
        assert_eq!(target["complete"], true);
        let counts = serde_json::json!({
            "sections": 10, "phases": 3, "phases_sized": 3, "forks": 1, "forks_open": 1, "forks_locked": 0, "risks": 1,
            "risks_mitigated": 1, "criteria": 2, "criteria_testable": 2, "references": 1, "references_broken": 0,
        });
        assert_eq!(target["counts"], counts);
    }
}

#[test]
fn the_worst_finding_gives_the_verdict_and_the_exit_status() {
    for (old, verdict, status) in [
        ("owner: fleet-team\n", "ready", 0),
        ("- **Ratifier:** Fleet lead\n", "needs-work", 1),
        ("  - **(b)** Long-range radio, which needs masts\n", "blocked", 1),
    ] {
        let run = edited(old, "").plan(&[]);
        assert_eq!((run.target()["verdict"].as_str(), run.status), (Some(verdict), status));
    }
}
