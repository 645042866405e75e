//! A healthy roadmap, plan and vault for the tests that span the audits.

use crate::support::Project;

pub const STATE: &str = ".planning/STATE.md";
pub const ROADMAP: &str = ".planning/ROADMAP.md";
pub const REQUIREMENTS: &str = ".planning/REQUIREMENTS.md";
pub const PLAN: &str = "docs/returns.md";
pub const HUB: &str = "vault/shop/Orders/Orders.md";
pub const NOTE: &str = "vault/shop/Orders/Fix - Double Charge.md";

pub const PLAN_TEXT: &str = "\
---
title: Returns
type: plan
status: draft
owner: shop-team
tags: [returns]
created: 2026-06-01
updated: 2026-06-02
---

## Goal

Customers can send an order back.

## Current State

`src/orders.rs` knows only paid orders.

## Architecture

A return is a row that points at its order.

## Phases

### Phase 1: Table

Create `migrations/9_returns.sql` with a `returns` table.

## Decision Forks

No choice is open, as the provider decides the flow.

## Companion Plans

There are none yet, as this is the first plan.

## Dependencies

The payment provider's refund call.

## Risks

| Risk | Impact | Mitigation |
|---|---|---|
| A refund is paid twice | High | Use an idempotency key |

## Validation Strategy

- `POST /returns` responds with 201 and a `return_id` field.

## Complexity and Sequencing

| Phase | Size | Depends on | Parallel with |
|---|---|---|---|
| 1. Table | S | — | — |
";

/// A checkout with all three, committed on 1 June 2026, and its memory directory.
pub fn shop() -> Project {
    let project = Project::new();
    add_roadmap(&project);
    add_vault(&project);
    project.write(PLAN, PLAN_TEXT).append("src/orders.rs", 30).commit("2026-06-01", "Open the shop");
    let slug = project.root.to_str().unwrap().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    project.write(&format!("../.claude/projects/{slug}/memory/MEMORY.md"), format!("**Spine note:** `~/shop/{HUB}`\n"));
    project
}

pub fn add_roadmap(project: &Project) {
    project
        .write(".planning/PROJECT.md", "# Shop\n")
        .write(
            STATE,
            "# State\n\nPhase: 2 of 2 (Returns)\nStatus: planned\nNext: /cad-execute 2\nUpdated: 2026-06-01\n",
        )
        .write(ROADMAP, "## Phases\n\n- [x] **Phase 1: Orders**\n- [ ] **Phase 2: Returns**\n")
        .write(
            REQUIREMENTS,
            "## Traceability\n\n| Requirement | Phase | Status |\n|---|---|---|\n\
             | ORD-01 | Phase 1 | Complete |\n| RET-01 | Phase 2 | Pending |\n",
        );
}

pub fn add_vault(project: &Project) {
    project
        .write("vault/Spine Architecture.md", "---\ntags:\n  - type/meta\n---\n# Spine Architecture\n")
        .write(HUB, "---\ntags:\n  - type/spine\n---\n# Orders\n\n## Fixes\n- [[Fix - Double Charge]]\n")
        .write(
            NOTE,
            "---\ndate: 2026-06-01\ntags:\n  - type/fix\n---\n# Double Charge\n\n\
             **Files changed:** `src/orders.rs`\n\nA retry paid twice.\n",
        );
}
