//! Step plans: plans in the formats that no template describes.

mod commands;
mod formats;
mod paths;
mod properties;
mod state;
mod waves;

use super::{PLAN, Planned, READY};
use crate::support::Project;

const SUPERPOWERS: &str = "\
# Dock Alerts Implementation Plan

**Goal:** Warn riders when a dock is full.

**Architecture:** One function reads the sensors.

**Tech Stack:** Python

### Task 1: Alerts

**Files:**
- Create: `src/fleet/alerts.py`
- Modify: `src/fleet/bikes.py`

- [ ] **Step 1: Write `full_docks()`**

Run: `pytest -k alerts`
Expected: 2 passed
";

const COMPOUND: &str = "\
---
title: Dock alerts
type: feat
---

## Summary

Warn riders when a dock is full.

## Implementation Units

### U1. Sensors

**Dependencies:** None

### U2. Alerts

**Dependencies:** U1

### U3. Map

**Dependencies:** U2

**Verification:** A full dock is red.
";

const CURSOR: &str = "\
---
name: Dock alerts
overview: Warn riders when a dock is full.
todos:
  - id: alerts
    content: Add the alert
    status: pending
---

## Verification

- `pytest -k alerts` passes.
";

const FREE_FORM: &str = "\
# Dock alerts

## Context

Riders arrive at full docks.

## Changes

1. Read the sensors.
2. Send the alert.

## Verification

- `pytest -k alerts` passes.
";

const GSD: &str = "\
---
wave: 1
depends_on: []
files_modified: [src/fleet/bikes.py]
---

<objective>
Warn riders when a dock is full.
</objective>

<tasks>
<task type=\"auto\">
  <name>Task 1: Alerts</name>
  <action>Write `full_docks()`, for docks with free < 1 && open.</action>
  <verify><automated>pytest -k alerts</automated></verify>
</task>
</tasks>
";

const GSD_PLAN: &str = ".planning/phases/01-docks/01-02-PLAN.md";

fn project(text: &str) -> Project {
    Project::with(&[(PLAN, text), ("src/fleet/bikes.py", "")])
}

/// The findings for a fixture with one piece of text replaced.
#[track_caller]
fn found(text: &str, old: &str, new: &str) -> Vec<String> {
    project(text).replace(PLAN, old, new).found()
}

/// The reason that one of the plan's checks gives for not running in full.
#[track_caller]
fn reason(project: &Project, check: &str) -> String {
    let target = project.plan(&[]).target();
    let check = target["checks"].as_array().unwrap().iter().find(|it| it["name"] == check).unwrap();
    check["reason"].as_str().unwrap_or_default().to_owned()
}
