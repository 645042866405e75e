//! A healthy project with a roadmap and a plan, and a vault in the default place whose note cites its source.

use crate::support::Project;

pub const ROADMAP: &str = ".planning/ROADMAP.md";
pub const REQUIREMENTS: &str = ".planning/REQUIREMENTS.md";
pub const STATE: &str = ".planning/STATE.md";
pub const PLAN: &str = "docs/labels.md";
pub const VAULT: &str = "../Documents/SpineVault";
pub const HUB: &str = "../Documents/SpineVault/shop/parcels/Parcels.md";
pub const NOTE: &str = "../Documents/SpineVault/shop/parcels/Fix - Rounded Weights.md";

pub const PLAN_TEXT: &str = "---
title: Shipping labels
type: plan
status: draft
owner: dispatch
tags: [labels]
created: 2026-06-01
updated: 2026-06-02
---

## Goal

Print a label for each parcel.

## Current State

Labels are written by hand.

## Architecture

One renderer turns an order into a page.

## Phases

### Phase 1: Renderer

Create `src/label.rs` with a `render_label` function.

## Decision Forks

None identified

## Companion Plans

This plan stands alone.

## Dependencies

The printer's driver.

## Risks

| Risk | Impact | Mitigation |
|---|---|---|
| The printer jams | Low | Keep a spare |

## Validation Strategy

- `cargo test label` exits with code 0

## Complexity and Sequencing

| Phase | Size | Depends on |
|---|---|---|
| 1 | S | - |
";

pub fn shop() -> Project {
    let project = Project::with(&[
        (".planning/PROJECT.md", "# Shop\n"),
        (ROADMAP, "## Phases\n\n- [ ] **Phase 1: Parcels**\n- [ ] **Phase 2: Returns**\n"),
        (
            REQUIREMENTS,
            "## Traceability\n\n| Requirement | Phase | Status |\n|---|---|---|\n\
             | PAR-01 | Phase 1 | Pending |\n| RET-01 | Phase 2 | Pending |\n",
        ),
        (STATE, "Phase: 1 of 2 (Parcels)\nStatus: planned\nNext: /cad-execute 1\nUpdated: 2026-06-01\n"),
        (PLAN, PLAN_TEXT),
        ("README.md", "# Shop\n"),
        ("src/weight.rs", "fn weight() {}\n"),
        ("src/price.rs", "fn price() {}\n"),
    ]);
    project.commit("2026-06-01", "Start the shop");
    project
}

pub fn shop_with_vault() -> Project {
    let project = shop();
    project.write(&format!("{VAULT}/.spine/config.json"), "{}");
    project.write(HUB, "---\ntags: [type/spine]\n---\n\n# Parcels\n\n## Fixes\n\n- [[Fix - Rounded Weights]]\n");
    project.write(NOTE, "---\ntags: [type/fix]\ndate: 2026-06-02\n---\n\n**Files changed:** `src/weight.rs`\n");
    project
}

/// Ticks a phase whose requirement is still pending.
pub fn tick(project: &Project, phase: u8) {
    project.replace(ROADMAP, &format!("[ ] **Phase {phase}"), &format!("[x] **Phase {phase}"));
}
